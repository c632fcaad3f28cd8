#pragma once

#include <filesystem>

#include "populace/result.h"

namespace populace::project {

/// Checks a file that we name, in a folder that the user named. A folder may have come with a
/// download, so a symbolic link in it must not lead a write or a removal elsewhere.
[[nodiscard]] Result<void> check_inside(const std::filesystem::path& folder,
                                        const std::filesystem::path& file);

}  // namespace populace::project
