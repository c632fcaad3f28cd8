#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/findings.h"
#include "populace/model.h"

// The choices that a user makes while reading: which meshes, and with which textures.
namespace populace::io {

/// What the warning says about a glob that excludes nothing.
inline constexpr std::string_view exclude_miss = "--exclude matches no mesh";

/// Keeps the meshes whose own or node's name matches, and fails if there are none.
[[nodiscard]] Result<void> select_meshes(Model& model, std::string_view glob);

/// Returns the globs that match nothing.
[[nodiscard]] std::vector<std::string> exclude_meshes(Model& model,
                                                      std::span<const std::string> globs,
                                                      Findings& findings);

/// Applies `ReadOptions::textures`.
[[nodiscard]] Result<void> supply_textures(Model& model, std::span<const MaterialImage> textures,
                                           Findings& findings);

void drop_unused_materials(Model& model);
void drop_unused_images(Model& model);

}  // namespace populace::io
