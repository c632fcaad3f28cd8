#pragma once

#include "io/write_linked.h"
#include "project/world/whereabouts.h"
#include "world/bake/site.h"

namespace populace::project {

/// Appends a course for each line of the road, with the sections of its spans.
[[nodiscard]] Result<void> plot_road(const std::filesystem::path& file, const world::RoadPlan& road,
                                     const foliage::Surface& ground,
                                     std::vector<world::Course>& courses, Warnings& warnings);

/// Tells of the worst place at which the ground could not be made to meet it.
void warn_of_misfit(const std::filesystem::path& file, const world::Course& course,
                    const world::Site& site, Warnings& warnings);

/// The model of the roads, with their bridges, tunnels and props.
[[nodiscard]] Result<io::PlannedFile> sweep_roads(const std::filesystem::path& file,
                                                  std::span<const world::Course> courses,
                                                  const world::Site& site,
                                                  const std::filesystem::path& output,
                                                  Executor& executor, Warnings& warnings);

/// The same for just those that are `chosen`, in memory. Its first materials are those of the first
/// one's section, and the nodes of the roads themselves have their names.
[[nodiscard]] Result<Model> model_roads(const std::filesystem::path& file,
                                        std::span<const world::Course> chosen,
                                        std::span<const world::Course> courses,
                                        const world::Site& site, Executor& executor,
                                        Warnings& warnings);

}  // namespace populace::project
