#pragma once

#include "populace/model_files.h"
#include "project/world/terrain.h"

namespace populace::project {

[[nodiscard]] BakeFilesOptions bake_options_of(const world::CastPlan& cast);

/// Fills in the crowds of `map`, which has its origin and its buildings. `file` is the world's, and
/// `plans` are those from which the roads were built.
[[nodiscard]] Result<void> place_crowds(const std::filesystem::path& file,
                                        std::span<const world::CrowdPlan> crowds,
                                        std::span<const world::RoadPlan> plans,
                                        const Roadworks& roads, const BakedCrowd& cast, Map& map,
                                        Warnings& warnings);

}  // namespace populace::project
