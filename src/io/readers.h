#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include "io/heights/wording.h"
#include "populace/heightmap.h"
#include "populace/model.h"

// Each reader translates one family of formats, and `read_model` finishes what they return: it
// names unnamed things, makes clip names unique, gives flat normals to meshes that have none,
// normalises normals, weights and rotations, applies `ReadOptions` and validates.
//
// A reader returns nodes with parents first, triangles only, a material for every mesh and decoded
// images. `bytes` is the content of `path`, beside which references resolve.
namespace populace::io {

[[nodiscard]] Result<Model> read_gltf(std::span<const std::byte> bytes,
                                      const std::filesystem::path& path, Warnings& warnings);

/// FBX, OBJ and COLLADA, through assimp.
[[nodiscard]] Result<Model> read_foreign(std::span<const std::byte> bytes,
                                         const std::filesystem::path& path, Warnings& warnings);

/// PNG, EXR or headerless 16-bit samples, as one grid of triangles.
[[nodiscard]] Result<Model> read_heightmap(std::span<const std::byte> bytes,
                                           const std::filesystem::path& path, Warnings& warnings,
                                           const HeightmapOptions& options,
                                           HeightWording words = {});

}  // namespace populace::io
