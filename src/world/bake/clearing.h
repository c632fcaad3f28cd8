#pragma once

#include "populace/executor.h"
#include "populace/field.h"
#include "world/bake/earthworks.h"

namespace populace::world {

/// Removes the plants in the way of roads, and puts those on `changed` ground back on it, unless it
/// has become too steep for them.
[[nodiscard]] Result<void> clear_plants(Field& field, const Earthworks& works,
                                        const foliage::Surface& changed, Executor& executor);

/// Appends another field's layers, species and plants. Names that are taken get a number.
[[nodiscard]] Result<void> add_field(Field& field, const Field& other);

}  // namespace populace::world
