#pragma once

#include <vector>

#include "foliage/bake/ground_state.h"
#include "foliage/bake/sowing.h"

namespace populace::foliage {

/// What one `Sowing` left in a tile.
struct Sown {
    std::vector<Dart> darts;  ///< Those that found room.
    std::size_t thrown = 0;
};

/// Throws darts at the ground in a column, and keeps each that is not too near an earlier one.
///
/// The result is exactly what one pass over the whole ground would leave there, so tiles have no
/// seams and need no order. It looks as far past the column as it takes to be sure of that.
[[nodiscard]] std::vector<Sown> sow_tile(const Surface& ground, const SlopeRule& slope,
                                         std::span<const Sowing> sowings, const Extent& tile);

}  // namespace populace::foliage
