#pragma once

#include <string_view>
#include <vector>

#include "populace/model.h"

// What the demo's people have built, in metres.
namespace populace::samples {

/// Houses, landmarks and street furniture, each with its name. They face +Z, and reach below y = 0
/// so as to stand on a slope.
[[nodiscard]] std::vector<Model> town_models();

/// Textures that tile, each with its name: `cobbles`, `masonry`, `water` and `shingle`.
[[nodiscard]] std::vector<Image> town_textures();

}  // namespace populace::samples
