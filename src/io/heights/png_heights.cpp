#include <spng.h>

#include <algorithm>
#include <limits>
#include <memory>

#include <glm/ext/vector_uint4_sized.hpp>

#include "core/fail.h"
#include "io/heights/height_grid.h"
#include "io/png_chunks.h"

namespace populace::io {
namespace {

/// What 8 bits are multiplied by to fill 16.
constexpr unsigned widened = 257;

struct DeepPixels {
    spng_ihdr header{};
    std::vector<glm::u16vec4> pixels;
};

tl::unexpected<Error> damaged_png(const char* detail) {
    return fail(fmt::format("the PNG image is damaged or cut short ({})", detail),
                "save or download it again");
}

Result<DeepPixels> decode_deep_pixels(std::span<const std::byte> file) {
    const std::vector<std::byte> bytes = png_without_notes(file);
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
    DeepPixels image;
    int error = spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
    if (error == 0) error = spng_get_ihdr(png.get(), &image.header);
    if (error != 0) return damaged_png(spng_strerror(error));
    POPULACE_TRY(check_grid_size(image.header.width, image.header.height));

    constexpr std::size_t best_deflate_ratio = 1032;
    const std::size_t count = std::size_t{image.header.width} * image.header.height;
    if (count * image.header.bit_depth / 8 > bytes.size() * best_deflate_ratio) {
        return damaged_png("too few bytes for its size");
    }
    image.pixels.resize(count);
    error = spng_decode_image(png.get(), image.pixels.data(), count * sizeof(glm::u16vec4),
                              SPNG_FMT_RGBA16, SPNG_DECODE_TRNS);
    if (error != 0) return damaged_png(spng_strerror(error));
    return image;
}

Result<void> check_colors(const DeepPixels& image, bool terrain_rgb, HeightWording words) {
    const auto colored = std::find_if(image.pixels.begin(), image.pixels.end(), [](glm::u16vec4 p) {
        return p.a != 0 && (p.r != p.g || p.g != p.b);
    });
    if (terrain_rgb && colored == image.pixels.end()) {
        return fail("the image is grey, so it is not Terrain-RGB",
                    "leave out " + words.name("encoding"));
    }
    if (terrain_rgb || colored == image.pixels.end()) return {};
    const auto at = colored - image.pixels.begin();
    return fail(fmt::format("it is a colour image (first at column {}, row {}), so how it encodes "
                            "heights is unknown",
                            at % image.header.width, at / image.header.width),
                fmt::format("for Terrain-RGB, give {}; otherwise give a grey heightmap, or a model",
                            words.encoding("terrain-rgb")));
}

float terrain_rgb_metres(glm::u16vec4 pixel) {
    const glm::uvec3 rgb = (glm::uvec3(pixel) + widened / 2) / widened;
    return static_cast<float>(-10000.0 + (65536 * rgb.r + 256 * rgb.g + rgb.b) / 10.0);
}

}  // namespace

Result<HeightGrid> decode_png_heights(std::span<const std::byte> bytes, HeightEncoding encoding,
                                      HeightWording words) {
    const Result<DeepPixels> image = decode_deep_pixels(bytes);
    POPULACE_TRY(image);
    const bool terrain_rgb = encoding == HeightEncoding::terrain_rgb;
    POPULACE_TRY(check_colors(*image, terrain_rgb, words));

    const bool deep = image->header.bit_depth == 16;
    HeightGrid grid{image->header.width, image->header.height,
                    deep ? SampleKind::word : SampleKind::byte};
    if (terrain_rgb) grid.kind = SampleKind::metres;
    grid.values.reserve(image->pixels.size());
    for (const glm::u16vec4 pixel : image->pixels) {
        const unsigned grey = deep ? pixel.r : pixel.r / widened;
        const float value = terrain_rgb ? terrain_rgb_metres(pixel) : static_cast<float>(grey);
        grid.values.push_back(pixel.a == 0 ? std::numeric_limits<float>::quiet_NaN() : value);
    }
    return grid;
}

}  // namespace populace::io
