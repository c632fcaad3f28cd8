#include "foliage/lod/mips.h"

#include <algorithm>
#include <array>
#include <functional>

#include <glm/gtc/color_space.hpp>

namespace populace::foliage {
namespace {

/// Linear colour, multiplied by its alpha.
struct Sheet {
    glm::uvec2 size;
    std::vector<glm::vec4> texels;
};

glm::vec3 linear_of(const glm::u8vec4& pixel) {
    static const std::array<float, 256> table = [] {
        std::array<float, 256> values{};
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = glm::convertSRGBToLinear(glm::vec3(static_cast<float>(i) / 255.0F)).x;
        return values;
    }();
    return {table[pixel.r], table[pixel.g], table[pixel.b]};
}

glm::u8vec3 srgb_of(const glm::vec3& color) {
    return glm::convertLinearToSRGB(color) * 255.0F + 0.5F;
}

std::size_t wrapped(float u, Wrap wrap, std::uint32_t side) {
    if (wrap == Wrap::repeat) u = glm::fract(u);
    if (wrap == Wrap::mirror) u = 1.0F - std::abs(2.0F * glm::fract(u / 2) - 1.0F);
    const auto texels = static_cast<float>(side);
    return static_cast<std::size_t>(std::clamp(u * texels, 0.0F, texels - 1));
}

/// The texel of the next smaller sheet that holds this one.
std::size_t parent_of(std::size_t index, glm::uvec2 size) {
    const glm::uvec2 half = glm::max(size / 2U, 1U);
    return index / size.x * half.y / size.y * half.x + index % size.x * half.x / size.x;
}

Sheet halved(const Sheet& sheet) {
    Sheet half{glm::max(sheet.size / 2U, 1U)};
    half.texels.resize(std::size_t{half.size.x} * half.size.y, glm::vec4(0.0F));
    std::vector<float> counts(half.texels.size());
    for (std::size_t i = 0; i < sheet.texels.size(); ++i) {
        const std::size_t parent = parent_of(i, sheet.size);
        half.texels[parent] += sheet.texels[i];
        counts[parent] += 1.0F;
    }
    for (std::size_t i = 0; i < counts.size(); ++i) half.texels[i] /= counts[i];
    return half;
}

/// The alpha that `share` of the sheet exceeds once it is filtered, as a GPU does it.
float threshold_for(const Sheet& sheet, float share) {
    const glm::uvec2 size = sheet.size;
    const glm::uvec2 grid = glm::clamp(4U * size, 32U, 256U);
    const auto alpha = [&](glm::uvec2 at) {
        return sheet.texels[std::size_t{at.y % size.y} * size.x + at.x % size.x].a;
    };
    std::vector<float> values;
    for (std::uint32_t i = 0; i < grid.x * grid.y; ++i) {
        const glm::vec2 point = (glm::vec2(glm::uvec2(i % grid.x, i / grid.x)) + 0.37F) *
                                glm::vec2(size) / glm::vec2(grid);
        const glm::uvec2 at(point);
        const glm::vec2 t = glm::fract(point);
        values.push_back(glm::mix(glm::mix(alpha(at), alpha(at + glm::uvec2(1, 0)), t.x),
                                  glm::mix(alpha(at + glm::uvec2(0, 1)), alpha(at + 1U), t.x),
                                  t.y));
    }
    const auto nth =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<float>(values.size() - 1));
    std::nth_element(values.begin(), nth, values.end(), std::greater());
    return std::clamp(*nth, 0.01F, 0.99F);
}

Image image_of(const Sheet& sheet, float cutoff, float share) {
    Image image{.width = sheet.size.x, .height = sheet.size.y};
    const float threshold = cutoff > 0.0F ? threshold_for(sheet, share) : 0.0F;
    // A straight line through the threshold, as steep as fits, so that filtering cannot move it.
    const float slope =
        cutoff > 0.0F ? std::min(cutoff / threshold, (1.0F - cutoff) / (1.0F - threshold)) : 1.0F;
    for (const glm::vec4& texel : sheet.texels) {
        const float alpha = cutoff + (texel.a - threshold) * slope;
        image.pixels.emplace_back(srgb_of(texel), std::clamp(alpha, 0.0F, 1.0F) * 255.0F + 0.5F);
    }
    return image;
}

}  // namespace

glm::vec4 texel_at(const PlantSurface& surface, const glm::vec2& uv) {
    if (surface.mips.empty()) return glm::vec4(1.0F);
    const Image& image = surface.mips[0];
    const glm::u8vec4 pixel =
        image.pixels[wrapped(uv.y, surface.wrap_v, image.height) * image.width +
                     wrapped(uv.x, surface.wrap_u, image.width)];
    return {linear_of(pixel), static_cast<float>(pixel.a) / 255.0F};
}

void add_mips(PlantSurface& surface, std::uint32_t count) {
    Image& first = surface.mips[0];
    std::vector<Sheet> sheets{{{first.width, first.height}}};
    for (const glm::u8vec4& pixel : first.pixels) {
        const bool hole = static_cast<float>(pixel.a) < 255.0F * surface.alpha_cutoff;
        sheets[0].texels.push_back(hole ? glm::vec4(0.0F) : glm::vec4(linear_of(pixel), 1.0F));
    }
    while (sheets.back().texels.size() > 1) sheets.push_back(halved(sheets.back()));
    const float share = sheets.back().texels[0].a;

    // From the smallest up, colours lose their alpha again and holes take their parent's.
    for (std::size_t s = sheets.size(); s-- > 0;) {
        for (std::size_t i = 0; i < sheets[s].texels.size(); ++i) {
            glm::vec4& texel = sheets[s].texels[i];
            if (texel.a > 0.0F) {
                texel = {glm::vec3(texel) / texel.a, texel.a};
            } else if (s + 1 < sheets.size()) {
                const std::size_t parent = parent_of(i, sheets[s].size);
                texel = {glm::vec3(sheets[s + 1].texels[parent]), 0.0F};
            }
        }
    }
    std::vector<Image> smaller;
    for (std::size_t s = 1; s < sheets.size() && s <= std::max(count, 1U); ++s)
        smaller.push_back(image_of(sheets[s], surface.alpha_cutoff, share));
    for (std::size_t i = 0; i < first.pixels.size() && !smaller.empty(); ++i) {
        if (sheets[0].texels[i].a > 0.0F) continue;
        const glm::u8vec3 around(smaller[0].pixels[parent_of(i, sheets[0].size)]);
        first.pixels[i] = {around, first.pixels[i].a};
    }
    if (count > 0) std::ranges::move(smaller, std::back_inserter(surface.mips));
}

}  // namespace populace::foliage
