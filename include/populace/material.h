#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "populace/space.h"

namespace populace {

enum class Wrap { repeat, clamp, mirror };

/// How a material reads an image. UV (0, 0) is the image's top left corner.
struct Texture {
    std::uint32_t image = 0;
    std::uint32_t uv_set = 0;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;  ///< Shows texels as squares when magnified.
    glm::vec2 offset{0.0F};
    float rotation = 0.0F;  ///< In radians, as in KHR_texture_transform.
    glm::vec2 scale{1.0F};

    /// Takes a mesh's `(u, v, 1)` to the image.
    [[nodiscard]] glm::mat3 uv_matrix() const;

    bool operator==(const Texture&) const = default;
};

enum class AlphaMode { opaque, mask, blend };

/// glTF's metallic-roughness material. Factors are linear, and multiply their maps.
struct Material {
    std::string name;
    glm::vec4 base_color{1.0F};
    float metallic = 0.0F;
    float roughness = 1.0F;
    glm::vec3 emissive{0.0F};  ///< May exceed 1.
    float normal_scale = 1.0F;
    float occlusion_strength = 1.0F;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;

    std::optional<Texture> base_color_map;   ///< sRGB, with linear alpha.
    std::optional<Texture> normal_map;       ///< Tangent space, green up.
    std::optional<Texture> rough_metal_map;  ///< Roughness in green, metalness in blue.
    std::optional<Texture> emissive_map;     ///< sRGB.
    std::optional<Texture> occlusion_map;    ///< In red.

    bool operator==(const Material&) const = default;
};

/// An image to put on a model's or a section's materials.
struct MaterialImage {
    std::string file;      ///< A path, in UTF-8.
    std::string material;  ///< A glob. Empty is those that no other image is for.
};

}  // namespace populace
