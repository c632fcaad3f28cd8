#include "render/materials.h"

#include "core/fail.h"
#include "render/textures.h"

namespace populace::render {

std::string material_defines(const Material& material, Pass pass) {
    constexpr std::array names{"BASE_COLOR_MAP", "NORMAL_MAP", "ROUGH_METAL_MAP", "EMISSIVE_MAP",
                               "OCCLUSION_MAP"};
    static_assert(names.size() == map_slots.size());
    std::string text = define("DEPTH_ONLY", pass == Pass::depth) +
                       define("MASK", material.alpha_mode == AlphaMode::mask) +
                       define("BLEND", material.alpha_mode == AlphaMode::blend);
    for (std::size_t s = 0; s < map_slots.size(); ++s) {
        text += define(names[s],
                       (material.*map_slots[s].map).has_value() && (pass == Pass::color || s == 0));
    }
    return text;
}

Result<Maps> upload_maps(const Material& material, std::span<const Image> images, int last_mip) {
    Maps maps{};
    for (std::size_t s = 0; s < map_slots.size(); ++s) {
        const std::optional<Texture>& map = material.*map_slots[s].map;
        if (!map) continue;
        const Result<GLuint> texture =
            upload_image(images[map->image], *map, map_slots[s].srgb, last_mip);
        POPULACE_TRY(texture);
        maps[s] = *texture;
    }
    return maps;
}

void use_material(const Program& program, const Material& material, const Maps& maps) {
    for (std::size_t s = 0; s < map_slots.size(); ++s) bind_texture(static_cast<Unit>(s), maps[s]);
    material.double_sided ? glDisable(GL_CULL_FACE) : glEnable(GL_CULL_FACE);
    program.use();
    program.set("u_base_color", material.base_color);
    program.set("u_emissive", material.emissive);
    program.set("u_factors", glm::vec4(material.roughness, material.metallic, material.normal_scale,
                                       material.occlusion_strength));
    program.set("u_alpha_cutoff",
                material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0.5F);
}

}  // namespace populace::render
