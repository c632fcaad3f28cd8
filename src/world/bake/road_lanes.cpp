#include "world/bake/road_lanes.h"

#include <algorithm>

#include "core/fail.h"

namespace populace::world {
namespace {

/// `along` counts posts, and `aside` is an x of the section.
glm::dvec3 deck_point(const Course& course, double along, double aside) {
    const std::size_t post = std::min(static_cast<std::size_t>(along), course.posts.size() - 2);
    const auto at = [&](const Post& own) { return own.centre + own.right * aside; };
    const double y = deck_at(course.section, static_cast<float>(aside)).value_or(course.deck);
    return glm::mix(at(course.posts[post]), at(course.posts[post + 1]),
                    along - static_cast<double>(post)) +
           glm::dvec3(0, y, 0);
}

/// Leaves out points on straights, and those that double back on the inside of a tight bend.
Lane lane_through(const std::vector<glm::dvec3>& points, const glm::dvec3& origin) {
    std::vector<glm::dvec3> kept;
    for (const glm::dvec3& point : points) {
        while (kept.size() >= 2) {
            const glm::dvec3 before = kept.back() - kept[kept.size() - 2];
            const glm::dvec3 after = point - kept.back();
            const double bulge =
                glm::length(glm::cross(before, after)) / (glm::length(before + after) + 1e-12);
            if (glm::dot(before, after) > 0.0 && bulge > 1e-3) break;
            if (glm::dot(before, after) <= 0.0 && glm::length(before) > 1.0) break;
            kept.pop_back();
        }
        kept.push_back(point);
    }
    Lane lane;
    for (const glm::dvec3& point : kept) lane.points.emplace_back(point - origin);
    return lane;
}

void add_run(const Course& course, std::size_t from, std::size_t to, double aside,
             std::vector<glm::dvec3>& points) {
    for (std::size_t post = from;; from < to ? ++post : --post) {
        points.push_back(deck_point(course, static_cast<double>(post), aside));
        if (post == to) return;
    }
}

/// Half a circle about a post, from `aside` to the other side. Its sign says which end it is at.
void add_turn(const Course& course, std::size_t post, double aside,
              std::vector<glm::dvec3>& points) {
    constexpr int steps = 24;
    for (int step = 1; step < steps; ++step) {
        const double angle = glm::pi<double>() * step / steps;
        points.push_back(deck_point(course, static_cast<double>(post) + aside * std::sin(angle),
                                    aside * std::cos(angle)));
    }
}

}  // namespace

Result<std::vector<Lane>> lanes_on(const Course& course, const CrowdPlan& plan, double lane_width,
                                   const glm::dvec3& origin) {
    const auto ends = course.posts_of(plan.between);
    POPULACE_TRY(ends);
    const double half = course.section.width > 0.0F ? course.section.width / 2 : course.half_width;
    const std::uint32_t count =
        plan.lanes > 0 ? plan.lanes
                       : static_cast<std::uint32_t>(std::clamp(half / lane_width, 1.0, 64.0));
    const bool round = course.curve.closed && ends->second - ends->first + 1 == course.posts.size();
    const std::size_t inset = round ? 0 : static_cast<std::size_t>(std::ceil(half));
    if (ends->second - ends->first <= 2 * inset)
        return fail("there is too little road to turn round on",
                    "give a stretch that is longer than it is wide");
    const std::size_t first = ends->first + inset, last = ends->second - inset;
    std::vector<Lane> lanes;
    for (std::uint32_t lane = 0; lane < count; ++lane) {
        const double aside = half * (lane + 0.5) / count;
        std::vector<glm::dvec3> points;
        add_run(course, first, last, aside, points);
        if (round) {
            lanes.push_back(lane_through(std::exchange(points, {}), origin));
            add_run(course, last, first, -aside, points);
        } else {
            add_turn(course, last, aside, points);
            add_run(course, last, first, -aside, points);
            add_turn(course, first, -aside, points);
        }
        lanes.push_back(lane_through(points, origin));
    }
    return lanes;
}

}  // namespace populace::world
