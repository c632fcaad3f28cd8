#pragma once

#include <span>
#include <vector>

#include "populace/result.h"
#include "populace/section.h"

namespace populace::sweeping {

[[nodiscard]] inline double cross(const glm::dvec2& a, const glm::dvec2& b) {
    return a.x * b.y - a.y * b.x;
}

/// Positive if the points run counter-clockwise.
[[nodiscard]] double signed_area(std::span<const glm::vec2> points);

/// The axis along which a scan holds few edges at once: x, unless y is much the better.
[[nodiscard]] int scan_axis(std::span<const Outline> outlines);

/// The section's outlines, checked, without repeated points, with a material for each edge, and
/// wound so that they face to the right of their direction.
[[nodiscard]] Result<std::vector<Outline>> tidy_outlines(const Section& section);

void reverse(Outline& outline);

}  // namespace populace::sweeping
