#pragma once

#include "foliage/cell_store.h"

namespace populace::foliage {

/// `Field::cull`. `thinning` has an item for each species, at full detail and density.
void cull(const CellStore& store, std::span<const Thinning> thinning, const FieldView& view,
          std::vector<PlantRange>& out);

}  // namespace populace::foliage
