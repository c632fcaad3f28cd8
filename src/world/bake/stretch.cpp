#include "world/bake/stretch.h"

#include <algorithm>

namespace populace::world {
namespace {

/// How far the road's edges stray from the straight lines between two posts: in plan, and in
/// height.
glm::dvec2 stray_between(const Course& course, std::size_t first, std::size_t last) {
    glm::dvec2 most(0.0);
    const Post& from = course.posts[first];
    const Post& to = course.posts[last];
    for (std::size_t p = first + 1; p < last; ++p) {
        const double share = static_cast<double>(p - first) / static_cast<double>(last - first);
        const glm::dvec3 off = course.posts[p].centre - glm::mix(from.centre, to.centre, share);
        const glm::dvec3 twist =
            (course.posts[p].right - glm::mix(from.right, to.right, share)) * course.half_width;
        most = glm::max(most, glm::dvec2(std::hypot(off.x, off.z) + std::hypot(twist.x, twist.z),
                                         std::abs(off.y) + std::abs(twist.y)));
    }
    return most;
}

bool may_join(const Course& course, std::size_t first, std::size_t last) {
    const Post& from = course.posts[first];
    const Post& to = course.posts[last];
    const glm::dvec2 stray = stray_between(course, first, last);
    // On a slope, the edges of a bend lie above and below those of its chord.
    const double skew = glm::distance(from.right, to.right) * course.half_width / 2 *
                        std::abs(to.centre.y - from.centre.y) /
                        glm::distance(to.centre, from.centre);
    const bool span_ends = std::ranges::any_of(course.spans, [&](const Span& span) {
        return span.first == last - 1 || span.last == last - 1;
    });
    return !span_ends && stray.x < 0.08 && stray.y + skew < 0.025;
}

}  // namespace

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

std::vector<Stretch> stretches_of(const Course& course, std::size_t longest) {
    std::vector<Stretch> all;
    for (std::size_t p = 0, end = 1; end < course.posts.size(); p = end++) {
        while (end - p < longest && end + 1 < course.posts.size() && may_join(course, p, end + 1))
            ++end;
        const Post& from = course.posts[p];
        const Post& to = course.posts[end];
        const glm::dvec3 step = to.centre - from.centre;
        const double length = std::hypot(step.x, step.z);
        // A wall of road has no plan to speak of.
        const bool sheer = length < 0.05 * glm::length(step) + 1e-9;
        all.push_back(
            {from.centre + glm::dvec3(0, course.deck, 0),
             sheer ? glm::dvec2(1, 0) : glm::dvec2(step.x, step.z) / length,
             std::max(length, 1e-3),
             course.half_width * std::max(glm::length(from.right), glm::length(to.right)) +
                 stray_between(course, p, end).x,
             0.0,
             0.0,
             sheer ? 0.0 : step.y / length,
             {from.tilt(), to.tilt()},
             &course,
             p,
             end,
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
