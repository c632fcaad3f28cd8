#include "io/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>

#include "core/fail.h"
#include "core/names.h"

namespace populace::io {
namespace {

const utf8proc_uint8_t* units_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_ascii(std::string_view text) {
    // Without an early exit, the loop is vectorised.
    unsigned char bits = 0;
    for (const unsigned char c : text) bits |= c;
    return bits < 0x80U;
}

/// Takes each byte that is no part of a UTF-8 character as Latin-1.
std::string mended(std::string_view text) {
    std::string utf8;
    utf8.reserve(text.size());
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        const auto byte = static_cast<unsigned char>(text[0]);
        if (size == 0) {
            utf8 += {static_cast<char>(0xC0U | byte >> 6U), static_cast<char>(byte & 0xBFU)};
        }
        utf8 += text.substr(0, size);
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return utf8;
}

std::string normalized(std::string_view name, int options) {
    // Sorting a run of accents takes quadratic time. No file's name is this long.
    constexpr std::size_t longest = 512;
    std::string utf8 = mended(name);
    if (name.size() > longest) return utf8;
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(units_of(utf8), std::ssize(utf8), &mapped,
                     static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
    if (size >= 0) utf8.assign(mapped, mapped + size);
    return utf8;
}

void end_lines_with_feeds(std::string& text) {
    std::size_t size = std::min(text.find('\r'), text.size());
    for (std::size_t i = size; i < text.size(); ++i) {
        if (text[i] == '\r' && text[i + 1] == '\n') continue;
        text[size++] = text[i] == '\r' ? '\n' : text[i];
    }
    text.resize(size);
}

}  // namespace

Transcoded transcode(std::span<const std::byte> bytes) {
    const std::string_view plain(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (is_ascii(plain) && plain.find('\0') == plain.npos) return {std::string(plain), true};

    using Decoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
    rapidjson::MemoryStream raw(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> in(raw);
    rapidjson::StringBuffer out;
    bool sound = true;
    while (sound && in.Peek() != 0) sound = Decoder::Transcode(in, out);
    // Devices that are switched off while they write leave zeros after the text.
    const bool ended = std::ranges::all_of(bytes.subspan(raw.Tell()),
                                           [](std::byte b) { return b == std::byte{}; });
    return {std::string(out.GetString(), out.GetSize()), sound && ended,
            !sound && in.GetType() == rapidjson::kUTF8};
}

Result<std::string> decode_text(std::span<const std::byte> bytes) {
    auto [text, whole, legacy] = transcode(bytes);
    if (legacy) {
        const std::string_view latin(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        text = mended(latin.substr(latin.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    }
    if (!(whole || legacy) || text.find('\0') != std::string::npos) {
        return fail("it is not text", "save it as text in UTF-8; for a table, export it as CSV");
    }
    end_lines_with_feeds(text);
    return std::move(text);
}

Result<void> narrow_text(std::vector<std::byte>& bytes) {
    const std::string_view start(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (!start.starts_with("\xFF\xFE") && !start.starts_with("\xFE\xFF")) return {};
    return decode_text(bytes).map([&](const std::string& text) {
        const std::span<const std::byte> narrow = std::as_bytes(std::span(text));
        bytes.assign(narrow.begin(), narrow.end());
    });
}

std::size_t character_size(std::string_view text) {
    utf8proc_int32_t code = 0;
    return std::max<utf8proc_ssize_t>(utf8proc_iterate(units_of(text), std::ssize(text), &code), 0);
}

std::string composed(std::string_view name) {
    return is_ascii(name) ? std::string(name) : normalized(name, 0);
}

std::string folded(std::string_view name) {
    return is_ascii(name) ? lower_case(name) : normalized(name, UTF8PROC_CASEFOLD);
}

}  // namespace populace::io
