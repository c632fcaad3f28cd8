#pragma once

#include <optional>

#include "foliage/cell.h"
#include "world/plan.h"

namespace populace::world {

/// What is left of a cell, unless the strokes touch none of its plants.
[[nodiscard]] std::optional<foliage::Cell> erase_cell(const FieldSetup& setup,
                                                      const foliage::Cell& cell,
                                                      std::span<const Erasure> erasures);

void erase_plants(Field& field, std::span<const Erasure> erasures, Executor& executor,
                  Warnings& warnings);

}  // namespace populace::world
