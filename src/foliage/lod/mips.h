#pragma once

#include "populace/plant_mesh.h"

namespace populace::foliage {

/// The nearest texel of the surface's largest image, in linear light.
[[nodiscard]] glm::vec4 texel_at(const PlantSurface& surface, const glm::vec2& uv);

/// Given the largest image, adds up to `count` smaller ones. As many of their texels pass the
/// cutoff as of the first (Castaño 2010), and holes take the colour of what surrounds them.
void add_mips(PlantSurface& surface, std::uint32_t count);

}  // namespace populace::foliage
