#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace populace {

/// Up to `most` of `names`, the one most like `wanted` first.
[[nodiscard]] std::vector<std::string> nearest_names(std::string_view wanted,
                                                     std::span<const std::string> names,
                                                     std::size_t most = 4);

}  // namespace populace
