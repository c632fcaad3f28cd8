#pragma once

#include <cstdint>
#include <vector>

#include "io/gltf/document.h"
#include "populace/model.h"

// The stages that turn a document into a model, in the order that they run.
namespace populace::io::gltf {

/// What became of one of the file's nodes.
struct Placement {
    std::uint32_t node = none;  ///< In the model; `none` if nothing needs it.
    bool shown = false;         ///< Whether it is in the default scene.
};

/// Parses a `.glb` or `.gltf`, and loads its buffers. `document` borrows `bytes`.
[[nodiscard]] Result<void> open_document(Bytes bytes, const std::filesystem::path& path,
                                         Document& document);

/// Returns a placement for each of the file's nodes.
[[nodiscard]] Result<std::vector<Placement>> read_nodes(Document& document, Model& model);

[[nodiscard]] Result<void> read_skins(Document& document, std::span<const Placement> placements,
                                      Model& model);

/// Leaves each mesh with its material's index in the file, or `none`.
[[nodiscard]] Result<void> read_meshes(Document& document, std::span<const Placement> placements,
                                       Model& model);

/// Reads the materials and images that the meshes use.
[[nodiscard]] Result<void> read_materials(Document& document, Model& model);

[[nodiscard]] Result<void> read_clips(Document& document, std::span<const Placement> placements,
                                      Model& model);

}  // namespace populace::io::gltf
