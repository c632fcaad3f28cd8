#pragma once

#include <span>

#include "io/gltf/stages.h"

namespace populace::io::gltf {

/// Refuses a scene that would pass the limit on vertices, by its counts alone: nothing is unpacked.
/// Indices that are out of range are left for the stages that read them.
[[nodiscard]] Result<void> check_vertex_count(Document& document,
                                              std::span<const Placement> placements);

}  // namespace populace::io::gltf
