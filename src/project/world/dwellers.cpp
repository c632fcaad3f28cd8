#include "project/world/dwellers.h"

#include <algorithm>

#include "project/sources.h"
#include "project/world/whereabouts.h"
#include "world/bake/road_lanes.h"
#include "world/bake/standing.h"
#include "world/room.h"

namespace populace::project {
namespace {

struct BuildingKind {
    std::size_t prop = 0;
    Box bounds;
};

/// Reads each model once, and adds it to `out`.
Result<std::map<std::string, BuildingKind>> add_kinds(const std::filesystem::path& file,
                                                      std::span<const world::BuildingPlan> plans,
                                                      SweptModel& out, Executor& executor,
                                                      Warnings& warnings) {
    std::map<std::string, BuildingKind> kinds;
    std::vector<const world::BuildingPlan*> firsts;
    for (const world::BuildingPlan& plan : plans) {
        if (kinds.try_emplace(plan.model).second) firsts.push_back(&plan);
    }
    std::vector<Result<Model>> models(firsts.size());
    std::vector<Warnings> noted(firsts.size());
    executor.for_each(firsts.size(), [&](std::size_t k, unsigned) {
        SerialExecutor serial;
        models[k] = Whereabouts(file, firsts[k]->line, "building", firsts[k]->name)
                        .of(read_still(firsts[k]->model, serial, noted[k]));
    });
    for (std::size_t k = 0; k < firsts.size(); ++k) {
        warnings.insert(warnings.end(), noted[k].begin(), noted[k].end());
        POPULACE_TRY(models[k]);
        BuildingKind& kind = kinds[firsts[k]->model];
        for (const Mesh& mesh : models[k]->meshes) {
            for (const glm::vec3& position : mesh.positions) kind.bounds.add(position);
        }
        kind.prop = out.add_prop(std::move(*models[k]));
    }
    return kinds;
}

Result<void> add_lanes(const world::CrowdPlan& crowd, const world::RoadPlan& road,
                       const Roadworks& roads, const glm::dvec3& origin, const glm::vec2& size,
                       Gathering& out, Warnings& warnings) {
    double length = 0.0;
    for (const world::Course& course : roads.courses) {
        if (course.road != &road) continue;
        Result<std::vector<Lane>> lanes = world::lanes_on(course, crowd, size.x, origin);
        POPULACE_TRY(lanes);
        for (Lane& lane : *lanes) {
            for (std::size_t p = 1; p < lane.points.size(); ++p)
                length += glm::distance(lane.points[p - 1], lane.points[p]);
            out.lanes.push_back(std::move(lane));
        }
    }
    const double room = size.y;
    if (crowd.count * room > length) {
        warnings.push_back(
            fmt::format("its lanes have room for about {:.0f}, so its {} will overlap",
                        length / room, crowd.count));
    }
    return {};
}

/// Eaves may overlap a little.
const Building* overlapped_by(const Building& building, std::span<const Building> others) {
    const auto reach = [](const Building& one) {
        return one.cell_size * (glm::length(glm::vec2(one.cells.back())) +
                                glm::length(glm::vec2(one.cells.front())) + 2);
    };
    const auto found = std::ranges::find_if(others, [&](const Building& other) {
        const glm::dvec3 apart = other.position - building.position;
        if (std::hypot(apart.x, apart.z) > reach(other) + reach(building) ||
            -apart.y >= other.height || apart.y >= building.height)
            return false;
        const glm::dquat turn = glm::angleAxis(double{building.heading}, glm::dvec3(0, 1, 0));
        const auto shared = std::ranges::count_if(building.cells, [&](const glm::ivec2& cell) {
            const glm::dvec3 middle =
                glm::dvec3(cell.x + 0.5, 0, cell.y + 0.5) * double{building.cell_size};
            return world::covers(other, building.position + turn * middle, 0.0);
        });
        return 3 * shared > std::min(std::ssize(building.cells), std::ssize(other.cells));
    });
    return found != others.end() ? &*found : nullptr;
}

}  // namespace

Result<Village> place_buildings(const std::filesystem::path& file, const world::MapPlan& plan,
                                const world::Site& site, Executor& executor, Warnings& warnings) {
    Village village;
    const auto kinds = add_kinds(file, plan.buildings, village.model, executor, warnings);
    POPULACE_TRY(kinds);
    for (const world::BuildingPlan& one : plan.buildings) {
        const Whereabouts here(file, one.line, "building", one.name);
        const BuildingKind& kind = kinds->at(one.model);
        Warnings noted;
        Result<Building> building =
            here.of(world::place_building(one, plan.grid, kind.bounds, site, noted));
        POPULACE_TRY(building);
        if (const Building* other = overlapped_by(*building, village.buildings))
            noted.push_back(fmt::format("it overlaps '{}', of line {}", other->name,
                                        plan.buildings[other - village.buildings.data()].line));
        here.pass_on(noted, warnings);
        const Transform place{
            {}, glm::angleAxis(building->heading, glm::vec3(0, 1, 0)), glm::vec3(one.scale)};
        village.model.place_prop(kind.prop, building->position, {&place, 1});
        village.buildings.push_back(std::move(*building));
    }
    return village;
}

Result<void> place_crowds(const std::filesystem::path& file, const world::MapPlan& plan,
                          const Roadworks& roads, const BakedCrowd& cast, Map& map,
                          Warnings& warnings) {
    const world::Site site = roads.site();
    world::Standing standing(site, map);
    for (const world::CrowdPlan& crowd : plan.crowds) {
        const Whereabouts here(file, crowd.line, "crowd", crowd.gathering.name);
        Gathering& gathering = map.gatherings.emplace_back(crowd.gathering);
        gathering.walkers = crowd.road != none ? std::max(crowd.count, 1U) : 0;
        const Result<glm::vec2> size = here.of(room_for(gathering, cast));
        POPULACE_TRY(size);
        gathering.walkers = std::min(gathering.walkers, crowd.count);
        Warnings noted;
        if (crowd.road != none) {
            POPULACE_TRY(here.of(add_lanes(crowd, plan.roads[crowd.road], roads, map.origin, *size,
                                           gathering, noted)));
        } else if (gathering.stands = standing.find(crowd, std::max(size->x, size->y));
                   gathering.stands.size() < crowd.count) {
            noted.push_back(fmt::format(
                "its area has room for {} of its {}, on gentle ground and clear of roads and "
                "buildings; widen it, or give less \"spacing\"",
                gathering.stands.size(), crowd.count));
        }
        here.pass_on(noted, warnings);
    }
    return {};
}

}  // namespace populace::project
