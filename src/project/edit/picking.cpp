#include "project/edit/picking.h"

namespace populace::edit {

std::optional<GroundPoint> pick_ground(const Works& works, const glm::dvec3& origin,
                                       const glm::dvec3& direction) {
    std::optional<GroundPoint> hit =
        works.terrain->ground->pick(origin, direction).value_or(std::nullopt);
    const foliage::Surface& changed = works.roads.changed;
    if (changed.triangles.empty()) return hit;
    // Only the source has a tree for rays, so this walks over the cuts and banks.
    const glm::dvec3 way = glm::normalize(direction);
    const foliage::Extent& box = changed.bounds();
    const bool cut_away = hit && world::top_at(changed, hit->position);
    const double near = hit ? glm::distance(origin, hit->position) : HUGE_VAL;
    const double far = std::min(cut_away ? HUGE_VAL : near,
                                glm::distance(origin, box.min) + glm::distance(box.min, box.max));
    const auto buried = [&](double along) {
        const glm::dvec3 point = origin + along * way;
        const auto top =
            along > near ? works.roads.site().ground_at(point) : world::top_at(changed, point);
        return top && top->position.y >= point.y ? top : std::nullopt;
    };
    for (double before = 0.0, along = 0.0; before < far;
         before = std::exchange(along, std::min(1.002 * along + 0.25, far))) {
        if (!buried(along)) continue;
        for (int halving = 0; halving < 16; ++halving)
            (buried((before + along) / 2) ? along : before) = (before + along) / 2;
        return buried(along);
    }
    return hit;
}

std::optional<GroundPoint> source_point(const Works& works, const glm::dvec3& point) {
    const std::optional<GroundPoint> near = works.terrain->ground->nearest(point, 1.0);
    return near && !world::top_at(works.roads.changed, point)
               ? near
               : world::top_at(works.terrain->data().paintable, point);
}

}  // namespace populace::edit
