#include <utility>

#include "samples/nature/growth.h"
#include "samples/nature/species.h"

namespace populace::samples::nature {
namespace {

struct Tuft {
    int blades;
    float radius;  ///< Of the patch that the roots cover.
    float height;
    float width;  ///< Of a blade.
    std::uint32_t root_color;
    std::uint32_t fresh_tip;
    std::uint32_t dry_tip;
};

Model grow_tuft(const Tuft& tuft, std::span<const float> outline, Dice dice) {
    Growth growth;
    for (int i = 0; i < tuft.blades; ++i) {
        const float out = std::sqrt(share(i, tuft.blades));
        const float angle = golden_angle * static_cast<float>(i) + dice(-0.3F, 0.3F);
        const glm::vec3 root = heading(angle) * (out * tuft.radius) - 0.03F * up;
        const float height = tuft.height * dice(0.6F, 1.1F) * (1.0F - 0.25F * out * out);
        const float facing = angle + dice(-1.1F, 1.1F);
        const glm::vec3 lean = heading(facing) * (height * dice(0.25F, 0.75F));
        const glm::vec3 side = heading(facing + dice(1.1F, 2.0F)) * (0.5F * tuft.width);
        const glm::vec3 tip = glm::mix(linear(tuft.fresh_tip), linear(tuft.dry_tip), dice());
        growth.blade({{root, root + 0.72F * height * up + 0.1F * lean, root + height * up + lean},
                      side,
                      linear(tuft.root_color),
                      tip},
                     outline);
    }
    return herb(std::move(growth));
}

/// A rib with a pair of leaflets at each step, all in one piece.
void add_frond(Growth& growth, const Arc& rib, const glm::vec3& side, float brightness) {
    constexpr int pairs = 10;
    const auto color_at = [&](float t) {
        return brightness * glm::mix(linear(0x2F6B33), linear(0x7DB646), t);
    };
    const auto on_rib = [&](float t) { return growth.add({rib.at(t), up, color_at(t)}); };
    std::uint32_t last = on_rib(0.08F);
    for (int i = 0; i < pairs; ++i) {
        const float t = glm::mix(0.2F, 1.0F, static_cast<float>(i + 1) / pairs);
        const std::uint32_t next = on_rib(t);
        const float width = std::sin(glm::mix(0.75F, 3.05F, share(i, pairs)));
        for (const float sign : {-1.0F, 1.0F}) {
            const glm::vec3 reach = sign * width * side;
            const glm::vec3 tip =
                rib.at(t) + reach + glm::length(reach) * (0.2F * rib.direction(t) - 0.2F * up);
            const glm::vec3 shoulder = rib.at(t - 0.075F) + 0.55F * reach;
            const glm::vec3 normal = up + 0.3F * sign * glm::normalize(side);
            const std::uint32_t end = growth.add({tip, normal, color_at(t + 0.3F)});
            growth.triangle(last, next, end);
            if (i + 3 < pairs)
                growth.triangle(last, end, growth.add({shoulder, normal, color_at(t)}));
        }
        last = next;
    }
}

/// Three round leaflets about one point.
void add_trefoil(Growth& growth, const glm::vec3& at, const glm::vec3& normal, float size,
                 float turn) {
    const glm::mat2x3 plane = across(normal);
    const std::uint32_t middle = growth.add({at, normal, linear(0x9CC96A)});
    for (int leaflet = 0; leaflet < 3; ++leaflet) {
        std::uint32_t last = none;
        for (const glm::vec2 corner :
             {glm::vec2(-0.85F, 0.72F), {-0.35F, 1.0F}, {0.35F, 1.0F}, {0.85F, 0.72F}}) {
            const float angle = turn + full_turn * share(leaflet, 3) + corner.x;
            const glm::vec3 out = plane * glm::vec2(std::cos(angle), std::sin(angle));
            const std::uint32_t next = growth.add(
                {at + (out + 0.2F * normal) * (size * corner.y), normal, linear(0x4C9540)});
            if (last != none) growth.triangle(middle, last, next);
            last = next;
        }
    }
}

}  // namespace

Model grass() {
    return grow_tuft({20, 0.27F, 0.4F, 0.042F, 0x4F8A34, 0x8FC24A, 0xBAD262}, short_blade, Dice(1));
}

Model tall_grass() {
    return grow_tuft({12, 0.17F, 0.85F, 0.04F, 0x4F8A34, 0xB4CB5C, 0xE2D684}, long_blade, Dice(2));
}

Model fern() {
    constexpr int fronds = 11;
    Dice dice(3);
    Growth growth;
    for (int i = 0; i < fronds; ++i) {
        const float age = share(i, fronds);
        const glm::vec3 out = heading(golden_angle * static_cast<float>(i));
        const float reach = glm::mix(0.35F, 0.85F, age) * dice(0.9F, 1.1F);
        const float height = glm::mix(0.75F, 0.25F, age);
        const Arc rib{0.02F * out - 0.12F * up, 0.3F * reach * out + (height + 0.25F) * up,
                      reach * out + height * up};
        add_frond(growth, rib, glm::cross(out, up) * dice(0.13F, 0.16F), 1.15F - 0.3F * age);
    }
    return herb(std::move(growth));
}

Model clover() {
    constexpr int leaves = 12;
    constexpr std::array stalk{1.0F, 0.0F};
    Dice dice(4);
    Growth growth;
    for (int i = 0; i < leaves; ++i) {
        const glm::vec3 out =
            heading(golden_angle * static_cast<float>(i)) * std::sqrt(share(i, leaves));
        const glm::vec3 top = 0.27F * out + up * dice(0.09F, 0.2F);
        const glm::vec3 root = 0.2F * out - 0.03F * up;
        growth.blade({{root, 0.5F * (root + top), top},
                      0.006F * glm::normalize(glm::cross(out, up)),
                      linear(0x4F8A34),
                      linear(0x79AE48)},
                     stalk);
        const glm::vec3 normal = glm::normalize(up + 0.35F * out + 0.25F * dice.direction());
        const float size = dice(0.055F, 0.08F);
        add_trefoil(growth, top, normal, size, dice(0.0F, full_turn));
    }
    return herb(std::move(growth));
}

}  // namespace populace::samples::nature
