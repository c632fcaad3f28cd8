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

/// The first point along the ray on the ground as it is cut.
[[nodiscard]] std::optional<GroundPoint> pick_ground(const Works& works, const glm::dvec3& origin,
                                                     const glm::dvec3& direction);

/// On the ground as its file has it: the nearest point if there is one within a metre, or else the
/// one straight above or below.
[[nodiscard]] std::optional<GroundPoint> source_point(const Works& works, const glm::dvec3& point);

}  // namespace populace::edit
