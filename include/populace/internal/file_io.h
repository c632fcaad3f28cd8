#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

#include "populace/result.h"

namespace populace {

/// Whether `path` is a GLB file that holds a baked crowd. Reads only its JSON.
[[nodiscard]] bool is_crowd_file(const std::filesystem::path& path);

/// Whether it starts as a field does or, failing that, is named `.foliage`.
[[nodiscard]] bool is_field_file(const std::filesystem::path& path);

/// Whether `read_model` takes this for a heightmap: a `.png`, `.exr`, `.r16` or `.raw`, in any
/// case.
[[nodiscard]] bool is_heightmap_file(const std::filesystem::path& path);

/// The file that `path` means, though it has backslashes, the wrong letter case, or accents stored
/// another way. A `#GLOB` is kept. Gives `path` itself unless just one file fits.
[[nodiscard]] std::filesystem::path find_file(const std::filesystem::path& path);

/// Whether one step of a path is a Windows drive, such as `C:`.
[[nodiscard]] inline bool is_drive(std::string_view step) {
    return step.size() == 2 && step[1] == ':';
}

/// Makes missing folders. On failure an existing file is left as it was.
[[nodiscard]] Result<void> write_bytes(std::span<const std::byte> bytes,
                                       const std::filesystem::path& path);

}  // namespace populace
