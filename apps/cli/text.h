#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "populace/baked_crowd.h"

namespace populace::cli {

/// `1 clip`, `7,024 vertices`. The plural defaults to the noun and an `s`.
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun,
                                  std::string_view plural = {});

/// `812 bytes`, `1.3 MB`.
[[nodiscard]] std::string size_text(std::size_t bytes);

/// `0.0123`, `1.83`, `31540`.
[[nodiscard]] std::string rounded(double number);

/// Replaces control characters but the newline, so that a name in a file cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

[[nodiscard]] const char* encoding_name(Encoding encoding);

/// The decimal that a float stands for, so that JSON shows 0.1 rather than 0.10000000149.
[[nodiscard]] double decimal(float value);

}  // namespace populace::cli
