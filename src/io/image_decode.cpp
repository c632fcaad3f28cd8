#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "core/fail.h"
#include "core/limits.h"
#include "io/damaged_image.h"
#include "io/image_codec.h"
#include "io/png_file.h"

namespace populace::io {
namespace {

using Encoded = std::span<const std::byte>;
using namespace std::string_view_literals;

constexpr std::size_t tga_header = 18;

const std::uint8_t* raw(Encoded bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

bool has_text(Encoded bytes, std::size_t at, std::string_view text) {
    return bytes.size() >= at + text.size() &&
           std::equal(text.begin(), text.end(), reinterpret_cast<const char*>(bytes.data()) + at);
}

/// A little-endian number, whose bytes past the end are zero.
std::size_t number_at(Encoded bytes, std::size_t at, std::size_t width) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < width && at + i < bytes.size(); ++i) {
        value |= std::to_integer<std::size_t>(bytes[at + i]) << (8 * i);
    }
    return value;
}

bool looks_like_tga(Encoded bytes) {
    const std::size_t kind = number_at(bytes, 2, 1) & ~std::size_t{8};  // 8 is run-length coding.
    const std::size_t bits = number_at(bytes, 16, 1);
    return bytes.size() > tga_header && number_at(bytes, 1, 1) <= 1 && kind >= 1 && kind <= 3 &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

Result<void> check_sides(std::size_t width, std::size_t height) {
    if (width == 0 || height == 0) return fail("the image has no pixels", "save it again");
    if (std::max(width, height) <= limits::image_side) return {};
    return fail(fmt::format("the image is {} by {} pixels; the limit is {} a side", width, height,
                            limits::image_side),
                "scale it down");
}

Image blank(std::uint32_t width, std::uint32_t height) {
    return {.width = width,
            .height = height,
            .pixels = std::vector<glm::u8vec4>(std::size_t{width} * height)};
}

Result<Image> decode_png(Encoded bytes) {
    Result<PngFile> png = PngFile::open(bytes);
    POPULACE_TRY(png);
    const spng_ihdr& header = png->header();
    POPULACE_TRY(check_sides(header.width, header.height));
    return png->pixels<glm::u8vec4>().map([&](std::vector<glm::u8vec4>&& pixels) {
        return Image{.width = header.width, .height = header.height, .pixels = std::move(pixels)};
    });
}

Result<Image> decode_webp(Encoded bytes) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(raw(bytes), bytes.size(), &features) != VP8_STATUS_OK) {
        return damaged_image("WebP", "bad header");
    }
    if (features.has_animation != 0) {
        return fail("the WebP image is an animation", "save one frame of it as a still image");
    }
    POPULACE_TRY(check_sides(features.width, features.height));
    if (number_at(bytes, 4, 4) > bytes.size()) return damaged_image("WebP", "its end is missing");
    Image image = blank(features.width, features.height);
    if (WebPDecodeRGBAInto(raw(bytes), bytes.size(),
                           reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                           image.pixels.size() * 4, features.width * 4) == nullptr) {
        return damaged_image("WebP", "bad pixel data");
    }
    return image;
}

bool tga_is_whole(Encoded bytes, std::size_t pixels) {
    const std::size_t palette =
        number_at(bytes, 1, 1) * number_at(bytes, 5, 2) * ((number_at(bytes, 7, 1) + 7) / 8);
    const std::size_t pixel_bytes = (number_at(bytes, 16, 1) + 7) / 8;
    std::size_t at = tga_header + number_at(bytes, 0, 1) + palette;
    if (number_at(bytes, 2, 1) < 8) return at + pixels * pixel_bytes <= bytes.size();
    std::size_t done = 0;
    while (done < pixels && at < bytes.size()) {
        const std::size_t packet = number_at(bytes, at, 1);
        const std::size_t count = packet % 128 + 1;
        at += 1 + (packet >= 128 ? 1 : count) * pixel_bytes;
        done += count;
    }
    return done >= pixels && at <= bytes.size();
}

/// stb makes up the pixels that a short file lacks, so the length is checked beforehand.
bool can_hold(Encoded bytes, ImageFormat format, std::size_t width, std::size_t height) {
    if (format == ImageFormat::tga) return tga_is_whole(bytes, width * height);
    if (format == ImageFormat::bmp) {
        const bool old_header = number_at(bytes, 14, 4) == 12;
        const std::size_t bits = number_at(bytes, old_header ? 24 : 28, 2);
        return number_at(bytes, 10, 4) + width * bits / 8 * height <= bytes.size();
    }
    // A JPEG spends at least a bit on each block of 64 pixels.
    return width * height / 64 <= bytes.size() * 8;
}

Result<Image> decode_with_stb(Encoded bytes, ImageFormat format, const char* label) {
    const int size = static_cast<int>(std::min(bytes.size(), limits::file_bytes - 1));
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(raw(bytes), size, &width, &height, nullptr) == 0) {
        return damaged_image(label, "bad or unsupported header");
    }
    // A BMP with its top row first has a negative height.
    const auto rows = static_cast<std::size_t>(std::abs(std::int64_t{height}));
    POPULACE_TRY(check_sides(static_cast<std::uint32_t>(width), rows));
    if (!can_hold(bytes, format, width, rows))
        return damaged_image(label, "too few bytes for its size");

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(raw(bytes), size, &width, &height, nullptr, 4), stbi_image_free);
    if (!pixels) return damaged_image(label, stbi_failure_reason());
    const auto* first = reinterpret_cast<const glm::u8vec4*>(pixels.get());
    Image image{.width = static_cast<std::uint32_t>(width),
                .height = static_cast<std::uint32_t>(height)};
    image.pixels.assign(first, first + std::size_t{image.width} * image.height);
    return image;
}

}  // namespace

ImageFormat sniff_image(Encoded bytes) {
    if (has_text(bytes, 0, "\x89PNG\r\n\x1A\n"sv)) return ImageFormat::png;
    if (has_text(bytes, 0, "\xFF\xD8\xFF"sv)) return ImageFormat::jpeg;
    if (has_text(bytes, 0, "RIFF") && has_text(bytes, 8, "WEBP")) return ImageFormat::webp;
    if (has_text(bytes, 0, "BM")) return ImageFormat::bmp;
    return looks_like_tga(bytes) ? ImageFormat::tga : ImageFormat::unknown;
}

Result<Image> decode_pixels(Encoded bytes) {
    try {
        switch (const ImageFormat format = sniff_image(bytes)) {
            case ImageFormat::png:
                return decode_png(bytes);
            case ImageFormat::webp:
                return decode_webp(bytes);
            case ImageFormat::jpeg:
                return decode_with_stb(bytes, format, "JPEG");
            case ImageFormat::bmp:
                return decode_with_stb(bytes, format, "BMP");
            case ImageFormat::tga:
                return decode_with_stb(bytes, format, "TGA");
            case ImageFormat::unknown:
                break;
        }
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory for the image", "scale it down");
    }
    return fail("the image is not a PNG, JPEG, WebP, TGA or BMP", "convert it to PNG");
}

Result<void> check_pixels(const Image& image) {
    if (image.pixels.empty() || image.pixels.size() != std::size_t{image.width} * image.height) {
        return fail(fmt::format("image '{}' has {} pixels, but is {} by {}", image.name,
                                image.pixels.size(), image.width, image.height),
                    "decode it first, or give it all its pixels");
    }
    return check_sides(image.width, image.height);
}

}  // namespace populace::io
