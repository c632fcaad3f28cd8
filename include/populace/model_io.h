#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "populace/heightmap.h"
#include "populace/model.h"
#include "populace/result.h"

namespace populace {

struct ReadOptions {
    /// Leaves out the meshes whose own or node's name matches one of these globs (`*` and `?`).
    std::vector<std::string> exclude;

    /// Base colour images that the file does not link. One that names no material is for all that
    /// lack one.
    std::vector<MaterialImage> textures;

    HeightmapOptions heightmap;
};

/// Reads glTF, GLB, FBX, OBJ or COLLADA into glTF's space, with its images decoded.
///
/// `model.glb#GLOB` takes only the meshes whose own or node's name matches. The model is named by
/// the file's stem. A file of animation alone gives a model without meshes.
///
/// A heightmap gives one mesh, whose vertices are its samples, row by row from the top.
///
/// FBX, OBJ, COLLADA and EXR are read by a forked child, which ends before this returns.
[[nodiscard]] Result<Model> read_model(const std::filesystem::path& path, Warnings& warnings,
                                       const ReadOptions& options = {});

/// Writes a self-contained `.glb` or `.gltf`. On failure an existing file is left as it was.
[[nodiscard]] Result<void> write_model(const Model& model, const std::filesystem::path& path);

}  // namespace populace
