#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "io/foreign/scene.h"

namespace populace::io {

/// What assimp is told that the file is called, so that it never builds paths from the real one.
inline constexpr std::string_view model_alias = "$model$";

/// The content of a file that a model names, or nothing.
using OpenLinked = std::function<std::string(const std::string& name)>;

/// Calls assimp, which a damaged file can crash or hang. An error has assimp's words for its cause.
/// If polygons are huge, it calls `before_slow_step` before they are cut into triangles.
[[nodiscard]] Result<Scene> read_with_assimp(std::string_view file, Format format,
                                             const OpenLinked& open_linked,
                                             const std::function<void()>& before_slow_step);

}  // namespace populace::io
