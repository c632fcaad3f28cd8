#pragma once

#include "project/edit/land.h"

namespace populace::edit {

/// Cuts a copy of the terrain, and sweeps the roads. Tiles of `old` that come out the same are
/// kept.
[[nodiscard]] Result<Works> make_works(const std::filesystem::path& file,
                                       std::shared_ptr<const WorldText> world, std::uint32_t map,
                                       const project::Terrain& terrain, const Works* old,
                                       Executor& executor, Warnings& warnings);

/// A road as its points now lie, with the section and materials that it last had. It is quick
/// enough for each frame of a drag.
struct RoadSketch {
    world::Course course;
    render::Still surface;
};

[[nodiscard]] Result<RoadSketch> sketch_road(const world::RoadPlan& road, const RoadLook& look,
                                             const Works& works);

}  // namespace populace::edit
