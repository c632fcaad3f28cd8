#pragma once

#include "populace/field_setup.h"
#include "populace/model.h"

namespace populace {

/// What one instance of a species draws: `Species::clump` copies of a model that `freeze` gave,
/// turned and spread over a disc, in as many meshes as one copy has.
[[nodiscard]] Model make_clump(Model plant, const Species& species);

}  // namespace populace
