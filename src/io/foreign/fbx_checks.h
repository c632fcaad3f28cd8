#pragma once

#include <string>

#include "io/foreign/fbx_rig.h"

// What must hold, or be changed, before assimp sees a file.
namespace populace::io::fbx {

[[nodiscard]] Result<void> check_version(const Record& file);

[[nodiscard]] Result<void> check_size(const Rig& rig);

/// assimp trusts the vertex indices of skins and blend shapes.
[[nodiscard]] Result<void> check_deformers(const Document& document);

/// A copy whose takes are of a kind that assimp does not know. Version 5.2 converts them even when
/// told not to, which is slow, and never ends if an angle is huge.
[[nodiscard]] std::string without_takes(std::string_view file, const Record& records);

}  // namespace populace::io::fbx
