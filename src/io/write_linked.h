#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "populace/baked_crowd.h"
#include "populace/field.h"
#include "populace/model.h"

// For sets of files that refer to each other. They are made in memory first, so that bad input
// leaves no part of the set behind.
namespace populace::io {

/// A node whose rigid meshes are stored once, and shown at each of these places within it.
struct Copies {
    std::uint32_t node = 0;
    std::vector<Transform> places;
};

/// The bytes that `write_model` would write at `path`. With `image_files`, a path for each image
/// from the model's folder, it links to those and never reads the images' content.
[[nodiscard]] Result<std::vector<std::byte>> encode_model(
    const Model& model, const std::filesystem::path& path,
    std::span<const std::string> image_files = {}, std::span<const Copies> copies = {});

/// Likewise for `write_crowd` and `write_field`.
[[nodiscard]] Result<std::vector<std::byte>> encode_crowd(const BakedCrowd& crowd,
                                                          const std::filesystem::path& path);
[[nodiscard]] Result<std::vector<std::byte>> encode_field(const Field& field,
                                                          const std::filesystem::path& path);

/// `read_field`, for the bytes of that file.
[[nodiscard]] Result<Field> decode_field(std::span<const std::byte> bytes,
                                         const std::filesystem::path& path, Executor& executor);

[[nodiscard]] inline std::vector<std::byte> bytes_of(std::string_view text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

struct PlannedFile {
    std::filesystem::path path;
    std::vector<std::byte> bytes;
};

/// Writes them in order, once it has seen that no folder, file or permission is in the way of any.
/// A file that already has the right bytes is not touched.
[[nodiscard]] Result<void> write_files(std::span<const PlannedFile> files);

/// Whether `path` is free, or a file with just these bytes.
[[nodiscard]] bool free_or_same(const std::filesystem::path& path,
                                std::span<const std::byte> bytes);

/// The names in a folder, sorted. A folder that cannot be read has none.
[[nodiscard]] std::vector<std::string> names_in(const std::filesystem::path& folder);

}  // namespace populace::io
