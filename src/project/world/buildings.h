#pragma once

#include "project/world/builder.h"
#include "world/bake/site.h"

// `file` is the world's, and `folder` the built map's.
namespace populace::project {

/// A still copy of each model, and a list of their bounds.
[[nodiscard]] Result<Files> copy_buildings(const std::filesystem::path& file,
                                           std::span<const world::BuildingPlan> plans,
                                           const std::filesystem::path& folder, Executor& executor,
                                           Warnings& warnings);

/// Reads that list.
[[nodiscard]] Result<std::vector<Building>> place_buildings(const std::filesystem::path& file,
                                                            const world::MapPlan& plan,
                                                            const std::filesystem::path& folder,
                                                            const world::Site& site,
                                                            Warnings& warnings);

/// One model of them all, each on a node of its own.
[[nodiscard]] Result<Model> read_buildings(std::span<const Building> buildings,
                                           const std::filesystem::path& folder, Warnings& warnings);

}  // namespace populace::project
