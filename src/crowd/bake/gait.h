#pragma once

#include "populace/baked_crowd.h"
#include "populace/executor.h"

namespace populace::baking {

/// Sets `travel` and `root_motion` in every clip.
void measure_gaits(BakedCrowd& crowd, Executor& executor);

}  // namespace populace::baking
