#pragma once

#include <array>
#include <span>

#include "samples/nature/growth.h"

namespace populace::samples::town {

enum class Stuff { paint, stone, roof, glow };

struct Finish {
    Stuff stuff = Stuff::paint;
    std::uint32_t color = 0xFFFFFF;  ///< sRGB.
};

/// Flat-sided shapes, in the few materials that all buildings share.
class Carpentry {
public:
    /// Applies to the shapes that follow.
    glm::mat4 frame{1.0F};

    /// A convex polygon, whose corners run anticlockwise.
    void face(std::span<const glm::vec3> corners, const Finish& finish);

    /// That polygon, and its copy `depth` away on its back, with the sides between them.
    void slab(std::span<const glm::vec3> corners, float depth, const Finish& finish);

    void box(const glm::vec3& low, const glm::vec3& high, const Finish& finish);
    void beam(const glm::vec3& from, const glm::vec3& to, float width, const Finish& finish);

    /// Round about the Y axis, through rings that are each (radius, y), from below.
    void turned(std::span<const glm::vec2> rings, int sides, const Finish& finish);

    [[nodiscard]] Model model(const char* name) &&;

private:
    std::array<nature::Growth, 4> parts_;
    std::array<bool, 4> used_{};
};

/// The frame of a wall that faces that many quarter turns from +Z, `out` from the origin.
[[nodiscard]] glm::mat4 wall_frame(float quarters, float out);

}  // namespace populace::samples::town
