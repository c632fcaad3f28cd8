#include <algorithm>
#include <utility>
#include <vector>

#include "samples/canvas.h"
#include "samples/nature/growth.h"
#include "samples/nature/nature.h"
#include "samples/nature/textures.h"

namespace populace::samples {
namespace nature {
namespace {

/// From 1 at `center` to nearly 0 at twice the radii.
float mound(glm::vec2 at, glm::vec2 center, glm::vec2 radii) {
    const glm::vec2 offset = (at - center) / radii;
    return std::exp(-glm::dot(offset, offset));
}

/// Sharp crests between round hollows, from 0 to about 1.
float crests(glm::vec2 at, std::uint32_t seed) {
    const float wave = noise(at, seed);
    return 1.0F - std::sqrt(wave * wave + 0.004F);
}

/// The valley's sides, the spurs that reach into it and the mountains that close it.
float highlands(glm::vec2 at) {
    const glm::vec2 bent =
        at + 26.0F * glm::vec2(noise(at / 130.0F + 0.4F, 61), noise(at / 130.0F + 0.7F, 62));
    const float middle = 42.0F * std::sin(at.y / 105.0F);
    const float sides = glm::smoothstep(55.0F, 300.0F, std::abs(bent.x - middle));
    const float ends =
        glm::smoothstep(110.0F, 330.0F, -bent.y) + 0.4F * glm::smoothstep(150.0F, 340.0F, bent.y);
    const float rim = 1.0F - (1.0F - sides) * (1.0F - ends);
    const float peaks = 64.0F * mound(bent, {-115.0F, -250.0F}, {85.0F, 62.0F}) +
                        48.0F * mound(bent, {100.0F, -260.0F}, {80.0F, 55.0F}) +
                        26.0F * mound(bent, {-255.0F, -40.0F}, {50.0F, 75.0F});
    const float spurs = 25.0F * mound(bent, {115.0F, -95.0F}, {70.0F, 30.0F}) +
                        17.0F * mound(bent, {-115.0F, 115.0F}, {60.0F, 42.0F});
    const float crags = 0.6F * crests(bent / 68.0F, 63) + 0.3F * crests(bent / 29.0F + 0.5F, 64) +
                        0.1F * crests(at / 13.0F + 0.3F, 65);
    const float knolls = 1.0F - crests(bent / 105.0F + 0.6F, 68);
    return rim * (44.0F + 18.0F * layered_noise(at / 150.0F, 66, 2)) +
           std::sqrt(rim + 0.02F) * 24.0F * knolls + peaks * (0.2F + 1.05F * crags) + spurs;
}

/// Steps a slope into a cliff between two ledges, here and there.
float with_outcrops(glm::vec2 at, float height) {
    constexpr float storey = 17.0F;
    const float level = height / storey + 0.45F * layered_noise(at / 48.0F, 70, 3);
    const float within = glm::fract(level);
    const float amount = glm::smoothstep(0.05F, 0.45F, noise(at / 85.0F + 0.5F, 74)) *
                         glm::smoothstep(14.0F, 34.0F, height);
    return height + 0.5F * storey * amount * (glm::smoothstep(0.35F, 0.65F, within) - within);
}

/// The heights of a square grid, sampled once.
class Relief {
public:
    Relief(float size, int cells) : size_(size), cells_(cells) {
        for (int row = -1; row <= cells + 1; ++row) {
            for (int column = -1; column <= cells + 1; ++column) {
                const glm::vec2 at = place(glm::vec2(column, row));
                heights_.push_back(valley_height(at.x, at.y));
            }
        }
    }

    [[nodiscard]] Point point(int column, int row) const {
        const glm::vec2 at = place(glm::vec2(column, row));
        const glm::vec3 normal(height(column - 1, row) - height(column + 1, row),
                               2.0F * size_ / static_cast<float>(cells_),
                               height(column, row - 1) - height(column, row + 1));
        return {{at.x, height(column, row), at.y},
                glm::normalize(normal),
                glm::vec3(1.0F),
                glm::vec2(column, row) / static_cast<float>(cells_)};
    }

private:
    [[nodiscard]] glm::vec2 place(glm::vec2 index) const {
        return (index / static_cast<float>(cells_) - 0.5F) * size_;
    }

    [[nodiscard]] float height(int column, int row) const {
        return heights_[(row + 1) * (cells_ + 3) + column + 1];
    }

    float size_;
    int cells_;
    std::vector<float> heights_;  ///< With a border, for the normals.
};

/// What changes slowly enough to be blended between vertices.
struct Terrain {
    glm::vec3 position;
    float steepness;  ///< From 0, level, to 1, sheer.
    float dryness;    ///< From about -1 to 1.
};

Terrain terrain_at(const Point& point) {
    const glm::vec3& p = point.position;
    const float patches = layered_noise(glm::vec2(p.x, p.z) / 60.0F, 80, 3);
    return {p, 1.0F - point.normal.y, 0.8F * patches + 0.7F * point.normal.z + p.y / 130.0F};
}

Terrain blend(const Terrain& a, const Terrain& b, float t) {
    return {glm::mix(a.position, b.position, t), glm::mix(a.steepness, b.steepness, t),
            glm::mix(a.dryness, b.dryness, t)};
}

Color ground_color(const Terrain& terrain) {
    const glm::vec3& p = terrain.position;
    const glm::vec2 at(p.x, p.z);
    const float fine = layered_noise(at / 5.5F, 84, 2);
    const float dryness = terrain.dryness + 0.16F * fine;
    Color turf = glm::mix(rgb(0x588838), rgb(0x78A040), glm::smoothstep(-0.7F, 0.4F, dryness));
    turf = glm::mix(turf, rgb(0x99A750), glm::smoothstep(0.3F, 1.4F, dryness));

    const float bareness =
        terrain.steepness + 0.06F * fine + 0.2F * glm::smoothstep(75.0F, 115.0F, p.y);
    if (bareness < 0.17F) return turf;
    const float strata = noise({(p.y + 0.2F * p.x) / 3.0F + 0.7F * fine, p.z / 30.0F}, 87);
    const float crack = glm::smoothstep(0.0F, 0.16F, std::abs(noise(at / 6.5F + 0.25F * fine, 88)));
    const Color stone =
        glm::mix(rgb(0x7D8187), rgb(0x9F9D94), glm::smoothstep(-0.3F, 0.3F, strata)) *
        glm::mix(0.84F, 1.0F, crack);
    turf = glm::mix(turf, rgb(0x62783E), 0.7F * glm::smoothstep(0.17F, 0.27F, bareness));
    return glm::mix(turf, stone, glm::smoothstep(0.255F, 0.275F, bareness));
}

Image ground_image(std::span<const Terrain> grid, int cells) {
    const int side = std::min(4 * cells, 2048);
    return paint_image(side, side, [&](glm::vec2 uv) {
        const glm::vec2 at = uv * static_cast<float>(cells);
        const glm::vec2 f = glm::fract(at);
        const Terrain* north = &grid[static_cast<int>(at.y) * (cells + 1) + static_cast<int>(at.x)];
        const Terrain* south = north + cells + 1;
        const Terrain here =
            blend(blend(north[0], north[1], f.x), blend(south[0], south[1], f.x), f.y);
        return glm::vec4(ground_color(here), 1.0F);
    });
}

}  // namespace
}  // namespace nature

float valley_height(float x, float z) {
    const glm::vec2 at(x, z);
    const float wild =
        glm::smoothstep(0.85F * valley_floor_radius, 2.2F * valley_floor_radius, glm::length(at));
    const float meadows = 2.5F + 5.0F * nature::layered_noise(at / 75.0F, 90, 2);
    const float land = nature::with_outcrops(at, nature::highlands(at)) + meadows;
    return 2.0F + 0.4F * nature::noise(at / 38.0F + 0.5F, 93) + wild * land;
}

Model valley_model(float size, std::uint32_t cells) {
    const int count = static_cast<int>(std::max(cells, 1U));
    const nature::Relief relief(size, count);
    std::vector<nature::Terrain> terrain;
    nature::Growth ground;
    ground.grid(count + 1, count + 1, [&](int column, int row) {
        const nature::Point point = relief.point(column, row);
        terrain.push_back(nature::terrain_at(point));
        return point;
    });
    Model model{.name = "valley", .nodes = {{.name = "valley"}}};
    std::move(ground).add_to(model, {.name = "ground"}, nature::ground_image(terrain, count));
    model.meshes[0].colors.clear();
    model.materials[0].base_color_map = Texture{.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
    return model;
}

}  // namespace populace::samples
