#include "world/bake/standing.h"

#include "core/random.h"
#include "foliage/polygon.h"
#include "foliage/record.h"

namespace populace::world {
namespace {

constexpr double person_bin = 2.0;  ///< In metres.
constexpr double building_bin = 32.0;

template <class Visit>
void each_bin(const glm::dvec3& point, double reach, double side, const Visit& visit) {
    using foliage::floored;
    for (std::int64_t x = floored((point.x - reach) / side); x <= floored((point.x + reach) / side);
         ++x) {
        for (std::int64_t z = floored((point.z - reach) / side);
             z <= floored((point.z + reach) / side); ++z)
            visit(std::pair(x, z));
    }
}

}  // namespace

Standing::Standing(const Site& site, const Map& map) : site_(site), map_(map) {
    for (const Building& building : map.buildings) {
        double reach = 0.0;
        for (const glm::ivec2& cell : building.cells)
            reach = std::max(reach, glm::length(glm::abs(glm::dvec2(cell)) + 1.0));
        each_bin(building.position, std::min(reach * building.cell_size + 1, 1e4), building_bin,
                 [&](const Bin& bin) { buildings_[bin].push_back(&building); });
    }
}

bool Standing::is_free(const glm::dvec3& point, double spacing) const {
    bool free = true;
    each_bin(point, spacing, person_bin, [&](const Bin& bin) {
        for (auto other = taken_.lower_bound(bin);
             free && other != taken_.end() && other->first == bin; ++other)
            free = glm::distance(other->second, glm::dvec2(point.x, point.z)) >= spacing;
    });
    return free;
}

bool Standing::suits(const GroundPoint& point, double elbow_room) const {
    const glm::dvec3& at = point.position;
    bool clear = std::abs(point.normal.y) > 0.8F;
    each_bin(at, std::min(elbow_room, building_bin), building_bin, [&](const Bin& bin) {
        const auto found = buildings_.find(bin);
        if (found == buildings_.end()) return;
        for (const Building* building : found->second)
            clear = clear && !covers(*building, at, elbow_room);
    });
    return clear && !site_.source.blocked(at) && !site_.works.obstructs(at, 2.0, elbow_room);
}

std::vector<Stand> Standing::find(const CrowdPlan& plan, double size) {
    const double spacing = plan.spacing > 0.0F ? plan.spacing : std::min(1.2 * size, 100.0);
    foliage::Extent box;
    for (const glm::dvec2& corner : plan.area) box.add(glm::dvec3(corner.x, 0, corner.y));
    box = box.within(site_.source.paintable.bounds().column());
    std::vector<Stand> places;
    constexpr std::size_t patience = 3000;
    for (std::size_t dart = 0, last = 0; places.size() < plan.count && dart < last + patience;
         ++dart) {
        Random random(plan.gathering.seed + 2, dart);
        const glm::dvec3 point =
            glm::mix(box.min, box.max, glm::dvec3{random.between(0, 1), 0, random.between(0, 1)});
        if (!foliage::in_polygon<glm::dvec2>(plan.area, {point.x, point.z}) ||
            !is_free(point, spacing))
            continue;
        const std::optional<GroundPoint> ground = site_.ground_at(point);
        if (!ground || !suits(*ground, size / 2)) continue;
        const glm::dvec2 way = plan.facing.value_or(glm::dvec2(0.0)) - glm::dvec2(point.x, point.z);
        const float turn = random.between(-glm::pi<float>(), glm::pi<float>());
        const double heading = plan.facing ? std::atan2(way.x, way.y) + 0.2 * turn : turn;
        places.push_back({ground->position - map_.origin, static_cast<float>(heading)});
        each_bin(point, 0.0, person_bin,
                 [&](const Bin& bin) { taken_.emplace(bin, glm::dvec2(point.x, point.z)); });
        last = dart;
    }
    return places;
}

}  // namespace populace::world
