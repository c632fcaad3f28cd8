#pragma once

#include "io/instanced_scene.h"
#include "populace/field.h"

namespace populace::io {

/// Adds the plants that no footprint hides. `plants` has a still model for each species.
[[nodiscard]] Result<void> add_plants(const Field& field, std::span<const Model> plants,
                                      InstancedScene& scene);

}  // namespace populace::io
