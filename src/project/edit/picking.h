#pragma once

#include "project/edit/land.h"

// Finds points on ground that roads have cut.
namespace populace::edit {

/// The first point along the ray on the ground as it is cut.
[[nodiscard]] std::optional<GroundPoint> pick_ground(const Works& works, const glm::dvec3& origin,
                                                     const glm::dvec3& direction);

/// On the ground as its file has it: the nearest point if there is one within a metre, or else the
/// one straight above or below.
[[nodiscard]] std::optional<GroundPoint> source_point(const Works& works, const glm::dvec3& point);

}  // namespace populace::edit
