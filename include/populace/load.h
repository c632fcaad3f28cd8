#pragma once

#include <cstddef>
#include <span>

#include "populace/baked_crowd.h"
#include "populace/executor.h"
#include "populace/field.h"

namespace populace {

/// Reads a crowd from the bytes of its GLB file. Its images stay encoded.
[[nodiscard]] Result<BakedCrowd> load_crowd(std::span<const std::byte> bytes);

/// Reads a field from the bytes of its `.foliage` file. Its paths stay relative to that file.
[[nodiscard]] Result<Field> load_field(std::span<const std::byte> bytes, Executor& executor);

}  // namespace populace
