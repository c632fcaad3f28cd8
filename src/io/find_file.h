#pragma once

#include <filesystem>

#include "io/file_log.h"
#include "populace/result.h"

// Goes with `find_file` and `find_beside`.
namespace populace::io {

/// `find_file`, for a path that some file holds. A search that it needed goes in the log.
[[nodiscard]] std::filesystem::path find_named_file(const std::filesystem::path& path);

/// What a search from a log would find now.
[[nodiscard]] std::filesystem::path search_again(const FileLog::Search& search);

/// The failure to open a path that does not exist, which says why no other spelling was taken.
[[nodiscard]] tl::unexpected<Error> no_such_file(const std::filesystem::path& path);

}  // namespace populace::io
