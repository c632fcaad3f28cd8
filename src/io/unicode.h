#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "populace/result.h"

namespace populace::io {

struct Transcoded {
    std::string text;     ///< In UTF-8, without a byte-order mark, as far as it could be read.
    bool whole = false;   ///< Every byte was read.
    bool legacy = false;  ///< It has 8-bit characters that are not UTF-8.
};

/// Reads UTF-8, -16 or -32, in either byte order.
[[nodiscard]] Transcoded transcode(std::span<const std::byte> bytes);

/// UTF-8 with line feeds and no byte-order mark, from UTF-8, -16, -32 or else Latin-1.
[[nodiscard]] Result<std::string> decode_text(std::span<const std::byte> bytes);

/// Turns a file that has the byte-order mark of UTF-16 into UTF-8, and leaves any other as it is.
[[nodiscard]] Result<void> narrow_text(std::vector<std::byte>& bytes);

/// The bytes of the UTF-8 character that `text` starts with, or zero if it is ill-formed.
[[nodiscard]] std::size_t character_size(std::string_view text);

/// `name` in UTF-8, with its accents stored as keyboards type them (NFC), so that names that look
/// the same are the same. Bytes that are not UTF-8 are taken as Latin-1.
[[nodiscard]] std::string composed(std::string_view name);

/// Equal for names that Windows or macOS may take for the same file.
[[nodiscard]] std::string folded(std::string_view name);

}  // namespace populace::io
