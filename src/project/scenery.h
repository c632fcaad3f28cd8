#pragma once

#include "populace/render_file.h"
#include "project/stage.h"

namespace populace::project {

/// Moves a model that stands far from its origin back to it, and returns by how much.
glm::dvec3 bring_home(Model& model);

/// One still model at its true size, lying on the lawn with its length across the picture.
/// `home` is what `bring_home` returned.
[[nodiscard]] Result<Stage> set_scenery(const BakedCrowd& baked, const StageOptions& options,
                                        const glm::dvec3& home, float aspect);

}  // namespace populace::project
