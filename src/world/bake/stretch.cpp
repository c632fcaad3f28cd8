#include "world/bake/stretch.h"

#include <algorithm>

namespace populace::world {

foliage::Extent Stretch::bounds(double more) const {
    foliage::Extent box;
    for (const double along : {-before - more, length + after + more}) {
        for (const double aside : {-half_width - more, half_width + more}) {
            box.add(glm::dvec3(start.x + way.x * along - way.y * aside, height({along, aside}),
                               start.z + way.y * along + way.x * aside));
        }
    }
    return box;
}

std::vector<Stretch> stretches_of(const Course& course) {
    std::vector<Stretch> all;
    for (std::size_t p = 0; p + 1 < course.posts.size(); ++p) {
        const Post& from = course.posts[p];
        const Post& to = course.posts[p + 1];
        const glm::dvec3 step = to.centre - from.centre;
        const double length = std::hypot(step.x, step.z);
        // A wall of road has no plan to speak of.
        const bool sheer = length < 0.05 * glm::length(step) + 1e-9;
        all.push_back({from.centre + glm::dvec3(0, course.deck, 0),
                       sheer ? glm::dvec2(1, 0) : glm::dvec2(step.x, step.z) / length,
                       std::max(length, 1e-3),
                       course.half_width * std::max(glm::length(from.right), glm::length(to.right)),
                       0.0,
                       0.0,
                       sheer ? 0.0 : step.y / length,
                       {from.tilt(), to.tilt()},
                       &course,
                       p,
                       std::tan(course.road->bank)});
    }
    // A corner can fall between two posts, so each end allows for the turn of the next one too.
    const auto count = std::ssize(all);
    const auto reach = [&](std::ptrdiff_t own, std::ptrdiff_t side) {
        double turn = 0.0;
        for (const std::ptrdiff_t other : {own + side, own + 2 * side}) {
            if (!course.curve.closed && (other < 0 || other >= count)) break;
            const double cosine = glm::dot(all[own].way, all[(other + 2 * count) % count].way);
            turn = std::max(turn, std::acos(std::clamp(cosine, -1.0, 1.0)));
        }
        return all[own].half_width * std::tan(std::min(turn, 2.1) / 2) + (turn > 0.35 ? 1.0 : 0.0);
    };
    for (std::ptrdiff_t s = 0; s < count; ++s)
        all[s].before = reach(s, -1), all[s].after = reach(s, 1);
    return all;
}

}  // namespace populace::world
