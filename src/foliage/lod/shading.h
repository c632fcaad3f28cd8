#pragma once

#include "foliage/lod/pieces.h"

namespace populace::foliage {

/// Takes vertex colours that are a ramp up from the roots, in grey or in red alone, for wind
/// weights, and otherwise goes by height. `painted` holds each vertex's colour, which ends up in
/// `PlantVertex::color` as far as it is one.
void set_wind_and_color(std::span<const glm::vec3> painted, PlantMesh& mesh);

/// Works out how the plant shades itself, and how it looks from far away.
void set_shading(std::span<const Piece> pieces, PlantMesh& mesh);

}  // namespace populace::foliage
