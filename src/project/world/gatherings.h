#pragma once

#include "project/world/terrain.h"

namespace populace::project {

/// Fills in the crowds of `map`, which has its origin and its buildings. `file` is the world's.
[[nodiscard]] Result<void> place_crowds(const std::filesystem::path& file,
                                        const world::MapPlan& plan, const Roadworks& roads,
                                        const BakedCrowd& cast, Map& map, Warnings& warnings);

}  // namespace populace::project
