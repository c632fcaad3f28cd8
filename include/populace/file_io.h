#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include "populace/result.h"

namespace populace {

/// Makes missing folders. On failure an existing file is left as it was.
[[nodiscard]] Result<void> write_bytes(std::span<const std::byte> bytes,
                                       const std::filesystem::path& path);

}  // namespace populace
