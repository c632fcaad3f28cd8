#pragma once

#include "populace/result.h"
#include "populace/section.h"

namespace populace {

/// A section with fewer points and one material, within `tolerance` metres, and with caps.
[[nodiscard]] Result<Section> coarsen(const Section& section, float tolerance);

}  // namespace populace
