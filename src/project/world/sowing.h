#pragma once

#include "project/world/builder.h"
#include "project/world/terrain.h"

namespace populace::project {

/// A map's plants on its ground as the files have it, as the field `output`, and their models in
/// `folder`. The field names no ground.
[[nodiscard]] Result<Files> sow(const world::MapPlan& map, const Terrain& terrain,
                                const std::filesystem::path& output,
                                const std::filesystem::path& folder, Executor& executor,
                                Warnings& warnings);

/// The levels of detail and billboards of the species that `sow` left in `folder`.
[[nodiscard]] Result<Files> bake_levels(const std::filesystem::path& folder, Executor& executor,
                                        Warnings& warnings);

}  // namespace populace::project
