#pragma once

#include <string>

#include "io/foreign/fbx_rig.h"

// What must hold, or be changed, before assimp sees a file.
namespace populace::io::fbx {

[[nodiscard]] Result<void> check_version(const Record& file);

[[nodiscard]] Result<void> check_size(const Rig& rig);

/// Judges by the arrays' headers, and unpacks none.
[[nodiscard]] Result<void> check_arrays(const Record& file);

[[nodiscard]] Result<void> check_joints(const Document& document);

/// What the file's size does not show of assimp's work, in bytes: it unpacks the arrays, and copies
/// a whole mesh for each blend shape.
[[nodiscard]] std::size_t hidden_bulk(const Record& file, const Rig& rig);

/// assimp trusts the vertex indices of skins and blend shapes.
[[nodiscard]] Result<void> check_deformers(const Document& document);

/// A copy whose takes are of a kind that assimp does not know. Version 5.2 converts them even when
/// told not to, which is slow, and never ends if an angle is huge.
[[nodiscard]] std::string without_takes(std::string_view file, const Record& records);

}  // namespace populace::io::fbx
