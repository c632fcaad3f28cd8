#pragma once

#include "foliage/field_state.h"
#include "populace/executor.h"
#include "populace/field.h"
#include "world/bake/earthworks.h"

namespace populace::world {

struct Cleared {
    std::optional<foliage::Cell> cell;  ///< If it changed.
    std::vector<FieldPlant> leavers;    ///< They now belong in the cell above or below.
};

/// Whether the roads can matter to it.
[[nodiscard]] bool is_near(const foliage::Cell& cell, const Earthworks& works);

/// `clear_plants` for one cell, which need not be in the field.
[[nodiscard]] Cleared clear_cell(const foliage::FieldData& field, const foliage::Cell& cell,
                                 const Earthworks& works, const foliage::Surface& changed);

/// Removes the plants in the way of roads, and puts those on `changed` ground back on it, unless it
/// has become too steep for them.
[[nodiscard]] Result<void> clear_plants(Field& field, const Earthworks& works,
                                        const foliage::Surface& changed, Executor& executor);

}  // namespace populace::world
