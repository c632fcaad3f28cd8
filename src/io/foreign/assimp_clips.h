#pragma once

#include <span>
#include <vector>

#include <assimp/scene.h>

#include "populace/model.h"

namespace populace::io {

/// The animations that move any of `nodes`, each starting at zero.
[[nodiscard]] std::vector<Clip> assimp_clips(const aiScene& scene, std::span<const Node> nodes);

}  // namespace populace::io
