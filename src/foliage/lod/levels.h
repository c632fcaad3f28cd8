#pragma once

#include "foliage/lod/pieces.h"

namespace populace::foliage {

/// Fills the mesh's indices and levels, once its pruning is planned.
void build_levels(std::span<const Piece> pieces, PlantMesh& mesh);

}  // namespace populace::foliage
