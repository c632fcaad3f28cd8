#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

#include "io/findings.h"
#include "load/container.h"
#include "populace/result.h"

namespace populace::io::gltf {

inline constexpr const char* export_again = "fix it in the tool that made it, and export again";

/// The attribute under which a primitive lists its indices. tinygltf would refuse them in their
/// usual place when they have no buffer view, as with Draco or a sparse accessor.
inline constexpr const char* indices_attribute = "(indices)";

inline constexpr const char* khr_meshopt = "KHR_meshopt_compression";

/// Where a buffer's or an image's bytes are.
struct Source {
    std::string name;
    std::string uri;
    int view = -1;           ///< Images only.
    std::size_t length = 0;  ///< Buffers only.
};

/// A parsed file. It borrows the file's bytes, and no index in `gltf` has been checked.
struct Document {
    std::filesystem::path path;
    tinygltf::Model gltf;  ///< Without buffers and images.
    std::vector<Source> buffers;
    std::vector<Source> images;
    std::vector<Bytes> views;    ///< The content of each of `gltf.bufferViews`: see `open_view`.
    std::set<int> packed_views;  ///< Those that are still compressed.
    std::vector<std::vector<std::byte>> storage;  ///< What `views` need besides the file.
    std::size_t unpacked = 0;                     ///< Bytes counted by `reserve`.
    Findings findings;
};

/// Parses the JSON, and checks its version and extensions.
[[nodiscard]] Result<void> parse_document(const Container& container, Document& document);

/// Fails unless the meshoptimizer that is linked can decode `khr_meshopt`.
[[nodiscard]] Result<void> check_khr_meshopt();

/// Reads the buffers and fills `views`.
[[nodiscard]] Result<void> load_views(Bytes binary_chunk, Document& document);

/// The content of a buffer view, which is unpacked when it is first needed.
[[nodiscard]] Result<Bytes> open_view(Document& document, int index);

/// Counts memory that is about to be taken. A small file can refer to its data any number of
/// times, so this fails once the total is out of all proportion.
[[nodiscard]] Result<void> reserve(Document& document, std::size_t count, std::size_t size);

/// Fails unless `index` is one of `count` things of that kind.
[[nodiscard]] Result<void> check_index(int index, std::size_t count, const char* kind);

/// The part of `bytes` with that offset and length, or a failure that names `what`.
[[nodiscard]] Result<Bytes> slice(Bytes bytes, std::size_t offset, std::size_t length,
                                  const char* what);

/// `name`, or else the index, for messages.
[[nodiscard]] std::string label(const std::string& name, std::size_t index);

/// Starts the cause of a failure with `kind 'name': `.
template <class T>
[[nodiscard]] Result<T> within(const char* kind, const std::string& name, Result<T> result) {
    if (!result) result.error().cause.insert(0, kind + (" '" + name + "': "));
    return result;
}

// tinygltf's own lookups assert on values of the wrong type. These give null or the fallback.
[[nodiscard]] const tinygltf::Value& extension(const tinygltf::ExtensionMap& map, const char* name);
[[nodiscard]] const tinygltf::Value& member(const tinygltf::Value& object, const char* name);
[[nodiscard]] int integer_or(const tinygltf::Value& value, int fallback);
[[nodiscard]] float number_or(const tinygltf::Value& value, float fallback);
[[nodiscard]] std::string text_of(const tinygltf::Value& value);

}  // namespace populace::io::gltf
