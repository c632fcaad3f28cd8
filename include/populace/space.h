#pragma once

#include <cstdint>
#include <limits>

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

// Everything is in glTF's space: metres, right-handed, +Y up, counter-clockwise fronts.
namespace populace {

/// An index that refers to nothing.
inline constexpr std::uint32_t none = 0xFFFFFFFFU;

/// Scales, then rotates, then translates.
struct Transform {
    glm::vec3 translation{0.0F};
    glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
    glm::vec3 scale{1.0F};

    [[nodiscard]] glm::mat4 matrix() const;
};

/// An axis-aligned box, empty until something is added.
struct Box {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] glm::vec3 size() const { return empty() ? glm::vec3(0.0F) : max - min; }
    [[nodiscard]] glm::vec3 center() const { return 0.5F * (min + max); }

    /// From 0 to 7. Bits 0, 1 and 2 choose the high side in x, y and z.
    [[nodiscard]] glm::vec3 corner(int index) const {
        return glm::mix(min, max, glm::bvec3((index & 1) != 0, (index & 2) != 0, (index & 4) != 0));
    }

    void add(const glm::vec3& point) { add(Box{point, point}); }

    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool operator==(const Box&) const = default;
};

}  // namespace populace
