#pragma once

#include "populace/executor.h"
#include "populace/mesh.h"
#include "world/bake/earthworks.h"

namespace populace::world {

/// Cuts and fills a mesh whose positions are relative to `offset`, and opens it where tunnels pass
/// through. It is first made finer near the roads, without cracks. The triangles that move are
/// added to `changed`, which is left for the caller to index.
[[nodiscard]] Result<void> carve(Mesh& mesh, const glm::dvec3& offset, const Earthworks& works,
                                 foliage::Surface& changed, Executor& executor);

}  // namespace populace::world
