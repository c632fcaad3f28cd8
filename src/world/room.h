#pragma once

#include "populace/map.h"

namespace populace {

/// How much ground the largest in a gathering take up, across and from front to back. It fails
/// where `populate` would.
[[nodiscard]] Result<glm::vec2> room_for(const Gathering& gathering, const BakedCrowd& cast);

}  // namespace populace
