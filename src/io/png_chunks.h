#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace populace::io {

/// A PNG file less its text and colour profile, which spng would unpack whatever their size.
[[nodiscard]] std::vector<std::byte> png_without_notes(std::span<const std::byte> bytes);

}  // namespace populace::io
