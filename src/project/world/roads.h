#pragma once

#include "io/write_linked.h"
#include "project/world/whereabouts.h"
#include "world/bake/course.h"

namespace populace::project {

/// A course for each line of each road, with the sections of its spans.
[[nodiscard]] Result<std::vector<world::Course>> plot_roads(const std::filesystem::path& file,
                                                            std::span<const world::RoadPlan> roads,
                                                            const foliage::Surface& ground,
                                                            Warnings& warnings);

/// The model of the roads, with their bridges, tunnels and props.
[[nodiscard]] Result<io::PlannedFile> sweep_roads(const std::filesystem::path& file,
                                                  std::span<const world::Course> courses,
                                                  const foliage::Surface& ground,
                                                  const std::filesystem::path& output,
                                                  Executor& executor, Warnings& warnings);

}  // namespace populace::project
