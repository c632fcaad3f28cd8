#pragma once

#include <string>
#include <string_view>

#include "populace/result.h"
#include "populace/space.h"

namespace populace::io {

/// The file with plain line ends and no blanks around its lines, which assimp would misread. Its
/// vertices are relative to `origin`.
[[nodiscard]] Result<std::string> tidy_obj(std::string_view file, glm::dvec3& origin);

}  // namespace populace::io
