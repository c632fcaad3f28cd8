#include <algorithm>
#include <limits>

#include <glm/ext/vector_uint4_sized.hpp>

#include "core/fail.h"
#include "io/heights/height_grid.h"
#include "io/png_file.h"

namespace populace::io {
namespace {

/// What 8 bits are multiplied by to fill 16.
constexpr unsigned widened = 257;

struct DeepPixels {
    spng_ihdr header{};
    std::vector<glm::u16vec4> pixels;
};

Result<DeepPixels> decode_deep_pixels(std::span<const std::byte> bytes) {
    Result<PngFile> png = PngFile::open(bytes);
    POPULACE_TRY(png);
    POPULACE_TRY(check_grid_size(png->header().width, png->header().height));
    return png->pixels<glm::u16vec4>().map([&](std::vector<glm::u16vec4>&& pixels) {
        return DeepPixels{png->header(), std::move(pixels)};
    });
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
