#include "project/godot/plants.h"

#include "core/fail.h"
#include "core/limits.h"
#include "io/engines/godot_code.h"
#include "io/file_log.h"
#include "project/foliage/field_models.h"
#include "project/godot/plant_cells.h"

namespace populace::project {
namespace {

/// As text a plant takes 130 bytes, which Godot is slow to read.
constexpr std::size_t most_plants_as_text = 500'000;
constexpr std::size_t instance_bytes = 64;

godot::Vertex vertex_of(const PlantVertex& v) {
    return {v.position,
            v.normal,
            v.uv,
            {{{v.color, v.wind},
              {v.pivot, v.openness},
              {v.spread, v.thin},
              {v.grow_from, v.grow_until, v.gone_at, 0.0F}}}};
}

/// Makes the mesh and materials of each species.
class Nursery {
public:
    Nursery(const Wind& wind, Kit& kit) : wind_(wind), kit_(kit) {
        const Image noise = wind_image();
        const std::span<const std::byte> texels = std::as_bytes(std::span(noise.pixels));
        noise_ =
            godot::data_texture({texels.begin(), texels.end()}, "RGBA8",
                                {noise.width, noise.height}, kit.file("textures", "wind", ".res"));
    }

    /// `largest` is the scale of its largest plant, which Godot's levels of detail do not know.
    Result<godot::Ref> grow(const Species& species, const PlantMesh& mesh, float largest) {
        godot::MeshShape shape{.bounds = swaying_bounds(species)};
        for (const float size : std::span(mesh.levels).subspan(1))
            shape.pixel_sizes.push_back(size * largest);
        for (const PlantSurface& surface : mesh.surfaces) {
            const Result<godot::Ref> material = material_of(species, surface);
            POPULACE_TRY(material);
            godot::MeshSurface& out = shape.surfaces.emplace_back(godot::MeshSurface{*material});
            std::ranges::transform(mesh.vertices, std::back_inserter(out.vertices), vertex_of);
            for (const IndexRange& level : surface.levels) {
                const auto first = mesh.indices.begin() + level.first;
                out.levels.emplace_back(first, first + level.count);
            }
        }
        return godot::array_mesh(shape, kit_.file("plants", species.name, ".tres"));
    }

private:
    Result<godot::Ref> material_of(const Species& species, const PlantSurface& surface) {
        ShaderTraits traits;
        if (surface.alpha_cutoff > 0.0F) traits.features.emplace_back("CUTOUT");
        if (surface.double_sided) traits.features.emplace_back("TWO_SIDED");
        if (!surface.mips.empty())
            traits.sampling = {.wrap_u = surface.wrap_u, .wrap_v = surface.wrap_v};
        const Result<godot::Ref> shader = kit_.shader("plant", traits, species.name);
        POPULACE_TRY(shader);
        const Thinning thinning = Thinning::of(species);
        godot::Properties values{
            {"wind_velocity", godot::vector(wind_.velocity)},
            {"wind_strength", wind_.strength},
            {"wind_noise", noise_},
            {"thinning_course", godot::vector(glm::vec3(thinning.from, thinning.until, 1.0F))},
            {"bounds_min", godot::vector(species.bounds.min)},
            {"bounds_max", godot::vector(species.bounds.max)},
            {"sink_depth", species.sink},
            {"shade_range", species.color_variation},
            {"sway_limit", species.sway},
            {"alpha_cutoff", surface.alpha_cutoff},
            {"emissive", godot::vector(surface.emissive)}};
        if (!surface.mips.empty()) {
            values.emplace_back("base_color_map", texture_of(species.name, surface.mips));
            values.emplace_back("smallest_mip", static_cast<double>(surface.mips.size() - 1));
        }
        return shader_material(*shader, std::move(values));
    }

    godot::Ref texture_of(const std::string& name, std::span<const Image> mips) {
        const auto hash = [](const Image& mip) {
            return io::content_hash(std::as_bytes(std::span(mip.pixels))) + mip.width;
        };
        godot::Ref& texture = textures_[{hash(mips.front()), hash(mips.back())}];
        if (!texture) texture = godot::mipmapped_texture(mips, kit_.file("textures", name, ".res"));
        return texture;
    }

    const Wind& wind_;
    Kit& kit_;
    godot::Ref noise_;
    std::map<std::pair<std::uint64_t, std::uint64_t>, godot::Ref> textures_;
};

godot::Node cell_node(PlantCell& cell, const Species& species, const godot::Ref& mesh) {
    // Godot measures to the middle of the box.
    const float reach = Thinning::of(species).until + glm::length(cell.bounds.size()) / 2;
    godot::Node node{cell.name,
                     "MultiMeshInstance3D",
                     {{"custom_aabb", godot::aabb(cell.bounds)},
                      {"visibility_range_end", reach},
                      {"multimesh", godot::multi_mesh(mesh, std::move(cell.instances), false)},
                      {"metadata/counts", cell.counts},
                      {"metadata/step", cell.step}}};
    // Shadows of grass cost far more than they show.
    if (species.bounds.size().y * cell.largest < 1.5F)
        node.properties.insert(node.properties.begin(), {"cast_shadow", 0});
    return node;
}

Result<void> check_size(std::size_t plants) {
    if (plants * instance_bytes < limits::file_bytes) return {};
    return fail(fmt::format("{} plants would take {} bytes in Godot; the limit is {}", plants,
                            plants * instance_bytes, limits::file_bytes),
                "leave some out with --hide, or merge small plants into clumps");
}

}  // namespace

Result<godot::Node> plants_node(const FieldScene& scene, const Wind& wind, const glm::dvec3& origin,
                                Kit& kit) {
    ExportJob& job = kit.job();
    job.report.plants = scene.field.size() - scene.field.hidden_count();
    POPULACE_TRY(check_size(job.report.plants));
    const auto meshes = make_plant_meshes(scene.plants, job.executor, job.warnings);
    POPULACE_TRY(meshes);
    std::vector<PlantCell> cells = plant_cells(scene.field, *meshes, origin, job.executor);
    if (cells.size() > godot::most_packed_nodes) {
        return fail(fmt::format("its plants would take {} nodes in Godot; the limit is {}",
                                cells.size(), godot::most_packed_nodes),
                    "leave some out with --hide, or give its layers a larger cell_size");
    }
    job.add("plants.gd", godot::plants_script());
    godot::Node plants{"Plants",
                       "Node3D",
                       {{"script", godot::resource("Script", {}, "plants.gd")},
                        {"wind_velocity", godot::vector(wind.velocity)},
                        {"wind_strength", wind.strength}}};
    Nursery nursery(wind, kit);
    NodeNames names;
    for (auto first = cells.begin(); first != cells.end();) {
        const std::uint32_t index = first->species;
        const std::span own(first, std::ranges::upper_bound(cells, index, {}, &PlantCell::species));
        first += std::ssize(own);
        const Species& species = scene.field.setup().species[index];
        const float largest = std::ranges::max_element(own, {}, &PlantCell::largest)->largest;
        const Result<godot::Ref> mesh = nursery.grow(species, (*meshes)[index], largest);
        POPULACE_TRY(mesh);
        godot::Node node{names.take(species.name), "Node3D", {{"metadata/species", species.name}}};
        for (PlantCell& cell : own) node.children.push_back(cell_node(cell, species, *mesh));
        if (job.report.plants > most_plants_as_text) {
            node = {.name = node.name,
                    .instance = godot::packed_scene(node, "plants/" + node.name + ".scn")};
        }
        plants.children.push_back(std::move(node));
    }
    return plants;
}

}  // namespace populace::project
