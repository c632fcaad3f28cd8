#pragma once

#include <optional>
#include <vector>

#include "foliage/bake/ground_state.h"

namespace populace::foliage {

/// What one touch of a brush reaches: a ball, and in it only the surface under the cursor.
class Dab {
public:
    /// With a `window`, it is only the part that lies in that.
    Dab(const Surface& ground, const GroundPoint& centre, double radius, double falloff,
        const std::optional<Extent>& window = {});

    [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }

    [[nodiscard]] const GroundPoint& centre() const { return centre_; }
    [[nodiscard]] double radius() const { return radius_; }

    /// Holds all that it reaches.
    [[nodiscard]] const Extent& bounds() const { return bounds_; }

    /// From 0 to 1, by distance alone. Zero from the radius on, and outside its bounds.
    [[nodiscard]] float strength(const glm::dvec3& point) const;

    /// Whether a root is in the ball, and not on another surface.
    [[nodiscard]] bool holds(const glm::dvec3& root) const;

private:
    GroundPoint centre_;
    double radius_;
    double fade_;
    Extent bounds_;
    std::vector<Triangle> triangles_;
    Surface others_;
};

}  // namespace populace::foliage
