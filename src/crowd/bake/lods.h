#pragma once

#include "populace/baked_crowd.h"
#include "populace/executor.h"

namespace populace::baking {

/// Gives each character coarser levels of detail, and appends their indices to the mesh.
void add_lods(BakedCrowd& crowd, Executor& executor);

}  // namespace populace::baking
