#pragma once

#include "io/write_linked.h"

// Changes several files as one. All are first written aside; a journal beside the `main` file then
// commits the change, and they are renamed.
namespace populace::io {

[[nodiscard]] Result<void> write_file_set(const std::filesystem::path& main,
                                          std::span<const PlannedFile> files);

/// Completes a change that was committed and then interrupted. Call it before reading `main`.
[[nodiscard]] Result<void> finish_file_set(const std::filesystem::path& main);

/// `.NAME.SUFFIX`, in the same folder.
[[nodiscard]] std::filesystem::path hidden_beside(const std::filesystem::path& file,
                                                  std::string_view suffix);

/// `write_file` for such a file. A link under its name is not the user's, and is never followed.
[[nodiscard]] Result<void> write_hidden(const std::filesystem::path& path,
                                        std::span<const std::byte> bytes);

}  // namespace populace::io
