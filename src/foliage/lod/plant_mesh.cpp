#include "populace/plant_mesh.h"

#include <algorithm>

#include "core/fail.h"
#include "core/maps.h"
#include "foliage/lod/billboard.h"
#include "foliage/lod/levels.h"
#include "foliage/lod/mips.h"
#include "foliage/lod/pruning.h"
#include "foliage/lod/shading.h"
#include "populace/skinner.h"

namespace populace {
namespace {

Result<PlantSurface> surface_for(const Model& model, const Material& material, Warnings& warnings) {
    PlantSurface surface{.double_sided = material.double_sided};
    if (!material.emissive_map) surface.emissive = material.emissive;
    std::vector<const char*> unused;
    for (const MapSlot& slot : std::span(map_slots).subspan(1)) {
        if (material.*slot.map) unused.push_back(slot.label);
    }
    if (!unused.empty()) {
        warnings.push_back(fmt::format("{}: plants are drawn without the {} map of material '{}'",
                                       model.name, fmt::join(unused, " or "), material.name));
    }
    if (material.alpha_mode == AlphaMode::blend) {
        warnings.push_back(fmt::format("{}: blended material '{}' is drawn as a cut-out",
                                       model.name, material.name));
    }
    if (!material.base_color_map) return surface;
    const Image& image = model.images[material.base_color_map->image];
    if (image.pixels.empty()) {
        return fail(fmt::format("image '{}' is not decoded", image.name),
                    "pass it to decode_image");
    }
    surface.mips = {{image.name, image.width, image.height, image.pixels}};
    surface.wrap_u = material.base_color_map->wrap_u;
    surface.wrap_v = material.base_color_map->wrap_v;
    const float wanted = material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0.5F;
    const float cutoff = std::min(wanted / std::max(material.base_color.a, 1e-3F), 0.99F);
    const auto hole = [&](glm::u8vec4 p) { return static_cast<float>(p.a) < 255.0F * cutoff; };
    if (material.alpha_mode != AlphaMode::opaque && std::ranges::any_of(image.pixels, hole))
        surface.alpha_cutoff = cutoff;
    return surface;
}

void add_vertices(const Mesh& source, const Material& material, PlantMesh& mesh,
                  std::vector<glm::vec3>& painted) {
    const std::optional<Texture>& map = material.base_color_map;
    const bool mapped = map && map->uv_set < source.uvs.size();
    const glm::mat3 to_image = mapped ? map->uv_matrix() : glm::mat3(1.0F);
    for (std::size_t v = 0; v < source.positions.size(); ++v) {
        PlantVertex vertex{source.positions[v], source.normals[v]};
        if (mapped) vertex.uv = to_image * glm::vec3(source.uvs[map->uv_set][v], 1.0F);
        vertex.color = material.base_color;
        vertex.pivot = vertex.position;
        mesh.vertices.push_back(vertex);
        mesh.bounds.add(vertex.position);
        painted.push_back(source.colors.empty() ? glm::vec3(1.0F) : glm::vec3(source.colors[v]));
    }
}

/// Mipmaps stop while a typical piece still spans a few texels. Past that, the stripes of a palette
/// would run together, and a cut-out would be all hole or none.
std::uint32_t mips_for(std::span<const foliage::Piece> pieces, const PlantMesh& mesh,
                       std::uint32_t surface) {
    const Image& image = mesh.surfaces[surface].mips[0];
    std::vector<float> spans;
    for (const foliage::Piece& piece : pieces) {
        if (piece.surface != surface) continue;
        Box box;
        for (const std::uint32_t v : piece.vertices) box.add(glm::vec3(mesh.vertices[v].uv, 0.0F));
        const glm::vec2 texels = glm::vec2(box.size()) * glm::vec2(image.width, image.height);
        spans.push_back(std::min(texels.x, texels.y));
    }
    if (spans.empty()) return 0;
    std::ranges::sort(spans);
    return static_cast<std::uint32_t>(
        std::log2(std::clamp(spans[spans.size() / 2] / 4, 1.0F, 1e6F)));
}

/// Solid and squat, like a rock or a log.
bool is_rigid(std::span<const foliage::Piece> pieces, const Box& bounds) {
    const glm::vec3 size = bounds.size();
    return std::max(size.x, size.z) > 1.1F * size.y && pieces.size() < 6 &&
           std::ranges::none_of(pieces, &foliage::Piece::thin);
}

}  // namespace

std::uint32_t PlantMesh::level_at(float pixel_size) const {
    std::uint32_t level = 0;
    while (level + 1 < levels.size() && levels[level + 1] <= pixel_size) ++level;
    return level;
}

std::uint32_t PlantMesh::triangles(std::uint32_t level) const {
    std::uint32_t count = 0;
    for (const PlantSurface& surface : surfaces) count += surface.levels[level].count / 3;
    return count;
}

Result<PlantMesh> make_plant_mesh(const Model& model, Warnings& warnings) {
    const Result<Model> still = freeze(model, {});
    POPULACE_TRY(still);
    PlantMesh mesh;
    std::vector<glm::vec3> painted;
    std::vector<foliage::Piece> pieces;
    for (std::uint32_t m = 0; m < still->materials.size(); ++m) {
        const auto first_vertex = static_cast<std::uint32_t>(mesh.vertices.size());
        std::vector<std::uint32_t> indices;
        for (const Mesh& source : still->meshes) {
            if (source.material != m) continue;
            for (const std::uint32_t index : source.indices)
                indices.push_back(index + static_cast<std::uint32_t>(mesh.vertices.size()));
            add_vertices(source, still->materials[m], mesh, painted);
        }
        if (indices.empty()) continue;
        Result<PlantSurface> surface =
            in_file(model.name, surface_for(*still, still->materials[m], warnings));
        POPULACE_TRY(surface);
        mesh.surfaces.push_back(std::move(*surface));
        foliage::find_pieces(mesh, static_cast<std::uint32_t>(mesh.surfaces.size() - 1),
                             first_vertex, indices, pieces);
    }
    if (pieces.empty()) {
        return in_file<PlantMesh>(
            model.name, fail("it has no triangles with any area", "choose another plant model"));
    }
    foliage::set_wind_and_color(painted, mesh);
    for (foliage::Piece& piece : pieces) {
        foliage::add_specks(mesh, piece);
        mesh.surfaces[piece.surface].double_sided |= piece.thin;
    }
    if (is_rigid(pieces, mesh.bounds)) {
        for (PlantVertex& vertex : mesh.vertices) vertex.wind = 0.0F;
    }
    foliage::set_shading(pieces, mesh);
    foliage::plan_pruning(pieces, mesh);
    foliage::build_levels(pieces, mesh);
    for (std::uint32_t s = 0; s < mesh.surfaces.size(); ++s) {
        if (!mesh.surfaces[s].mips.empty())
            foliage::add_mips(mesh.surfaces[s], mips_for(pieces, mesh, s));
    }
    foliage::add_billboard(mesh);
    return mesh;
}

}  // namespace populace
