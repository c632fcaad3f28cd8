#include <utility>

#include "samples/nature/growth.h"
#include "samples/nature/species.h"

namespace populace::samples::nature {
namespace {

constexpr std::uint32_t stem_root = 0x467F33;
constexpr std::uint32_t stem_tip = 0x7DB04A;

/// A ring of petals about a domed eye.
struct Bloom {
    int petals;
    float radius;
    float cup;     ///< How far the petals rise, as a share of the radius.
    float spread;  ///< A petal's width, as a share of the angle between two.
    float eye;     ///< As a share of the radius.
    std::uint32_t eye_color;
    std::uint32_t throat_color;
    std::uint32_t rim_color;
};

void add_bloom(Growth& growth, const Bloom& bloom, const glm::vec3& at, const glm::vec3& axis,
               Dice& dice) {
    const glm::mat2x3 plane = across(axis);
    const float radius = bloom.radius * dice(0.82F, 1.1F);
    const float step = full_turn / static_cast<float>(bloom.petals);
    const auto point = [&](float angle, float out, float rise, const glm::vec3& color) {
        const glm::vec3 spoke = plane * glm::vec2(std::cos(angle), std::sin(angle));
        return growth.add(
            {at + radius * (spoke * out + axis * rise), axis + up + 0.3F * out * spoke, color});
    };
    const glm::vec3 throat = linear(bloom.throat_color);
    const std::uint32_t heart = point(0.0F, 0.0F, 0.0F, throat);
    for (int petal = 0; petal < bloom.petals; ++petal) {
        const float angle = step * static_cast<float>(petal);
        const float half = 0.5F * step * bloom.spread;
        const float cup = bloom.cup * dice(0.75F, 1.2F);
        const glm::vec3 rim = linear(bloom.rim_color) * dice(0.85F, 1.0F);
        const glm::vec3 flank = glm::mix(throat, rim, 0.8F);
        const std::array edge{point(angle - half, 0.76F, 0.6F * cup, flank),
                              point(angle - 0.45F * half, 1.0F, cup, rim),
                              point(angle + 0.45F * half, 1.0F, cup, rim),
                              point(angle + half, 0.76F, 0.7F * cup, flank)};
        for (int k = 0; k < 3; ++k) growth.triangle(heart, edge[k], edge[k + 1]);
    }
    // The eye dips to the petals' own vertex at one corner, which makes the bloom one piece.
    constexpr int corners = 6;
    const glm::vec3 eye = linear(bloom.eye_color);
    const float base = bloom.eye * (bloom.cup + 0.15F);
    const std::uint32_t top = point(0.0F, 0.0F, base + 0.6F * bloom.eye, eye);
    for (int k = 0; k < corners; ++k)
        point(full_turn * share(k, corners), bloom.eye, base, 0.75F * eye);
    for (int k = 0; k < corners; ++k)
        growth.triangle(top, top + 1 + k, top + 1 + (k + 1) % corners);
    growth.triangle(heart, top + 1, top + 2);
}

/// The stem of flower `index` of a clump, leaning away from the others.
Arc add_stem(Growth& growth, int index, float spread, float height, Dice& dice) {
    constexpr std::array outline{1.0F, 0.85F, 0.7F, 0.0F};
    const float angle = golden_angle * static_cast<float>(index) + dice(-0.3F, 0.3F);
    const glm::vec3 out = heading(angle) * (spread * std::sqrt(0.3F + static_cast<float>(index)));
    const glm::vec3 root = 0.35F * out - 0.03F * up;
    const Arc stem{root, root + 0.6F * height * up, out + height * up};
    growth.blade(
        {stem, 0.007F * heading(angle + dice(0.6F, 2.5F)), linear(stem_root), linear(stem_tip)},
        outline);
    return stem;
}

void add_rosette(Growth& growth, int leaves, float length, Dice& dice) {
    for (int i = 0; i < leaves; ++i) {
        const glm::vec3 out = heading(golden_angle * static_cast<float>(i) + 1.0F);
        const float size = length * dice(0.7F, 1.1F);
        const glm::vec3 root = 0.02F * out - 0.02F * up;
        const Arc spine{root, size * (0.25F * out + 0.7F * up),
                        size * (0.8F * out + dice(0.45F, 0.8F) * up)};
        growth.blade(
            {spine, 0.1F * size * glm::cross(out, up), linear(stem_root), linear(stem_tip)}, oval);
    }
}

Model flower_clump(const Bloom& bloom, int count, float height, Dice dice) {
    Growth growth;
    for (int i = 0; i < count; ++i) {
        const float own_height = height * glm::mix(1.08F, 0.62F, share(i, count));
        const Arc stem = add_stem(growth, i, 0.1F, own_height, dice);
        const glm::vec3 axis = glm::normalize(stem.direction(1.0F) + 0.35F * dice.direction());
        add_bloom(growth, bloom, stem.to, axis, dice);
    }
    add_rosette(growth, 4, 0.55F * height, dice);
    return herb(std::move(growth));
}

/// A tapering spike whose whorls of florets stand out like a pine cone's scales.
void add_spike(Growth& growth, const glm::vec3& foot, const glm::vec3& axis, float length,
               const glm::vec3& color) {
    constexpr int whorls = 7;
    constexpr int florets = 5;
    const glm::mat2x3 plane = across(axis);
    const auto point = [&](float along, float around, float out, const glm::vec3& paint) {
        const float t = along / whorls;
        const float angle = full_turn * glm::fract(around / florets);
        const glm::vec3 spoke = plane * glm::vec2(std::cos(angle), std::sin(angle));
        const float radius = 0.15F * length * out * (1.0F - 0.85F * t * t);
        return growth.add({foot + axis * (length * t) + spoke * radius, up + 0.7F * spoke,
                           glm::mix(paint, linear(0xEBDDF7), 0.75F * t * t * t)});
    };
    for (int whorl = 0; whorl < whorls; ++whorl) {
        for (int floret = 0; floret < florets; ++floret) {
            const auto along = static_cast<float>(whorl);
            const float around = static_cast<float>(floret) + 0.5F * along;
            const std::uint32_t left = point(along + 0.45F, around - 0.5F, 0.7F, color);
            const std::uint32_t right = point(along + 0.45F, around + 0.5F, 0.7F, color);
            const std::uint32_t lip =
                point(along - 0.15F, around, 1.25F, glm::mix(color, glm::vec3(1.0F), 0.2F));
            const std::uint32_t neck = point(along + 1.45F, around, 0.0F, 0.45F * color);
            growth.triangle(left, lip, neck);
            growth.triangle(lip, right, neck);
        }
    }
}

/// Leaflets that spread from one point like fingers.
void add_palm(Growth& growth, const glm::vec3& at, const glm::vec3& normal, float size) {
    constexpr int fingers = 7;
    const glm::mat2x3 plane = across(normal);
    for (int i = 0; i < fingers; ++i) {
        const float angle = full_turn * share(i, fingers);
        const glm::vec3 out = plane * glm::vec2(std::cos(angle), std::sin(angle)) * size;
        growth.blade({{at, at + 0.75F * out + 0.3F * size * normal, at + out},
                      0.17F * glm::cross(out, normal),
                      linear(0x3C7A3C),
                      linear(0x74B05A)},
                     diamond);
    }
}

}  // namespace

Model poppy() {
    return flower_clump({5, 0.088F, 0.62F, 1.4F, 0.22F, 0x35222B, 0xA8141C, 0xF9452A}, 3, 0.58F,
                        Dice(11));
}

Model daisy() {
    return flower_clump({9, 0.07F, 0.12F, 0.92F, 0.33F, 0xFFC727, 0xE6E6D0, 0xFFFDF6}, 4, 0.42F,
                        Dice(12));
}

Model buttercup() {
    return flower_clump({5, 0.052F, 0.45F, 1.15F, 0.25F, 0xE59A14, 0xF0AC12, 0xFFDE38}, 5, 0.44F,
                        Dice(13));
}

Model lupin() {
    constexpr std::array colors{0x7A55DCU, 0x5F68E2U, 0xAC62D8U};
    Dice dice(14);
    Growth growth;
    for (int i = 0; i < 3; ++i) {
        const float size = glm::mix(1.05F, 0.65F, share(i, 3));
        const Arc stem = add_stem(growth, i, 0.11F, 0.62F * size, dice);
        add_spike(growth, stem.at(0.8F), glm::normalize(stem.direction(0.8F) + up), 0.44F * size,
                  linear(colors[i]));
    }
    for (int i = 3; i < 7; ++i) {
        const Arc stalk = add_stem(growth, i, 0.085F, 0.48F - 0.045F * static_cast<float>(i), dice);
        add_palm(growth, stalk.to, glm::normalize(stalk.direction(1.0F) + up), dice(0.11F, 0.14F));
    }
    return herb(std::move(growth));
}

}  // namespace populace::samples::nature
