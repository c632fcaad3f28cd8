#include "samples/nature/textures.h"

#include <algorithm>
#include <vector>

#include "samples/canvas.h"
#include "samples/nature/chance.h"

namespace populace::samples::nature {
namespace {

constexpr int cutout_side = 256;

struct Leaf {
    glm::vec2 stalk;
    glm::vec2 tip;
    float width;
    Color stalk_color;
    Color tip_color;
    float lobing = 0.0F;
    float fullness = 0.75F;  ///< Lower is blunter.
};

/// Leaves laid one over another, on a clear ground that has their colour so that it cannot fringe.
class Cutout {
public:
    explicit Cutout(const Color& ground)
        : texels_(std::size_t{cutout_side} * cutout_side, glm::vec4(ground, 0.0F)) {}

    void lay(const Leaf& leaf) {
        const auto texel_at = [](glm::vec2 at) {
            return glm::clamp(glm::ivec2(at * float{cutout_side}), 1, cutout_side - 2);
        };
        const glm::ivec2 low = texel_at(glm::min(leaf.stalk, leaf.tip) - leaf.width);
        const glm::ivec2 high = texel_at(glm::max(leaf.stalk, leaf.tip) + leaf.width);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                cover(leaf, {share(x, cutout_side), share(y, cutout_side)},
                      texels_[y * cutout_side + x]);
            }
        }
    }

    [[nodiscard]] Image image() const {
        return paint_image(cutout_side, cutout_side, [&](glm::vec2 uv) {
            const glm::ivec2 at(uv * float{cutout_side});
            return texels_[at.y * cutout_side + at.x];
        });
    }

private:
    static void cover(const Leaf& leaf, glm::vec2 at, glm::vec4& texel) {
        const glm::vec2 rib = leaf.tip - leaf.stalk;
        const float t = glm::dot(at - leaf.stalk, rib) / glm::dot(rib, rib);
        if (t <= 0.0F || t >= 1.0F) return;
        const float aside = glm::dot(at - leaf.stalk, glm::normalize(glm::vec2(-rib.y, rib.x)));
        const float lobes = 1.0F - leaf.lobing * (1.0F - std::abs(std::sin(t * 12.5F)));
        const float half =
            0.5F * leaf.width * lobes * std::pow(4.0F * t * (1.0F - t), leaf.fullness);
        const float inside =
            std::clamp((half - std::abs(aside)) * cutout_side * 0.7F + 0.5F, 0.0F, 1.0F);
        if (inside == 0.0F) return;
        const float fold = 0.975F + 0.025F * std::clamp(aside * cutout_side, -1.0F, 1.0F);
        const Color color = glm::mix(leaf.stalk_color, leaf.tip_color, t) * fold;
        const float alpha = glm::mix(texel.a, 1.0F, inside);
        texel = {glm::mix(Color(texel), color, inside / alpha), alpha};
    }

    std::vector<glm::vec4> texels_;
};

glm::vec2 bearing(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

void lay_blossom(Cutout& cutout, const Spray& spray, glm::vec2 at, Dice& dice) {
    const float radius = spray.blossom_radius * dice(0.75F, 1.1F);
    const float turn = dice(0.0F, full_turn);
    const Color petal = glm::mix(rgb(spray.petal), rgb(spray.throat), dice(0.0F, 0.35F));
    for (int i = 0; i < 5; ++i) {
        const glm::vec2 out = bearing(turn + full_turn * share(i, 5)) * radius;
        cutout.lay(
            {at - 0.1F * out, at + out, 0.85F * radius, rgb(spray.throat), petal, 0.0F, 0.5F});
    }
    const glm::vec2 eye(0.17F * radius, 0.0F);
    cutout.lay({at - eye, at + eye, 2.0F * eye.x, rgb(0xFFE58A), rgb(0xFFE58A), 0.0F, 0.5F});
}

/// A twig with its needles, which are drawn far stouter than life.
void lay_twig(Cutout& cutout, glm::vec2 from, glm::vec2 to, float brightness) {
    const Color deep = rgb(0x39744A) * brightness;
    const Color bright = rgb(0x76AE58) * brightness;
    const glm::vec2 along = glm::normalize(to - from);
    const int pairs = 2 + static_cast<int>(glm::distance(from, to) / 0.032F);
    cutout.lay({from, to + 0.05F * along, 0.05F, deep, bright});
    for (int i = pairs - 1; i >= 0; --i) {
        const float t = share(i, pairs);
        const glm::vec2 at = glm::mix(from, to, t);
        for (const float sign : {-1.0F, 1.0F}) {
            const glm::vec2 out = along + 0.75F * sign * glm::vec2(-along.y, along.x);
            cutout.lay({at, at + out * glm::mix(0.07F, 0.045F, t), 0.026F,
                        glm::mix(deep, bright, 0.6F * t), glm::mix(deep, bright, 0.3F + 0.7F * t)});
        }
    }
}

}  // namespace

Image spray_image(const Spray& spray) {
    Dice dice(spray.bright);
    const Color deep = rgb(spray.deep);
    const Color bright = rgb(spray.bright);
    Cutout cutout(glm::mix(deep, bright, 0.6F));
    for (int i = spray.leaves - 1; i >= 0; --i) {
        const float angle = golden_angle * static_cast<float>(i);
        const float length = spray.length * dice(0.75F, 1.1F);
        const float ragged = dice(0.8F, 1.0F) * (0.88F + 0.12F * std::sin(5.0F * angle));
        const float out = std::sqrt(share(i, spray.leaves)) * ragged * (0.485F - 0.5F * length);
        const glm::vec2 middle = 0.5F + bearing(angle) * out;
        const glm::vec2 half =
            0.5F * length *
            glm::normalize(bearing(angle + dice(-0.7F, 0.7F)) + glm::vec2(0.0F, spray.droop));
        const float light = dice(0.25F, 1.0F);
        cutout.lay({middle - half, middle + half, spray.width * length / spray.length,
                    glm::mix(deep, bright, light - 0.3F), glm::mix(deep, bright, light),
                    spray.lobing, 0.75F - spray.lobing});
    }
    for (int i = spray.blossoms - 1; i >= 0; --i) {
        const float out = std::sqrt(share(i, spray.blossoms)) * dice(0.3F, 0.42F);
        lay_blossom(cutout, spray, 0.5F + bearing(golden_angle * static_cast<float>(i)) * out,
                    dice);
    }
    return cutout.image();
}

Image bough_image() {
    constexpr int pairs = 8;
    Dice dice(21);
    Cutout cutout(rgb(0x4A8752));
    lay_twig(cutout, {0.5F, 0.02F}, {0.5F, 0.92F}, 1.0F);
    for (int i = pairs - 1; i >= 0; --i) {
        const float t = share(i, pairs);
        for (const float sign : {-1.0F, 1.0F}) {
            const glm::vec2 from(0.5F, 0.76F * t);
            const float reach = 0.42F * std::sin(glm::mix(0.7F, 2.9F, t)) * dice(0.85F, 1.0F);
            lay_twig(cutout, from, from + glm::vec2(sign * reach, 0.06F + 0.5F * reach),
                     dice(0.9F, 1.06F));
        }
    }
    return cutout.image();
}

Image furrowed_bark(std::uint32_t furrow, std::uint32_t ridge) {
    return paint_image(128, 256, [&](glm::vec2 uv) {
        const float plates = std::abs(noise(uv * glm::vec2(9, 5), 31, {9, 5}));
        const float grain = noise(uv * glm::vec2(28, 12), 32, {28, 12});
        const float light =
            0.7F * glm::smoothstep(0.0F, 0.25F, plates) + 0.3F * plates + 0.2F * grain;
        return glm::vec4(glm::mix(rgb(furrow), rgb(ridge), light), 1.0F);
    });
}

Image birch_bark() {
    return paint_image(128, 256, [](glm::vec2 uv) {
        const float flecks = noise(uv * glm::vec2(5, 48), 33, {5, 48});
        const float scars = noise(uv * glm::vec2(2, 11), 34, {2, 11}) + 0.25F * flecks;
        const Color paper =
            glm::mix(rgb(0xF3EEE0), rgb(0xBDB3A2), glm::smoothstep(0.2F, 0.7F, flecks));
        return glm::vec4(glm::mix(paper, rgb(0x453D3A), glm::smoothstep(0.42F, 0.52F, scars)),
                         1.0F);
    });
}

}  // namespace populace::samples::nature
