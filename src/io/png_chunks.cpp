#include "io/png_chunks.h"

#include <algorithm>
#include <string_view>

namespace populace::io {

std::vector<std::byte> png_without_notes(std::span<const std::byte> bytes) {
    constexpr std::size_t signature = 8;
    constexpr std::size_t frame = 12;  // A chunk's length, kind and checksum.
    std::vector<std::byte> kept;
    kept.reserve(bytes.size());
    std::size_t done = 0;
    for (std::size_t at = signature; at + frame <= bytes.size();) {
        std::size_t length = 0;
        for (const std::byte b : bytes.subspan(at, 4)) length = length * 256 + std::size_t(b);
        const std::string_view kind(reinterpret_cast<const char*>(&bytes[at + 4]), 4);
        const std::size_t end = std::min(at + frame + length, bytes.size());
        if (kind == "tEXt" || kind == "zTXt" || kind == "iTXt" || kind == "iCCP") {
            kept.insert(kept.end(), bytes.data() + done, bytes.data() + at);
            done = end;
        }
        at = end;
    }
    kept.insert(kept.end(), bytes.data() + done, bytes.data() + bytes.size());
    return kept;
}

}  // namespace populace::io
