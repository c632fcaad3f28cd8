#include "project/exports/vat_figure.h"

#include <map>

#include "core/fail.h"
#include "crowd/layout.h"
#include "crowd/wearing.h"
#include "geometry/join.h"
#include "io/image_codec.h"

namespace populace::project {
namespace {

/// The worn triangles of one material.
struct Batch {
    std::vector<std::uint32_t> indices;
    bool double_sided = false;
};

/// Colours become the vertices', since OpenVAT's shaders take one material for a mesh.
void apply_looks(Mesh& mesh, std::span<const std::uint32_t> sources,
                 std::span<const layout::Variant> looks) {
    mesh.uvs.resize(1);
    mesh.uvs[0].resize(sources.size(), glm::vec2(0.0F));
    mesh.colors.resize(sources.size(), glm::vec4(1.0F));
    for (std::size_t v = 0; v < sources.size(); ++v) {
        const layout::Variant& look = looks[sources[v]];
        mesh.uvs[0][v] = mesh.uvs[0][v] * look.uv_scale + look.uv_offset;
        mesh.colors[v] = glm::min(mesh.colors[v] * look.color, 1.0F);
    }
    if (std::ranges::count(mesh.colors, glm::vec4(1.0F)) == std::ssize(sources)) mesh.colors = {};
}

/// One channel of an image, as grey.
Image grey_of(const Image& image, int channel, float factor) {
    Image grey{{}, image.width, image.height};
    for (const glm::u8vec4& pixel : image.pixels) {
        const auto level = std::lrint(static_cast<float>(pixel[channel]) * std::min(factor, 1.0F));
        grey.pixels.emplace_back(level, level, level, 255);
    }
    return grey;
}

}  // namespace

VatFigure vat_figure(const BakedCrowd& crowd, const Character& who, const Outfit& outfit) {
    const Wearing wearing{crowd.wardrobe, outfit.body, outfit.slots};
    std::map<std::uint32_t, Batch> batches;
    std::vector<layout::Variant> looks(crowd.mesh.positions.size());
    for (const Part& part : who.parts) {
        const Choice* choice = wearing.choice_for(part);
        for (const Surface& surface : part.surfaces) {
            if (choice == nullptr || wearing.covers(surface) || surface.index_count == 0) continue;
            layout::Variant look;
            if (surface.variants != none) {
                look = layout::read<layout::Variant>(
                    &crowd.animation[surface.variants + layout::variant_words * choice->variant]);
            }
            look.color *= glm::vec4(choice->tint, 1.0F);
            Batch& batch = batches[surface.material];
            batch.double_sided = batch.double_sided || surface.double_sided;
            for (const std::uint32_t vertex :
                 std::span(crowd.mesh.indices).subspan(surface.first_index, surface.index_count)) {
                batch.indices.push_back(vertex);
                looks[vertex] = look;
            }
        }
    }
    VatFigure figure{{.name = who.name, .nodes = {{who.name}}}};
    std::vector<std::uint32_t> sources;
    for (const auto& [index, batch] : batches) {
        Mesh& mesh = figure.model.meshes.emplace_back(cut_out(crowd.mesh, batch.indices, sources));
        apply_looks(mesh, sources, looks);
        Material material = crowd.materials[index];
        material.double_sided = material.double_sided && batch.double_sided;
        mesh.name = who.name;
        mesh.material =
            adopt_materials({.materials = {material}, .images = crowd.images}, figure.model)[0];
        figure.vertices.insert(figure.vertices.end(), sources.begin(), sources.end());
    }
    return figure;
}

Result<void> add_loose_maps(const Model& model, const std::string& stem, ExportJob& job) {
    const Material& material = model.materials[0];
    const auto add = [&](const char* kind, const std::optional<Texture>& map, int channel = -1,
                         float factor = 1.0F) -> Result<void> {
        if (!map) return {};
        const Image& image = model.images[map->image];
        return io::as_png(channel < 0 ? image : grey_of(image, channel, factor))
            .map([&](std::vector<std::byte>&& png) {
                job.add(fmt::format("{}_{}.png", stem, kind), std::move(png));
            });
    };
    POPULACE_TRY(add("basecolor", material.base_color_map));
    POPULACE_TRY(add("normal", material.normal_map));
    POPULACE_TRY(add("emission", material.emissive_map));
    POPULACE_TRY(add("occlusion", material.occlusion_map, 0));
    POPULACE_TRY(add("roughness", material.rough_metal_map, 1, material.roughness));
    return add("metallic", material.rough_metal_map, 2, material.metallic);
}

}  // namespace populace::project
