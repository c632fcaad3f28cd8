#pragma once

#include <cstdint>
#include <vector>

#include "populace/model.h"

// What a renderer needs to draw plants with shaders/foliage.glsl, as plain data. All but
// `wind_image` is in `populace::bake`. docs/foliage-look.md shows how to use it.
//
// Detail goes by *pixel size*: how much of the model's own space one pixel covers. That is the
// distance, times the angle of a pixel, over the plant's scale.
namespace populace {

struct PlantVertex {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< On leaves, bent toward where the light comes from.
    glm::vec2 uv{0.0F};
    glm::vec3 color{1.0F};  ///< Linear, with the material's base colour in it.

    float wind = 0.0F;      ///< From 0, at the roots, to 1.
    float openness = 1.0F;  ///< The share of the sky that the plant itself leaves it.
    float thin = 0.0F;      ///< 1 on leaves and blades, which light passes through; otherwise 0.

    // With distance, some leaves shrink away and the rest grow to cover as much.
    glm::vec3 pivot{0.0F};   ///< What its leaf shrinks to.
    glm::vec3 spread{0.0F};  ///< How far it has moved when its leaf is twice as wide.
    float grow_from = 1.0F;  ///< Pixel sizes.
    float grow_until = 1.0F;
    float gone_at = 1e30F;

    /// Where it is at that pixel size, before it is clamped to the bounds.
    [[nodiscard]] glm::vec3 at(float pixel_size) const;
};

/// The triangles of one material.
struct PlantSurface {
    std::vector<Image> mips;  ///< sRGB, largest first. Make no smaller ones. Empty is white.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    float alpha_cutoff = 0.0F;  ///< Texels of less alpha are holes. Zero if it has none.
    bool double_sided = false;
    glm::vec3 emissive{0.0F};
    std::vector<IndexRange> levels;  ///< One for each of `PlantMesh::levels`.
};

struct PlantMesh {
    std::vector<PlantVertex> vertices;  ///< Shared by all levels.
    std::vector<std::uint32_t> indices;
    std::vector<PlantSurface> surfaces;

    /// The pixel size from which each level looks like the one before, to within a pixel. The
    /// first is zero. A tree's last is a billboard, which only its last surface has.
    std::vector<float> levels;

    Box bounds;
    glm::vec3 color{0.0F};  ///< What it averages to from far away.
    float cover = 0.0F;     ///< How much it hides from the side, in square metres.

    /// The coarsest level that will do.
    [[nodiscard]] std::uint32_t level_at(float pixel_size) const;
    [[nodiscard]] std::uint32_t triangles(std::uint32_t level) const;
};

/// Prepares a model, at rest and with its images decoded, to be drawn as a plant.
[[nodiscard]] Result<PlantMesh> make_plant_mesh(const Model& model, Warnings& warnings);

/// Four channels of noise that tile, to be sampled as linear data. Wind scrolls red and green.
[[nodiscard]] Image wind_image();

}  // namespace populace
