#pragma once

#include "world/bake/course.h"

namespace populace::world {

/// Lanes on the road's deck, relative to `origin`. People keep to the right, and turn round at the
/// ends, in loops that lie one within another and so never cross.
[[nodiscard]] Result<std::vector<Lane>> lanes_on(const Course& course, const CrowdPlan& plan,
                                                 double lane_width, const glm::dvec3& origin);

}  // namespace populace::world
