#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Paths as files hold them.
namespace populace::io {

/// Where `#GLOB` begins in the path of a model, or the path's length.
[[nodiscard]] std::size_t glob_start(std::string_view path);

/// The name of a model's file, without its folder, extension or `#GLOB`.
[[nodiscard]] std::string model_stem(std::string_view path);

/// A path that a file in `folder` holds, whether or not it exists. A model's `#GLOB` is kept.
[[nodiscard]] std::filesystem::path path_as_written(std::string_view text,
                                                    const std::filesystem::path& folder);

/// The same, ready to open: `find_file` has mended its spelling.
[[nodiscard]] std::filesystem::path path_from(std::string_view text,
                                              const std::filesystem::path& folder);

/// The text that `path_from` turns back into `path`.
[[nodiscard]] std::string path_text(const std::filesystem::path& path,
                                    const std::filesystem::path& folder);

}  // namespace populace::io
