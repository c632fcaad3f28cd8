#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "populace/material.h"

namespace populace {

/// In metres, as seen when looking along the path: x to the right, y up, and the path at (0, 0).
struct Outline {
    std::vector<glm::vec2> points;  ///< In either winding.
    bool closed = true;
    std::vector<std::uint32_t> materials;  ///< Of the edge that starts at each point; empty is 0.
    std::string name;                      ///< For messages.
};

/// A cross-section as it was drawn. Closed outlines must not cross. One inside another is a hole,
/// and one inside a hole is an island.
struct Section {
    std::vector<Outline> outlines;
    std::vector<Material> materials;  ///< Without maps. If empty, every edge has material 0.
    std::vector<glm::vec2> caps;      ///< Three corners for each triangle that fills the outlines.
    float width = 0.0F;               ///< What `CurvePoint::width` measures. Zero is the whole.
};

/// A pipe or cable, centred on the path.
[[nodiscard]] Section circle_section(float diameter = 1.0F, std::uint32_t sides = 32);

/// A beam or wall, centred on the path. A height of zero makes a square.
[[nodiscard]] Section rectangle_section(float width = 1.0F, float height = 0.0F);

/// A slab whose carriageway, `width` across, lies on the path, with painted lines and a kerb on
/// each side. Its materials are `asphalt`, `line` and `kerb`.
[[nodiscard]] Section road_section(float width = 7.0F);

/// An arch with a wall around its bore, whose floor lies on the path. Its materials are `floor`,
/// `lining` and `shell`. A height of zero is three quarters of the width.
[[nodiscard]] Section tunnel_section(float width = 8.0F, float height = 0.0F);

}  // namespace populace
