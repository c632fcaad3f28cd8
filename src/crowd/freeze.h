#pragma once

#include <span>

#include "populace/baked_crowd.h"

namespace populace {

/// A static model of `character` in `outfit`, given the posed twin of each of the crowd's vertices.
/// Other characters' entries in `posed` are not read.
[[nodiscard]] Model frozen_character(const BakedCrowd& crowd, const Character& character,
                                     const Outfit& outfit, std::span<const PosedVertex> posed);

/// The surfaces of a character that lie in a range of the crowd's indices, at one moment and in one
/// variant. Its materials use the crowd's images, which it lacks. Where a face goes, a mesh has a
/// second set of UVs, which run from 0 to 1 across it.
[[nodiscard]] Model frozen_range(const BakedCrowd& crowd, const Character& character,
                                 const IndexRange& range, std::uint32_t variant,
                                 const Moment& moment);

}  // namespace populace
