#pragma once

#include <span>

#include "foliage/extent.h"
#include "populace/planting.h"

namespace populace::foliage {

/// Refuses dabs at `centres` that would together paint more plants inside `bounds` than a field may
/// hold. It is an estimate, which takes the ground round a dab to be like that at its centre.
[[nodiscard]] Result<void> check_stroke_size(const FieldSetup& setup, const Brush& brush,
                                             std::span<const GroundPoint> centres,
                                             const Extent& bounds);

}  // namespace populace::foliage
