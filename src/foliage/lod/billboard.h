#pragma once

#include "populace/plant_mesh.h"

namespace populace::foliage {

/// If the plant is a tree, replaces its farthest levels with pictures of it on crossed cards: one
/// from each of six sides, and one from above. They are one more surface, so they need no shader of
/// their own. Call it last.
void add_billboard(PlantMesh& mesh);

}  // namespace populace::foliage
