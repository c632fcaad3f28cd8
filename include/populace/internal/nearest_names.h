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

/// Whether `name` is so like `wanted` that one is probably a slip for the other.
[[nodiscard]] bool is_likely_slip(std::string_view wanted, std::string_view name);

}  // namespace populace
