#pragma once

#include "populace/baked_crowd.h"

namespace populace {

/// Checks an index among a character's `count` clips, parts or sockets, as `kind` says.
[[nodiscard]] Result<void> check_index(const Character& who, const char* kind, std::size_t index,
                                       std::size_t count);

/// Checks that the crowd has that character, and that the character has that clip.
[[nodiscard]] Result<void> check_clip(const BakedCrowd& crowd, std::uint32_t character,
                                      std::uint32_t clip);

}  // namespace populace
