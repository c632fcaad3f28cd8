#include "crowd/lanes.h"

#include <algorithm>

#include "core/fail.h"
#include "core/limits.h"

namespace populace {
namespace {

/// A walker turns within this many metres of a corner, and not all along its sides.
constexpr float turning_reach = 0.5F;

glm::vec4 rotation_along(const glm::vec3& way) {
    const float climb = std::atan2(way.y, std::hypot(way.x, way.z));
    const glm::quat turn = glm::angleAxis(std::atan2(way.x, way.z), glm::vec3(0, 1, 0)) *
                           glm::angleAxis(-climb, glm::vec3(1, 0, 0));
    return {turn.x, turn.y, turn.z, turn.w};
}

/// Without repeats, and with the first again at the end of a closed lane.
std::vector<glm::vec3> distinct_points(std::span<const glm::vec3> points, bool closed) {
    std::vector<glm::vec3> line;
    for (std::size_t p = 0; p < points.size() + (closed && !points.empty() ? 1 : 0); ++p) {
        const glm::vec3& point = points[p % points.size()];
        if (line.empty() || glm::distance(line.back(), point) > 1e-3F) line.push_back(point);
    }
    return line;
}

}  // namespace

Result<std::uint32_t> LaneSet::add(std::span<const glm::vec3> points, bool closed) {
    const auto usable = [](const glm::vec3& p) { return glm::length(p) < limits::coordinate; };
    if (points.size() > limits::curve_points ||
        !std::all_of(points.begin(), points.end(), usable)) {
        return fail(fmt::format("the lane has a point that is not finite, or more than {} points",
                                limits::curve_points),
                    "give fewer, in metres");
    }
    const std::vector<glm::vec3> line = distinct_points(points, closed);
    if (line.size() < 2) return fail("the lane has no length", "give two different points or more");

    const std::size_t first = nodes_.size();
    const auto add_node = [&](const glm::vec3& position, const glm::vec3& way) {
        Node node{position, 0.0F, rotation_along(way)};
        double distance = 0.0;
        if (nodes_.size() > first) {
            Node& last = nodes_.back();
            if (last.position == position) return;
            last.length = glm::distance(last.position, position);
            distance = distances_.back() + last.length;
            if (glm::dot(last.rotation, node.rotation) < 0.0F) node.rotation = -node.rotation;
        }
        nodes_.push_back(node);
        distances_.push_back(distance);
    };
    const std::size_t sides = line.size() - 1;
    const auto way_of = [&](std::size_t side) {
        return glm::normalize(line[side + 1] - line[side]);
    };
    for (std::size_t p = 0; p <= sides; ++p) {
        const glm::vec3 before = way_of(p > 0 ? p - 1 : closed ? sides - 1 : 0);
        const glm::vec3 after = way_of(p < sides ? p : closed ? 0 : sides - 1);
        const bool sharp = glm::dot(before, after) < 0.9995F;
        const auto is_long = [&](std::size_t other) {
            return sharp && glm::distance(line[p], line[other]) > 3 * turning_reach;
        };
        if (p > 0 && is_long(p - 1)) add_node(line[p] - before * turning_reach, before);
        add_node(line[p], before + after);
        if (p < sides && is_long(p + 1)) add_node(line[p] + after * turning_reach, after);
    }
    firsts_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    return static_cast<std::uint32_t>(size() - 1);
}

LaneSpot LaneSet::find(std::uint32_t lane, double distance) const {
    const auto first = distances_.begin() + firsts_[lane];
    const auto last = distances_.begin() + firsts_[lane + 1] - 1;
    distance -= std::floor(distance / *last) * *last;
    if (!(distance >= 0.0 && distance < *last)) distance = 0.0;
    const auto node = std::upper_bound(first, last, distance) - 1;
    return {static_cast<std::uint32_t>(node - distances_.begin()),
            static_cast<float>(distance - *node)};
}

LaneSpot LaneSet::settled(const LaneSpot& spot) const {
    const auto lane = std::upper_bound(firsts_.begin(), firsts_.end(), spot.node) - 1;
    return find(static_cast<std::uint32_t>(lane - firsts_.begin()),
                distances_[spot.node] + spot.along);
}

}  // namespace populace
