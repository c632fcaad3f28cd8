#include "samples/town/surfaces.h"

#include "samples/canvas.h"
#include "samples/nature/textures.h"
#include "samples/town/town.h"

namespace populace::samples {
namespace town {
namespace {

using nature::Dice;
using nature::noise;
using nature::paint_image;

/// Where a point lies among stones that are laid at random.
struct Stone {
    float edge = 0.0F;   ///< How far it is from the nearest joint, in stones.
    float shade = 0.0F;  ///< From 0 to 1, for each stone.
    glm::vec2 offset{0.0F};
};

Stone stone_at(glm::vec2 uv, int count) {
    const glm::vec2 at = uv * static_cast<float>(count);
    Stone stone;
    float nearest = 9.0F, second = 9.0F;
    for (int i = 0; i < 9; ++i) {
        const glm::ivec2 cell = glm::ivec2(at) + glm::ivec2(i % 3 - 1, i / 3 - 1);
        const glm::ivec2 own = (cell + count) % count;
        Dice dice(own.x * 131 + own.y + 7);
        const glm::vec2 offset =
            at - glm::vec2(cell) - glm::vec2{dice(0.2F, 0.8F), dice(0.2F, 0.8F)};
        const float away = glm::length(offset);
        second = std::min(second, std::max(away, nearest));
        if (away >= nearest) continue;
        nearest = away;
        stone = {0.0F, dice(), offset};
    }
    stone.edge = second - nearest;
    return stone;
}

/// Likewise among blocks in rows, with `offset` from 0 to 1 across each.
Stone block_at(glm::vec2 uv, glm::ivec2 count) {
    const auto row = static_cast<int>(uv.y * static_cast<float>(count.y));
    const float shift = 0.5F * static_cast<float>(row % 2) + Dice(row + 3)(0.0F, 0.25F);
    const glm::vec2 at = uv * glm::vec2(count) + glm::vec2(shift, 0.0F);
    const glm::vec2 within = glm::fract(at);
    const glm::vec2 gap =
        glm::min(within, 1.0F - within) / glm::vec2(count) * static_cast<float>(count.y);
    return {std::min(gap.x, gap.y), Dice(static_cast<int>(at.x) % count.x * 57 + row * 977 + 1)(),
            within};
}

float grain(glm::vec2 uv, int count, std::uint32_t seed) {
    return noise(uv * static_cast<float>(count), seed, {count, count});
}

Image named(const char* name, Image image) {
    image.name = name;
    return image;
}

}  // namespace

Image cobbles_image() {
    return named("cobbles", paint_image(512, 512, [](glm::vec2 uv) {
                     const Stone stone = stone_at(uv, 14);
                     const Color face = glm::mix(rgb(0xA5957C), rgb(0xC9BBA0), stone.shade) *
                                        (1.0F - 0.16F * glm::dot(stone.offset, stone.offset) +
                                         0.04F * grain(uv, 64, 1));
                     const Color joint = glm::mix(rgb(0x7A6C52), rgb(0x6F7A44),
                                                  glm::smoothstep(0.0F, 0.4F, grain(uv, 5, 2)));
                     return glm::vec4(
                         glm::mix(joint, face, glm::smoothstep(0.04F, 0.16F, stone.edge)), 1.0F);
                 }));
}

Image masonry_image() {
    return named("masonry", paint_image(512, 512, [](glm::vec2 uv) {
                     const Stone block = block_at(uv, {5, 10});
                     const Color face = glm::mix(rgb(0x9A9286), rgb(0xC2B8A4), block.shade) *
                                        (1.03F - 0.08F * block.offset.y + 0.05F * grain(uv, 24, 3) +
                                         0.03F * grain(uv, 80, 4));
                     const float edge = block.edge + 0.02F * grain(uv, 40, 5);
                     return glm::vec4(
                         glm::mix(rgb(0x6E675C), face, glm::smoothstep(0.02F, 0.07F, edge)), 1.0F);
                 }));
}

Image water_image() {
    return named(
        "water", paint_image(512, 512, [](glm::vec2 uv) {
            const glm::vec2 bent = uv + 0.03F * glm::vec2(grain(uv, 6, 6), grain(uv, 6, 7));
            const float ripple =
                noise(bent * glm::vec2(36, 10) + 8.0F, 8, {36, 10}) + 0.4F * grain(uv, 3, 9);
            const Color deep =
                glm::mix(rgb(0x2F74A0), rgb(0x4496B4),
                         glm::smoothstep(-0.5F, 0.5F, grain(uv, 2, 10) + 0.5F * ripple));
            return glm::vec4(
                glm::mix(deep, rgb(0xB4DCE8), 0.6F * glm::smoothstep(0.42F, 0.6F, ripple)), 1.0F);
        }));
}

Image shingle_image() {
    return named("shingle", paint_image(512, 512, [](glm::vec2 uv) {
                     const Stone pebble = stone_at(uv, 56);
                     const Color face = glm::mix(rgb(0x8E8A7C), rgb(0xC6BCA0), pebble.shade);
                     const float shown = glm::smoothstep(0.08F, 0.3F, pebble.edge);
                     return glm::vec4(
                         glm::mix(rgb(0x968660), face, shown) * (1.0F + 0.1F * grain(uv, 8, 11)),
                         1.0F);
                 }));
}

Image roof_image() {
    return paint_image(256, 256, [](glm::vec2 uv) {
        const Stone tile = block_at(uv, {12, 10});
        const float lap = glm::smoothstep(0.0F, 0.3F, tile.offset.y);
        const float side =
            glm::smoothstep(0.0F, 0.1F, std::min(tile.offset.x, 1.0F - tile.offset.x));
        const float light =
            (0.8F + 0.2F * tile.shade) * (0.62F + 0.38F * lap) * (0.8F + 0.2F * side);
        return glm::vec4(glm::vec3(light + 0.05F * grain(uv, 4, 12)), 1.0F);
    });
}

Image plaster_image() {
    return paint_image(128, 128, [](glm::vec2 uv) {
        return glm::vec4(glm::vec3(0.95F + 0.04F * grain(uv, 5, 13) + 0.02F * grain(uv, 20, 14)),
                         1.0F);
    });
}

}  // namespace town

std::vector<Image> town_textures() {
    return {town::cobbles_image(), town::masonry_image(), town::water_image(),
            town::shingle_image()};
}

}  // namespace populace::samples
