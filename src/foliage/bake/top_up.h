#pragma once

#include "foliage/bake/dab.h"
#include "foliage/field_state.h"
#include "populace/planting.h"

namespace populace::foliage {

/// The plants that bring one layer up to the brush's density, within a dab.
[[nodiscard]] Result<std::vector<FieldPlant>> top_up(const FieldData& field, std::uint32_t layer,
                                                     const GroundData& ground, const Brush& brush,
                                                     const Dab& dab);

}  // namespace populace::foliage
