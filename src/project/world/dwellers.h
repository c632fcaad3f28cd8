#pragma once

#include "io/write_linked.h"
#include "project/swept_model.h"
#include "project/world/terrain.h"

// Puts a map's buildings and people on its ground. `file` is the world's.
namespace populace::project {

struct Village {
    std::vector<Building> buildings;
    SweptModel model{"buildings"};
};

[[nodiscard]] Result<Village> place_buildings(const std::filesystem::path& file,
                                              const world::MapPlan& plan, const world::Site& site,
                                              Executor& executor, Warnings& warnings);

/// Fills in the crowds of `map`, which has its origin and its buildings.
[[nodiscard]] Result<void> place_crowds(const std::filesystem::path& file,
                                        const world::MapPlan& plan, const Roadworks& roads,
                                        const BakedCrowd& cast, Map& map, Warnings& warnings);

}  // namespace populace::project
