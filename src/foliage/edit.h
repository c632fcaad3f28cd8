#pragma once

#include "foliage/field_state.h"

namespace populace::foliage {

/// Adds some plants and then removes some, or else fails and changes nothing.
[[nodiscard]] Result<void> edit_plants(FieldData& field, std::span<const FieldPlant> added,
                                       std::span<const FieldPlant> removed);

}  // namespace populace::foliage
