#include "world/bake/drape.h"

#include <algorithm>

#include "world/bake/stretch.h"

namespace populace::world {
namespace {

constexpr int smoothing_posts = 3;
constexpr double drape_clearance = 0.08;  ///< In metres.
constexpr double steepest_tilt = 0.5;

/// Each value becomes the mean, or else the greatest, of those around it.
std::vector<double> spread(const std::vector<double>& values, bool loop, bool greatest) {
    const auto last = std::ssize(values) - 1;
    std::vector<double> out(values);
    for (std::ptrdiff_t i = 0; i <= last; ++i) {
        double sum = 0.0;
        for (std::ptrdiff_t k = i - smoothing_posts; k <= i + smoothing_posts; ++k) {
            const double value = values[loop ? (k + smoothing_posts * last) % last
                                             : std::clamp<std::ptrdiff_t>(k, 0, last)];
            sum += value;
            out[i] = std::max(out[i], value);
        }
        if (!greatest) out[i] = sum / (2 * smoothing_posts + 1);
    }
    return out;
}

/// Keeps the part of a polygon on which `side * point[axis]` is at most `limit`.
void clip(std::vector<glm::dvec3>& polygon, int axis, double side, double limit) {
    std::vector<glm::dvec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec3& a = polygon[i];
        const glm::dvec3& b = polygon[(i + 1) % polygon.size()];
        const double over_a = side * a[axis] - limit;
        const double over_b = side * b[axis] - limit;
        if (over_a <= 0.0) kept.push_back(a);
        if (over_a * over_b < 0.0) kept.push_back(glm::mix(a, b, over_a / (over_a - over_b)));
    }
    polygon = std::move(kept);
}

/// How far the ground rises above the stretch, at most.
double intrusion(const Stretch& stretch, const foliage::Surface& ground) {
    constexpr double margin = 0.1;
    std::optional<double> most;
    std::vector<glm::dvec3> polygon;
    ground.for_each(stretch.bounds(margin).column(), [&](const foliage::Triangle& triangle) {
        polygon.clear();
        for (const glm::dvec3& corner : {triangle.a, triangle.b, triangle.c})
            polygon.emplace_back(stretch.place_of(corner), corner.y);
        clip(polygon, 0, -1.0, stretch.before + margin);
        clip(polygon, 0, 1.0, stretch.length + stretch.after + margin);
        clip(polygon, 1, -1.0, stretch.half_width + margin);
        clip(polygon, 1, 1.0, stretch.half_width + margin);
        for (const glm::dvec3& corner : polygon) {
            const double over = corner.z - stretch.height(corner);
            most = std::max(most.value_or(over), over);
        }
    });
    return most.value_or(0.0);
}

void straighten_spans(const Course& course, std::vector<double>& values) {
    for (const Span& span : course.spans) {
        for (std::size_t p = span.first + 1; p < span.last; ++p) {
            values[p] = glm::mix(
                values[span.first], values[span.last],
                static_cast<double>(p - span.first) / static_cast<double>(span.last - span.first));
        }
    }
}

}  // namespace

void drape(Course& course, const foliage::Surface& ground) {
    std::vector<Post>& posts = course.posts;
    const bool loop = course.curve.closed;
    std::vector<double> heights, tilts;
    for (const Post& post : posts) {
        const glm::dvec3 arm = post.right * glm::dvec3(course.half_width, 0, course.half_width);
        const auto left = top_at(ground, post.centre - arm);
        const auto right = top_at(ground, post.centre + arm);
        const bool found = left && right;
        heights.push_back(found             ? (left->position.y + right->position.y) / 2
                          : heights.empty() ? post.centre.y
                                            : heights.back());
        const double rise =
            found ? (right->position.y - left->position.y) / (2 * glm::length(arm) + 1e-9) : 0.0;
        tilts.push_back(std::clamp(rise, -steepest_tilt, steepest_tilt));
    }
    for (std::vector<double>* values : {&heights, &tilts}) {
        straighten_spans(course, *values);
        *values = spread(spread(*values, loop, false), loop, false);
    }
    for (std::size_t p = 0; p < posts.size(); ++p) {
        const glm::dvec3 level = glm::normalize(posts[p].right * glm::dvec3(1, 0, 1));
        posts[p].centre.y = heights[p] - course.deck;
        posts[p].right =
            glm::normalize(level + glm::dvec3(0, tilts[p], 0)) * glm::length(posts[p].right);
    }

    std::vector<double> lifts(posts.size(), 0.0);
    for (const Stretch& stretch : stretches_of(course)) {
        if (stretch.passage() == Passage::tunnel) continue;
        const double over = intrusion(stretch, ground);
        for (const std::size_t p : {stretch.post, stretch.post + 1})
            lifts[p] = std::max(lifts[p], over);
    }
    if (loop) lifts.front() = lifts.back() = std::max(lifts.front(), lifts.back());
    // The mean of the greatest values around a post is no less than its own.
    lifts = spread(spread(lifts, loop, true), loop, false);
    for (std::size_t p = 0; p < posts.size(); ++p)
        posts[p].centre.y += lifts[p] + drape_clearance + course.road->offset.y;

    course.curve = course.line(0, posts.size() - 1);
    course.curve.closed = loop;
    for (std::size_t p = 0; p < posts.size(); ++p)
        course.curve.points[p].scale = static_cast<float>(glm::length(posts[p].right));
}

}  // namespace populace::world
