#pragma once

#include "io/instanced_scene.h"
#include "populace/crowd.h"

namespace populace::project {

/// Adds the members of a crowd, whose places start from `origin`. Each holds the nearest of a few
/// poses of its clip, so that they can share meshes.
[[nodiscard]] Result<void> add_statues(Crowd& crowd, std::span<const MemberId> members,
                                       const glm::dvec3& origin, io::InstancedScene& scene,
                                       Executor& executor);

}  // namespace populace::project
