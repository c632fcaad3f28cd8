#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "populace/baked_crowd.h"
#include "populace/executor.h"
#include "populace/field.h"
#include "populace/map.h"

namespace populace {

/// Reads a crowd from the bytes of its GLB file. Its images stay encoded.
[[nodiscard]] Result<BakedCrowd> load_crowd(std::span<const std::byte> bytes);

/// Reads a field from the bytes of its `.foliage` file. Its paths stay relative to that file.
[[nodiscard]] Result<Field> load_field(std::span<const std::byte> bytes, Executor& executor);

/// The bytes that `load_field` reads, with the field's paths as they are.
[[nodiscard]] std::vector<std::byte> save_field(const Field& field);

/// Reads the bytes of a `map.json` that `populace build` wrote.
[[nodiscard]] Result<Map> load_map(std::span<const std::byte> bytes);

}  // namespace populace
