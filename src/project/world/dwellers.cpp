#include "project/world/dwellers.h"

#include "project/sources.h"
#include "project/world/whereabouts.h"
#include "world/bake/road_lanes.h"
#include "world/bake/standing.h"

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
                       const Roadworks& roads, const glm::dvec3& origin, Gathering& out,
                       Warnings& warnings) {
    double length = 0.0;
    for (const world::Course& course : roads.courses) {
        if (course.road != &road) continue;
        Result<std::vector<Lane>> lanes = world::lanes_on(course, crowd, origin);
        POPULACE_TRY(lanes);
        for (Lane& lane : *lanes) {
            for (std::size_t p = 1; p < lane.points.size(); ++p)
                length += glm::distance(lane.points[p - 1], lane.points[p]);
            out.lanes.push_back(std::move(lane));
        }
    }
    out.walkers = crowd.count;
    const double room = 0.5 * crowd.gathering.scale.max;
    if (crowd.count * room > length) {
        warnings.push_back(
            fmt::format("its lanes have room for about {:.0f}, so its {} will overlap",
                        length / room, crowd.count));
    }
    return {};
}

/// Finds what `populate` would refuse, without the cost of everybody.
Result<void> try_out(Gathering gathering, const BakedCrowd& cast) {
    const auto few = static_cast<std::uint32_t>(64 * cast.characters.size());
    gathering.walkers = std::min(gathering.walkers, few);
    gathering.places.resize(std::min<std::size_t>(gathering.places.size(), few));
    const std::size_t label = gathering.name.size() + std::string_view("crowd '': ").size();
    Result<MapCrowd> people = populate({.crowds = {std::move(gathering)}}, cast);
    if (people) return {};
    if (people.error().cause.starts_with("crowd '")) people.error().cause.erase(0, label);
    return tl::unexpected(people.error());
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
        Gathering& gathering = map.crowds.emplace_back(crowd.gathering);
        Warnings noted;
        if (crowd.road != none) {
            POPULACE_TRY(here.of(
                add_lanes(crowd, plan.roads[crowd.road], roads, map.origin, gathering, noted)));
        } else if (gathering.places = standing.find(crowd); gathering.places.size() < crowd.count) {
            noted.push_back(fmt::format(
                "its area has room for {} of its {}, on gentle ground and clear of roads and "
                "buildings; widen it, or give less \"spacing\"",
                gathering.places.size(), crowd.count));
        }
        POPULACE_TRY(here.of(try_out(gathering, cast)));
        here.pass_on(noted, warnings);
    }
    return {};
}

}  // namespace populace::project
