#pragma once

#include <map>
#include <string>
#include <string_view>

#include "populace/result.h"

namespace populace::io {

struct ColladaOutline {
    std::map<std::string, std::string, std::less<>> names;  ///< Of each node, by its id.
    std::size_t instanced_nodes = 0;                        ///< Counting every copy.
};

/// Skims the tags for the nodes' names, and refuses what would crash assimp:
/// deep nesting, nodes that instance themselves, and counts that cannot be true.
[[nodiscard]] Result<ColladaOutline> outline_collada(std::string_view file);

/// Works round two faults of assimp 5.2. It cannot read some numbers after a blank, and it takes a
/// skin's missing bind shape as zero: so each skin gets the identity, which its own then replaces.
[[nodiscard]] std::string tidy_collada(std::string_view file);

}  // namespace populace::io
