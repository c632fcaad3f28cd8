#pragma once

#include <algorithm>
#include <array>

#include "populace/space.h"

namespace populace {

struct Sphere {
    glm::vec3 center{0.0F};
    float radius = 0.0F;
};

/// The planes of a world-to-clip matrix (Gribb and Hartmann 2001).
class Frustum {
public:
    Frustum() = default;

    /// A plane at infinity rejects nothing, so the zero matrix sees everything.
    explicit Frustum(const glm::mat4& to_clip) {
        const glm::mat4 rows = glm::transpose(to_clip);
        for (int i = 0; i < 6; ++i) {
            const glm::vec4 plane = i % 2 == 0 ? rows[3] + rows[i / 2] : rows[3] - rows[i / 2];
            const float length = glm::length(glm::vec3(plane));
            planes_[i] = length > 0.0F ? plane / length : glm::vec4(0.0F);
        }
    }

    [[nodiscard]] bool touches(const Sphere& sphere) const {
        const glm::vec4 center(sphere.center, 1.0F);
        return std::all_of(planes_.begin(), planes_.end(), [&](const glm::vec4& plane) {
            return glm::dot(plane, center) >= -sphere.radius;
        });
    }

    /// Their normals point inward.
    [[nodiscard]] const std::array<glm::vec4, 6>& planes() const { return planes_; }

private:
    std::array<glm::vec4, 6> planes_{};
};

}  // namespace populace
