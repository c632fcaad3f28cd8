#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/descriptor.h"
#include "populace/result.h"

namespace populace::io {

/// The whole of a regular file, within the size limit.
[[nodiscard]] Result<std::vector<std::byte>> read_file(const std::filesystem::path& path);

/// Writes aside and renames, so `path` holds the old bytes or the new ones, never a part.
/// Makes missing folders.
[[nodiscard]] Result<void> write_file(const std::filesystem::path& path,
                                      std::span<const std::byte> bytes);

/// `write_file` in two steps, between which the disk works. Without the second, `path` is
/// untouched.
class PendingFile {
public:
    PendingFile(std::filesystem::path path, std::span<const std::byte> bytes);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    /// Gives the error of either step.
    [[nodiscard]] Result<void> finish();

private:
    Result<void> write_aside(std::span<const std::byte> bytes);
    Result<void> name_aside();
    Result<void> replace_target();

    std::filesystem::path path_;
    std::filesystem::path target_;  ///< Where its links lead.
    std::filesystem::path aside_;   ///< Empty while the new file has no name.
    Descriptor file_;
    Result<void> written_;
};

/// Finds the file that a model refers to as `stored`, which may be another machine's path, use
/// backslashes or have the wrong letter case. Looks beside `model` and in the usual texture
/// folders there. Never finds a URL.
[[nodiscard]] std::optional<std::filesystem::path> find_beside(const std::filesystem::path& model,
                                                               std::string_view stored);

/// A folder among the system's temporary files, which is removed with all that it holds. One that a
/// kill leaves behind goes when the next is made.
class ScratchFolder {
public:
    ScratchFolder() = default;
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] Result<std::filesystem::path> make();

private:
    std::filesystem::path path_;
    Descriptor folder_;
};

}  // namespace populace::io
