#pragma once

#include <array>
#include <span>
#include <string>

#include "core/maps.h"
#include "populace/image.h"
#include "render/program.h"

// The host's side of shaders/material.glsl.
namespace populace::render {

enum class Pass { color, depth };

/// Blended surfaces are drawn last.
enum class Blending { opaque, blended };

using Maps = std::array<GLuint, map_slots.size()>;

[[nodiscard]] inline Blending blending_of(const Material& material) {
    return material.alpha_mode == AlphaMode::blend ? Blending::blended : Blending::opaque;
}

[[nodiscard]] std::string material_defines(const Material& material, Pass pass);

[[nodiscard]] Result<Maps> upload_maps(const Material& material, std::span<const Image> images,
                                       int last_mip = 16);

/// Makes the program current, with the material's factors, textures and face culling.
void use_material(const Program& program, const Material& material, const Maps& maps);

}  // namespace populace::render
