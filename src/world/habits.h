#pragma once

#include <span>
#include <string>
#include <vector>

#include "populace/baked_crowd.h"

// What characters do and hold when nobody says.
namespace populace {

/// Those of `names` that match `patterns`. With no patterns: the idle and walking ones, failing
/// that the ones in which nobody dies, failing that all.
[[nodiscard]] std::vector<std::uint32_t> choose_clips(std::span<const std::string> names,
                                                      std::span<const std::string> patterns);

/// The groups of rigid parts that share a hand, such as a sword, an axe and a mug.
[[nodiscard]] std::vector<std::vector<std::uint32_t>> props_by_hand(std::span<const Part> parts);

}  // namespace populace
