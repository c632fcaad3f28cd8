#include "io/png_file.h"

#include <algorithm>
#include <string_view>

#include "core/limits.h"
#include "io/damaged_image.h"

namespace populace::io {
namespace {

/// The file less its text and colour profile, which spng would unpack whatever their size.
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

}  // namespace

Result<PngFile> PngFile::open(std::span<const std::byte> bytes) {
    PngFile file;
    file.bytes_ = png_without_notes(bytes);
    int error = spng_set_png_buffer(file.png_.get(), file.bytes_.data(), file.bytes_.size());
    if (error == 0) error = spng_get_ihdr(file.png_.get(), &file.header_);
    if (error != 0) return damaged_image("PNG", spng_strerror(error));
    return file;
}

Result<void> PngFile::check_length() const {
    const std::size_t least = std::size_t{header_.width} * header_.height * header_.bit_depth / 8;
    if (least <= bytes_.size() * limits::deflate_ratio) return {};
    return damaged_image("PNG", "too few bytes for its size");
}

Result<void> PngFile::unpack(std::span<std::byte> out, spng_format format) {
    const int error =
        spng_decode_image(png_.get(), out.data(), out.size(), format, SPNG_DECODE_TRNS);
    if (error != 0) return damaged_image("PNG", spng_strerror(error));
    return {};
}

}  // namespace populace::io
