#pragma once

#include "io/foreign/scene.h"

namespace populace::io {

/// Adds the materials that the model's meshes use, with their images, and changes each mesh's
/// material index from assimp's to the model's.
void add_materials(const Import& scene, Model& model, Warnings& warnings);

}  // namespace populace::io
