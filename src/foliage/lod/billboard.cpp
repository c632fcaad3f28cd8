#include "foliage/lod/billboard.h"

#include <algorithm>
#include <array>
#include <span>

#include <glm/gtc/color_space.hpp>

#include "foliage/lod/mips.h"

namespace populace::foliage {
namespace {

constexpr float tree_height = 3.0F;           ///< In the model's metres.
constexpr float billboard_pixels = 40;        ///< Its size on screen when the cards take over.
constexpr float solid_billboard_pixels = 12;  ///< Without leaves, the cards' edges show sooner.
constexpr int card_sides = 6;
constexpr int card_texels = 64;
constexpr int card_border = 4;  ///< Clear texels, so that mipmaps do not mix the cards.
constexpr int card_samples = 2 * card_texels;
constexpr glm::ivec2 card_grid{2, 3};  ///< Vertices across and up.

/// Cards that cross fill each other's gaps, and together would cover more than the tree.
constexpr float card_narrowing = 0.09F;

/// A rectangle, and the way from which it is seen.
struct Card {
    glm::vec3 corner;  ///< At its top left.
    glm::vec3 across;
    glm::vec3 down;
    glm::vec3 front;

    [[nodiscard]] glm::vec3 sample_at(const glm::vec3& point) const {
        const glm::vec3 offset = point - corner;
        const glm::vec2 share(glm::dot(offset, across) / glm::dot(across, across),
                              glm::dot(offset, down) / glm::dot(down, down));
        return {2.0F * (share * float{card_texels - 2 * card_border} + float{card_border}),
                glm::dot(offset, front)};
    }
};

struct Sample {
    float depth = -std::numeric_limits<float>::infinity();
    PlantVertex seen;

    [[nodiscard]] bool hit() const { return !std::isinf(depth); }
};

void draw_triangle(const Card& card, const PlantSurface& surface,
                   const std::array<PlantVertex, 3>& corners, std::vector<Sample>& samples) {
    std::array<glm::vec3, 3> at{};
    Box box;
    for (int k = 0; k < 3; ++k) box.add(at[k] = card.sample_at(corners[k].position));
    const auto twice_area = [](const glm::vec2& a, const glm::vec2& b, const glm::vec2& c) {
        return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    };
    const float whole = twice_area(at[0], at[1], at[2]);
    if (whole == 0.0F) return;
    const glm::ivec2 low = glm::max(glm::ivec2(box.min), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(box.max), card_samples - 1);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const glm::vec2 p = glm::vec2(x, y) + 0.5F;
            const glm::vec3 w = glm::vec3(twice_area(p, at[1], at[2]), twice_area(at[0], p, at[2]),
                                          twice_area(at[0], at[1], p)) /
                                whole;
            const auto blend = [&](auto member) {
                return w.x * corners[0].*member + w.y * corners[1].*member +
                       w.z * corners[2].*member;
            };
            Sample& sample = samples[y * card_samples + x];
            const float depth = w.x * at[0].z + w.y * at[1].z + w.z * at[2].z;
            if (std::min({w.x, w.y, w.z}) < 0.0F || depth <= sample.depth) continue;
            const glm::vec4 texel = texel_at(surface, blend(&PlantVertex::uv));
            if (texel.a < surface.alpha_cutoff) continue;
            sample = {depth,
                      {.normal = blend(&PlantVertex::normal),
                       .color = glm::vec3(texel) * blend(&PlantVertex::color),
                       .wind = blend(&PlantVertex::wind),
                       .openness = blend(&PlantVertex::openness),
                       .thin = blend(&PlantVertex::thin)}};
        }
    }
}

std::vector<Sample> photograph(const PlantMesh& mesh, const Card& card) {
    std::vector<Sample> samples(std::size_t{card_samples} * card_samples);
    for (const PlantSurface& surface : mesh.surfaces) {
        const IndexRange range = surface.levels[0];
        for (std::uint32_t i = range.first; i < range.first + range.count; i += 3) {
            const auto corner = [&](int k) { return mesh.vertices[mesh.indices[i + k]]; };
            draw_triangle(card, surface, {corner(0), corner(1), corner(2)}, samples);
        }
    }
    return samples;
}

/// A vertex that is lit like what is seen round about it.
PlantVertex card_vertex(const Card& card, std::span<const Sample> samples, const glm::vec2& share) {
    PlantVertex vertex{card.corner + card.across * share.x + card.down * share.y,
                       {},
                       {},
                       glm::vec3(1.0F),
                       0.0F,
                       0.0F};
    vertex.pivot = vertex.position;
    const glm::vec2 own = card.sample_at(vertex.position);
    float sum = 1e-20F;
    for (int i = 0; i < std::ssize(samples); ++i) {
        if (!samples[i].hit()) continue;
        const glm::vec2 gap =
            (glm::vec2(glm::ivec2(i % card_samples, i / card_samples)) - own) / float{card_samples};
        const float weight = std::exp(-8.0F * glm::dot(gap, gap));
        const PlantVertex& seen = samples[i].seen;
        vertex.normal += weight * seen.normal;
        vertex.wind += weight * seen.wind;
        vertex.openness += weight * seen.openness;
        vertex.thin += weight * seen.thin;
        sum += weight;
    }
    vertex.normal = glm::normalize(vertex.normal / sum + glm::vec3(0, 1e-3F, 0));
    vertex.wind /= sum, vertex.openness /= sum, vertex.thin /= sum;
    return vertex;
}

/// Shade that is finer than the card's vertices goes into its colours.
void paint_card(std::span<const Sample> samples, const glm::ivec2& corner, Image& image) {
    glm::vec2 openness(1e-6F);
    for (const Sample& sample : samples) {
        if (sample.hit()) openness += glm::vec2(sample.seen.openness, 1.0F);
    }
    for (int y = 0; y < card_texels; ++y) {
        for (int x = 0; x < card_texels; ++x) {
            glm::vec4 sum(0.0F);
            for (const int k : {0, 1, card_samples, card_samples + 1}) {
                const Sample& sample = samples[2 * (y * card_samples + x) + k];
                const float shade =
                    (0.6F + sample.seen.openness) / (0.6F + openness.x / openness.y);
                if (sample.hit()) sum += glm::vec4(sample.seen.color * shade, 1.0F);
            }
            if (sum.a < 2.0F) continue;
            const glm::vec3 color = glm::convertLinearToSRGB(glm::vec3(sum) / sum.a);
            image.pixels[(corner.y + y) * image.width + corner.x + x] = {color * 255.0F + 0.5F,
                                                                         255};
        }
    }
}

/// Each stays within the plant's bounds.
std::vector<Card> cards_for(const PlantMesh& mesh) {
    const Box& box = mesh.bounds;
    const glm::vec3 size = box.size();
    const glm::vec3 top(box.center().x, box.max.y, box.center().z);
    std::vector<Card> cards;
    for (int side = 0; side < card_sides; ++side) {
        const float angle = glm::two_pi<float>() * static_cast<float>(side) / card_sides;
        const glm::vec3 right(std::cos(angle), 0.0F, -std::sin(angle));
        float reach = 1e-3F * size.y;
        for (const PlantVertex& vertex : mesh.vertices)
            reach = std::max(reach, std::abs(glm::dot(vertex.position - top, right)));
        cards.push_back({top - right * reach,
                         right * (2 * reach),
                         {0, -size.y, 0},
                         glm::cross(right, glm::vec3(0, 1, 0))});
    }
    Card lid{box.min, {size.x, 0, 0}, {0, 0, size.z}, {0, 1, 0}};
    glm::vec2 depth(0.0F, 1e-6F);
    for (const Sample& sample : photograph(mesh, lid)) {
        if (sample.hit()) depth += glm::vec2(sample.depth, 1.0F);
    }
    lid.corner.y += 0.85F * depth.x / depth.y;
    cards.push_back(lid);
    return cards;
}

void add_card(const Card& card, const glm::ivec2& corner, Image& image, PlantMesh& mesh) {
    const std::vector<Sample> samples = photograph(mesh, card);
    paint_card(samples, corner, image);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (int v = 0; v < card_grid.x * card_grid.y; ++v) {
        const glm::ivec2 at(v % card_grid.x, v / card_grid.x);
        PlantVertex vertex = card_vertex(card, samples, glm::vec2(at) / glm::vec2(card_grid - 1));
        vertex.uv = (glm::vec2(corner) + glm::vec2(card.sample_at(vertex.position)) / 2.0F) /
                    glm::vec2(image.width, image.height);
        const glm::vec3 outward = (vertex.position - mesh.bounds.center()) * glm::vec3(1, 0, 1);
        vertex.position -= card_narrowing * outward;
        mesh.vertices.push_back(vertex);
        if (at.x == 0 || at.y == 0) continue;
        const std::uint32_t here = first + v;
        const std::uint32_t above = here - card_grid.x;
        mesh.indices.insert(mesh.indices.end(),
                            {above - 1, here - 1, here, above - 1, here, above});
    }
}

}  // namespace

void add_billboard(PlantMesh& mesh) {
    const glm::vec3 size = mesh.bounds.size();
    const bool solid = std::ranges::all_of(
        mesh.vertices, [](const PlantVertex& vertex) { return vertex.thin == 0.0F; });
    const float pixel_size =
        std::max({size.x, size.y, size.z}) / (solid ? solid_billboard_pixels : billboard_pixels);
    const std::uint32_t last = mesh.level_at(0.9F * pixel_size);
    constexpr std::uint32_t triangles =
        (card_sides + 1) * 2 * (card_grid.x - 1) * (card_grid.y - 1);
    if (size.y < tree_height || std::min(size.x, size.z) <= 0.0F ||
        mesh.triangles(last) < 2 * triangles)
        return;

    Image image{"billboard", 4 * card_texels, 2 * card_texels};
    image.pixels.resize(std::size_t{image.width} * image.height, glm::u8vec4(0));
    const auto first = static_cast<std::uint32_t>(mesh.indices.size());
    const std::vector<Card> cards = cards_for(mesh);
    for (int c = 0; c < std::ssize(cards); ++c)
        add_card(cards[c], glm::ivec2(c % 4, c / 4) * card_texels, image, mesh);

    mesh.levels.resize(last + 1);
    mesh.levels.push_back(pixel_size);
    PlantSurface billboard{{std::move(image)}, Wrap::clamp, Wrap::clamp, 0.5F};
    add_mips(billboard, 3);
    mesh.surfaces.push_back(std::move(billboard));
    for (PlantSurface& surface : mesh.surfaces) {
        surface.levels.resize(last + 1);
        surface.levels.emplace_back();
    }
    mesh.surfaces.back().levels.back() = {first, 3 * triangles};
}

}  // namespace populace::foliage
