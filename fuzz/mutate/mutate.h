#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace populace::fuzz {

using Change = std::function<void(std::string& bytes)>;

/// Makes one change that depends only on the input and the seed. Lengths and checksums are then
/// usually put right, so that the result gets past them. `blind`, if given, makes some changes.
[[nodiscard]] std::string mutate(std::string input, std::uint32_t seed, const Change& blind = {});

}  // namespace populace::fuzz
