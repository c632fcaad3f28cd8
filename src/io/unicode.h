#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace populace::io {

struct Transcoded {
    std::string text;     ///< In UTF-8, without a byte-order mark, as far as it could be read.
    bool whole = false;   ///< Every byte was read.
    bool legacy = false;  ///< It has 8-bit characters that are not UTF-8.
};

/// Reads UTF-8, -16 or -32, in either byte order.
[[nodiscard]] Transcoded transcode(std::span<const std::byte> bytes);

}  // namespace populace::io
