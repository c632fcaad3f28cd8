#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace populace::io::surveys {

/// Without the blanks and invisible marks at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The start of `text`, short enough to quote in a message.
[[nodiscard]] std::string excerpt(std::string_view text);

/// All of `text` as a number with a decimal point. It may be infinite or NaN.
[[nodiscard]] std::optional<double> plain_number(std::string_view text);

/// A number as a spreadsheet in some language shows it.
struct LocalNumber {
    double value = 0.0;
    char decimal_mark = 0;  ///< What the spelling shows it to be, or 0.
    char doubtful = 0;      ///< The mark in `1,234` or `1.234`, which `value` takes as decimal.
    bool grouped = false;   ///< Whether commas or points are certain to group its thousands.
};

[[nodiscard]] std::optional<LocalNumber> local_number(std::string_view text);

}  // namespace populace::io::surveys
