#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include "populace/field_setup.h"

namespace populace {

/// Centred on the footprint's position.
struct FootprintBox {
    glm::vec2 size{1.0F};  ///< Along its own x and z, in metres.
};

struct FootprintPolygon {
    std::span<const glm::vec2> corners;  ///< As (x, z) from its position, in either winding.
};

/// Cells of a game's logic grid, whose origin is the footprint's position. Cell (0, 0) reaches from
/// there to `cell_size`.
struct FootprintCells {
    std::span<const glm::ivec2> cells;
    glm::vec2 cell_size{1.0F};
};

/// What a building covers. It hides the plants whose roots lie inside.
struct Footprint {
    std::variant<FootprintBox, FootprintPolygon, FootprintCells> shape;
    glm::dvec3 position{0.0};
    float heading = 0.0F;  ///< About +Y, in radians.
    Interval height;       ///< In metres above `position`.
};

/// Names a footprint until it is removed. After that, calls that are given it fail.
struct FootprintId {
    std::uint32_t slot = none;
    std::uint32_t generation = 0;

    bool operator==(const FootprintId&) const = default;
};

}  // namespace populace
