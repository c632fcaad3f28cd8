#include "io/foliage/plant_levels.h"

#include <fmt/format.h>

#include "foliage/lod/pruning.h"
#include "geometry/join.h"
#include "io/instanced_scene.h"
#include "load/foliage/plant_model.h"

namespace populace::io {
namespace {

void add_surface_material(const PlantSurface& surface, std::string name, Model& looks) {
    Material& material = looks.materials.emplace_back();
    material = {.name = std::move(name),
                .emissive = surface.emissive,
                .alpha_mode = surface.alpha_cutoff > 0.0F ? AlphaMode::mask : AlphaMode::opaque,
                .alpha_cutoff = surface.alpha_cutoff,
                .double_sided = surface.double_sided};
    if (surface.mips.empty()) return;
    material.base_color_map = {static_cast<std::uint32_t>(looks.images.size()), 0, surface.wrap_u,
                               surface.wrap_v};
    looks.images.push_back(surface.mips[0]);
}

/// With its leaves as they are at that pixel size.
Mesh vertices_at(const PlantMesh& plant, float pixel_size) {
    Mesh mesh{.uvs = {{}, {}, {}}};
    for (const PlantVertex& vertex : plant.vertices) {
        mesh.positions.push_back(
            glm::clamp(vertex.at(pixel_size), plant.bounds.min, plant.bounds.max));
        mesh.normals.push_back(vertex.normal);
        mesh.uvs[0].push_back(vertex.uv);
        mesh.uvs[1].emplace_back(vertex.wind * foliage::leaf_left(vertex, pixel_size),
                                 vertex.openness);
        mesh.uvs[2].emplace_back(vertex.thin, 0.0F);
        mesh.colors.emplace_back(vertex.color, 1.0F);
    }
    return mesh;
}

}  // namespace

Result<std::vector<std::byte>> encode_plant_levels(const PlantMesh& plant, const std::string& name,
                                                   const std::filesystem::path& path) {
    InstancedScene scene;
    for (std::size_t s = 0; s < plant.surfaces.size(); ++s)
        add_surface_material(plant.surfaces[s], fmt::format("{}_{}", name, s), scene.looks());
    std::vector<std::uint32_t> sources;
    for (std::size_t level = 0; level < plant.levels.size(); ++level) {
        const Mesh all = vertices_at(plant, plant.levels[level]);
        std::vector<InstancedScene::Piece> pieces;
        for (std::uint32_t s = 0; s < plant.surfaces.size(); ++s) {
            const IndexRange range = plant.surfaces[s].levels[level];
            if (range.count == 0) continue;
            pieces.push_back(scene.add_piece(
                cut_out(all, std::span(plant.indices).subspan(range.first, range.count), sources),
                s));
        }
        const std::string own = fmt::format("{}_LOD{}", name, level);
        if (pieces.empty()) continue;
        scene.add_node(
            own, scene.add_mesh(own, pieces),
            {{"pixelSize", plant.levels[level]}, {"populaceVersion", foliage::levels_version}});
    }
    return scene.encode(path);
}

}  // namespace populace::io
