#pragma once

#include "populace/field.h"

namespace populace::world {

/// Appends another field's layers, species and plants. Names that are taken get a number.
[[nodiscard]] Result<void> add_field(Field& field, const Field& other);

}  // namespace populace::world
