#pragma once

#include <cstdint>
#include <filesystem>

// Each takes the names and contents of the files below a folder.
namespace populace::test {

[[nodiscard]] std::uint64_t hash_of_bytes(const std::filesystem::path& folder);

/// Leaves out what a library may choose afresh in its next version: how an image is compressed, the
/// order of a mesh's triangles, and the simplified levels of plants. Also leaves out Populace's own
/// version, and the hidden files of a build, which hold hashes of all that.
[[nodiscard]] std::uint64_t hash_of_content(const std::filesystem::path& folder);

}  // namespace populace::test
