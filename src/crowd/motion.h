#pragma once

#include "crowd/roster.h"

namespace populace {

/// Moves these members' clips and fades on, and walks those that are on lanes.
void advance_members(std::span<Living> members, Roster& roster, const LaneSet& lanes,
                     float seconds);

}  // namespace populace
