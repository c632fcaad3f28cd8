#pragma once

#include <limits>

#include "populace/space.h"

namespace populace::foliage {

/// A `Box` in double precision.
struct Extent {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    [[nodiscard]] static Extent around(const glm::dvec3& point, double reach) {
        return {point - reach, point + reach};
    }

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Extent grown(double by) const { return {min - by, max + by}; }

    [[nodiscard]] Extent within(const Extent& other) const {
        return {glm::max(min, other.min), glm::min(max, other.max)};
    }

    /// The same in plan, without top or bottom.
    [[nodiscard]] Extent column() const {
        constexpr double endless = std::numeric_limits<double>::infinity();
        return {{min.x, -endless, min.z}, {max.x, endless, max.z}};
    }

    [[nodiscard]] bool meets(const Extent& other) const {
        return min.x <= other.max.x && max.x >= other.min.x && min.z <= other.max.z &&
               max.z >= other.min.z && min.y <= other.max.y && max.y >= other.min.y;
    }

    [[nodiscard]] bool holds(const glm::dvec3& point) const { return meets({point, point}); }

    void add(const glm::dvec3& point) { add(Extent{point, point}); }

    void add(const Extent& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
};

}  // namespace populace::foliage
