#pragma once

#include <string>

#include "populace/map.h"

namespace populace {

/// The text that `load_map` reads. Floats keep four decimals.
[[nodiscard]] std::string encode_map(const Map& map);

}  // namespace populace
