#include "project/godot/crowd_meshes.h"

#include <algorithm>
#include <unordered_map>

#include "core/fail.h"
#include "core/maps.h"
#include "geometry/atlas/atlas.h"
#include "io/engines/godot_import.h"
#include "io/image_codec.h"

namespace populace::project {

Box bounds_in_any_clip(const Character& who) {
    Box box;
    for (const BakedClip& clip : who.clips) box.add(clip.bounds);
    return box;
}

Result<godot::Ref> CrowdMeshes::picture(std::uint32_t image) {
    godot::Ref& texture = pictures_[image];
    if (texture) return texture;
    const Image& own = crowd_.images[image];
    return io::as_png(own).map([&](std::vector<std::byte>&& png) {
        const std::string file = kit_.file("textures", own.name.empty() ? "map" : own.name, ".png");
        return texture = kit_.imported("Texture2D", file, std::move(png), godot::picture_import);
    });
}

Result<godot::Ref> CrowdMeshes::material(std::uint32_t index, bool two_sided, bool face) {
    godot::Ref& made = materials_[{index, two_sided, face}];
    if (made) return made;
    const Material& source = crowd_.materials[index];
    godot::Properties values = uniforms_;
    values.insert(values.end(),
                  {{"base_color", godot::vector(source.base_color)},
                   {"emissive", godot::vector(source.emissive)},
                   {"factors", godot::vector({source.roughness, source.metallic,
                                              source.normal_scale, source.occlusion_strength})},
                   {"alpha_cutoff", source.alpha_cutoff},
                   {"smallest_mip", static_cast<double>(atlas_last_mip)}});
    ShaderTraits traits;
    constexpr std::array uniforms{"base_color_map", "normal_map", "rough_metal_map", "emissive_map",
                                  "occlusion_map"};
    for (std::size_t slot = map_slots.size(); slot-- > 0;) {
        const std::optional<Texture>& map = source.*map_slots[slot].map;
        if (!map) continue;
        traits.sampling = *map;
        POPULACE_TRY(picture(map->image).map([&](const godot::Ref& texture) {
            values.emplace_back(uniforms[slot], texture);
        }));
    }
    if (const std::optional<FaceSheet>& faces = crowd_.faces; face && faces) {
        POPULACE_TRY(picture(faces->image).map([&](const godot::Ref& texture) {
            values.emplace_back("face_sheet", texture);
        }));
        values.emplace_back("face_cells", godot::vector(glm::vec2(faces->columns, faces->rows)));
        traits.features.emplace_back("FACES");
    }
    if (source.normal_map) traits.features.emplace_back("BUMPS");
    if (source.alpha_mode != AlphaMode::opaque)
        traits.features.emplace_back(source.alpha_mode == AlphaMode::mask ? "CUTOUT" : "BLEND");
    if (two_sided) traits.features.emplace_back("TWO_SIDED");
    return kit_.shader("crowd", traits, source.name).map([&](const godot::Ref& shader) {
        return made = shader_material(shader, values, kit_.file("materials", source.name, ".tres"));
    });
}

void CrowdMeshes::add_surface(std::uint32_t character, const Surface& surface,
                              godot::MeshSurface& out) const {
    const Mesh& all = crowd_.mesh;
    const auto vertex_at = [&](std::uint32_t v) {
        const glm::vec2 uv = all.uvs.empty() ? glm::vec2(0.0F) : all.uvs[0][v];
        glm::vec2 across(-1.0F);
        if (const std::optional<glm::vec4>& area = surface.face_area)
            across = (uv - glm::vec2(*area)) / (glm::vec2(area->z, area->w) - glm::vec2(*area));
        return godot::Vertex{
            all.positions[v],
            all.normals[v],
            uv,
            {{{columns_[v], tables_.clips(character), tables_.variants(surface.variants), 0.0F},
              all.colors.empty() ? glm::vec4(1.0F) : all.colors[v],
              {across, 0.0F, 0.0F}}}};
    };
    std::unordered_map<std::uint32_t, std::uint32_t> places;
    for (std::size_t level = 0; level < out.levels.size(); ++level) {
        const IndexRange range = level > 0 && level <= surface.lods.size()
                                     ? surface.lods[level - 1]
                                     : IndexRange{surface.first_index, surface.index_count};
        for (const std::uint32_t v : std::span(all.indices).subspan(range.first, range.count)) {
            const auto [place, fresh] = places.try_emplace(v, out.vertices.size());
            if (fresh) out.vertices.push_back(vertex_at(v));
            out.levels[level].push_back(place->second);
        }
    }
}

Result<godot::Ref> CrowdMeshes::mesh(std::uint32_t character, const IndexRange& range,
                                     float largest) {
    const Character& who = crowd_.characters[character];
    godot::MeshShape shape{.customs = 3, .bounds = bounds_in_any_clip(who)};
    for (const float error : who.lods) shape.pixel_sizes.push_back(error * largest);
    std::string name;
    for (const Part& part : who.parts) {
        for (const Surface& surface : part.surfaces) {
            if (!lies_in(surface, range)) continue;
            if (name.empty()) name = part.name;
            const bool both =
                surface.double_sided && crowd_.materials[surface.material].double_sided;
            const Result<godot::Ref> look = material(surface.material, both, !!surface.face_area);
            POPULACE_TRY(look);
            auto out = std::ranges::find(shape.surfaces, *look, &godot::MeshSurface::material);
            if (out == shape.surfaces.end()) {
                out = shape.surfaces.insert(out, {*look});
                out->levels.resize(1 + who.lods.size());
            }
            add_surface(character, surface, *out);
        }
    }
    return godot::array_mesh(shape, kit_.file("people", name, ".tres"));
}

}  // namespace populace::project
