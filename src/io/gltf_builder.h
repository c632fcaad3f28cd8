#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>
#include <nlohmann/json.hpp>

#include "populace/image.h"
#include "populace/material.h"
#include "populace/mesh.h"
#include "populace/result.h"

namespace populace::io {

enum class ViewTarget { vertices = 34962, indices = 34963 };

/// A buffer view of indices, over which accessors may lie.
struct IndexView {
    std::uint32_t view = 0;
    std::uint32_t index_bytes = 4;
};

/// Collects a glTF document and its one buffer.
///
/// Each `add_` call copies its input, and returns the index of the view, accessor or image that it
/// made. glTF has no empty accessors, so pass at least one item.
class GltfBuilder {
public:
    GltfBuilder();

    /// The document, for adding nodes, meshes and the like. `encode` drops empty top-level lists.
    [[nodiscard]] nlohmann::json& json() { return json_; }

    /// Appends `item` to the top-level list of that name.
    std::uint32_t append(const char* list, nlohmann::json item);

    /// Lists the name in `extensionsUsed`, once.
    void use_extension(const std::string& name);

    /// The view starts on a multiple of 4 bytes. No bytes at all are stored as one zero.
    std::uint32_t add_view(std::span<const std::byte> bytes, std::optional<ViewTarget> target = {});

    std::uint32_t add_attribute(std::span<const float> values);
    std::uint32_t add_attribute(std::span<const glm::vec2> values);
    std::uint32_t add_attribute(std::span<const glm::vec3> values);
    std::uint32_t add_attribute(std::span<const glm::vec4> values);
    std::uint32_t add_attribute(std::span<const glm::u8vec4> values);
    std::uint32_t add_attribute(std::span<const glm::u16vec4> values, bool normalized = false);

    /// An attribute with the `min` and `max` that positions need.
    std::uint32_t add_positions(std::span<const glm::vec3> positions);

    /// A primitive's `attributes`: POSITION, NORMAL, TANGENT, TEXCOORD_n and COLOR_0, where the
    /// mesh has them. As glTF demands, directions get unit length and colours are clamped to 1.
    [[nodiscard]] nlohmann::json add_attributes(const Mesh& mesh);

    /// Stores the indices in 16 bits when they fit.
    [[nodiscard]] IndexView add_index_view(std::span<const std::uint32_t> indices);

    /// An accessor for `count` of the view's indices, starting at `first`.
    std::uint32_t add_indices(const IndexView& view, std::size_t first, std::size_t count);

    std::uint32_t add_matrices(std::span<const glm::mat4> matrices);

    /// Animation values of 1, 3 or 4 floats each. Calls that follow each other share a view.
    std::uint32_t add_keys(std::span<const float> values, std::size_t width);

    /// PNG and JPEG bytes pass through untouched. Any other image is encoded as PNG.
    [[nodiscard]] Result<std::uint32_t> add_image(const Image& image);

    /// Appends the materials in order, with those of `images` that they use. Factors are clamped
    /// to glTF's ranges. With `image_files`, a relative path for each image, it links to those
    /// instead of storing the images.
    [[nodiscard]] Result<void> add_materials(std::span<const Material> materials,
                                             std::span<const Image> images,
                                             std::span<const std::string> image_files = {});

    /// A `.glb`, or a `.gltf` with a data URI, as `path` ends, of at most 2 GiB. In names, bytes
    /// that are not UTF-8 become U+FFFD.
    [[nodiscard]] Result<std::vector<std::byte>> encode(const std::filesystem::path& path);

private:
    template <class T>
    std::uint32_t add_vertex_accessor(std::span<const T> values, int component, const char* type,
                                      bool normalized);
    std::size_t store(std::span<const std::byte> bytes);
    Result<std::vector<std::byte>> serialize(bool binary);

    nlohmann::json json_;
    std::vector<std::byte> buffer_;  ///< Stops growing when `size_` passes the file limit.
    std::size_t size_ = 0;
    std::uint32_t key_view_ = none;  ///< The view at the buffer's end, if it holds keys.
};

}  // namespace populace::io
