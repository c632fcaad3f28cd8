#pragma once

#include <filesystem>

#include "populace/result.h"

namespace populace::window {

/// Runs the editor until its window is closed. `file` may be empty.
[[nodiscard]] Result<void> run(const std::filesystem::path& file, unsigned threads);

}  // namespace populace::window
