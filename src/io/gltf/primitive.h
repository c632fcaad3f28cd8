#pragma once

#include "io/gltf/document.h"
#include "populace/mesh.h"

namespace populace::io::gltf {

/// Reads a primitive into `mesh`, which has its name already. What is not triangles is noted in
/// the findings, and leaves the mesh without indices.
[[nodiscard]] Result<void> read_primitive(Document& document, tinygltf::Primitive primitive,
                                          Mesh& mesh);

struct DracoCounts {
    std::uint32_t vertices = 0;  ///< Seams may add to them.
    std::uint32_t triangles = 0;
};

/// What the header of KHR_draco_mesh_compression's data claims, which the decoder would make room
/// for. Zeros if it cannot be read. Fails if there are too many triangles.
[[nodiscard]] Result<DracoCounts> draco_counts(Document& document, const tinygltf::Value& draco);

/// Decodes KHR_draco_mesh_compression into new accessors, and points `primitive` at them.
[[nodiscard]] Result<void> unpack_draco(Document& document, const tinygltf::Value& draco,
                                        tinygltf::Primitive& primitive);

}  // namespace populace::io::gltf
