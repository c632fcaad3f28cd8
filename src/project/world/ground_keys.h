#pragma once

#include <string>

namespace populace::project {

/// Turns the flags that a message about a heightmap names into the keys of a world's ground.
[[nodiscard]] std::string with_ground_keys(std::string message);

}  // namespace populace::project
