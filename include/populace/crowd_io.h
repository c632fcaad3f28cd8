#pragma once

#include <filesystem>

#include "populace/baked_crowd.h"

namespace populace {

/// `load_crowd` from a file, with the images decoded.
[[nodiscard]] Result<BakedCrowd> read_crowd(const std::filesystem::path& path);

/// Writes a `.glb` that any viewer shows as a row of unposed characters. On failure an existing
/// file is left as it was.
[[nodiscard]] Result<void> write_crowd(const BakedCrowd& crowd, const std::filesystem::path& path);

}  // namespace populace
