#pragma once

#include "populace/render_file.h"
#include "populace/world_files.h"

namespace populace::project {

/// `open_map`, which also checks that `output` is none of the files that the map comes from.
[[nodiscard]] Result<MapScene> open_world(const std::filesystem::path& input,
                                          const std::filesystem::path& output, Executor& executor,
                                          Warnings& warnings, const WorldOptions& options);

/// `render_file` for a world.
[[nodiscard]] Result<RenderFileReport> render_world(const std::filesystem::path& input,
                                                    const std::filesystem::path& output,
                                                    std::uint32_t frames, Executor& executor,
                                                    Warnings& warnings,
                                                    const RenderFileOptions& options);

}  // namespace populace::project
