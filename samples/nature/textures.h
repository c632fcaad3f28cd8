#pragma once

#include <cstdint>

#include "populace/image.h"
#include "samples/nature/chance.h"

namespace populace::samples::nature {

/// From the sRGB colour and alpha at each texel's UV.
template <class Paint>
Image paint_image(int width, int height, Paint color_at) {
    Image image{.width = static_cast<std::uint32_t>(width),
                .height = static_cast<std::uint32_t>(height)};
    image.pixels.reserve(std::size_t{image.width} * image.height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const glm::vec4 color = color_at(glm::vec2(share(x, width), share(y, height)));
            image.pixels.emplace_back(glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
        }
    }
    return image;
}

/// A round spray of leaves. Lengths are shares of the image's side, and colours are sRGB.
struct Spray {
    int leaves = 60;
    float length = 0.17F;
    float width = 0.1F;
    float lobing = 0.0F;  ///< From 0, a smooth edge, to about 0.3, an oak's.
    float droop = 0.0F;   ///< How much the leaves hang rather than point outward.
    std::uint32_t deep = 0;
    std::uint32_t bright = 0;

    int blossoms = 0;
    float blossom_radius = 0.05F;
    std::uint32_t petal = 0;
    std::uint32_t throat = 0;
};

Image spray_image(const Spray& spray);

/// A spruce's bough from above, with its base at the top.
Image bough_image();

/// These two tile.
Image furrowed_bark(std::uint32_t furrow, std::uint32_t ridge);
Image birch_bark();

}  // namespace populace::samples::nature
