#pragma once

#include <cstdint>
#include <span>

#include "populace/plant.h"

namespace populace::foliage {

/// `Plant::rank` of each.
void list_ranks(std::span<const Plant> plants, std::uint32_t* ranks);

}  // namespace populace::foliage
