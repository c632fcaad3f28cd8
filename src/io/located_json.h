#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "populace/result.h"

namespace populace::io {

/// A JSON value that knows where it was written.
struct LocatedJson {
    enum class Kind { null, boolean, number, text, list, object };

    Kind kind = Kind::null;
    std::uint32_t line = 0;          ///< From 1. For a member of an object, that of its key.
    std::string key;                 ///< For an item of a list, the list's.
    std::string text;                ///< A number or boolean as it was spelt.
    std::vector<LocatedJson> items;  ///< Or members, in the file's order.

    // Offsets into what `tidy_json` gives.
    std::uint32_t start = 0;  ///< Of its key, or else like `begin`.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    /// The member with that key, or null.
    [[nodiscard]] const LocatedJson* find(std::string_view wanted) const;
};

/// The text in UTF-8, with line feeds, and with backslashes that begin no escape doubled.
[[nodiscard]] Result<std::string> tidy_json(std::span<const std::byte> bytes);

/// The first offset from `at` on that is neither white space nor in a comment.
[[nodiscard]] std::size_t skip_json_blanks(std::string_view text, std::size_t at);

/// Parses JSON as people write it: in UTF-8, -16 or -32, with any line ends, with comments and
/// trailing commas, and with backslashes that begin no escape. Refuses a repeated key.
[[nodiscard]] Result<LocatedJson> parse_located_json(std::span<const std::byte> bytes);

}  // namespace populace::io
