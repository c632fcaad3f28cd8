#include "io/foliage/write_instances.h"

#include <map>

#include <algorithm>

#include "core/fail.h"
#include "core/limits.h"
#include "core/maps.h"
#include "io/gltf_builder.h"

namespace populace::io {
namespace {

constexpr const char* instancing = "EXT_mesh_gpu_instancing";

/// One node's worth: a species in a square of cells, as (species, z, x, y).
using BlockKey = std::tuple<std::uint32_t, std::int32_t, std::int32_t, std::int32_t>;
using Blocks = std::map<BlockKey, std::vector<PlantRange>>;

/// Sparse cells are joined, up to 16 each way, so that a node is worth its JSON and its draw.
Blocks gather_blocks(const Field& field) {
    std::vector<PlantRange> ranges;
    field.cull({.thin = false}, ranges);
    std::vector<glm::dvec2> tallies(field.setup().species.size(),
                                    glm::dvec2(0.0));  // Plants, cells.
    for (std::uint32_t c = 0; c < field.cell_count(); ++c) {
        for (const PlantRun& run : field.cell(c).runs)
            tallies[run.species] += glm::dvec2(run.count, 1);
    }
    Blocks blocks;
    for (const PlantRange& range : ranges) {
        const glm::dvec2 tally = tallies[range.species];
        int join = 0;
        while (join < 4 && tally.x * (1 << 2 * join) < 256 * tally.y) ++join;
        const CellKey key = field.cell(range.cell).key;
        blocks[{range.species, key.z >> join, key.x >> join, key.y >> join}].push_back(range);
    }
    for (auto& [key, block] : blocks) {
        std::ranges::sort(block, {}, [&](const PlantRange& range) {
            return std::pair(field.cell(range.cell).key, range.first);
        });
    }
    return blocks;
}

class InstanceWriter {
public:
    explicit InstanceWriter(const Field& field) : field_(field) {}

    /// Its vertices are sunk, so that each instance's translation can be its root.
    std::uint32_t add_mesh(const Species& species, const Model& model) {
        const auto first_material = static_cast<std::uint32_t>(materials_.size());
        for (Material material : model.materials) {
            for (const MapSlot& slot : map_slots) {
                if (auto& map = material.*slot.map) map->image = share(model.images[map->image]);
            }
            materials_.push_back(std::move(material));
        }
        nlohmann::json primitives;
        for (Mesh mesh : model.meshes) {
            for (glm::vec3& position : mesh.positions) position.y -= species.sink;
            primitives.push_back({{"attributes", out_.add_attributes(mesh)},
                                  {"indices", out_.add_indices(out_.add_index_view(mesh.indices), 0,
                                                               mesh.indices.size())},
                                  {"material", first_material + mesh.material}});
        }
        return out_.append("meshes",
                           {{"name", species.name}, {"primitives", std::move(primitives)}});
    }

    void add_block(const Species& species, std::uint32_t mesh, std::span<const PlantRange> block) {
        const glm::dvec3 first = field_.cell(block[0].cell).origin;
        const glm::dvec3 origin = first + glm::dvec3(0, 64, 0);
        std::vector<glm::vec3> roots, scales, tints;
        std::vector<glm::vec4> rotations;
        for (const PlantRange& range : block) {
            const CellView cell = field_.cell(range.cell);
            for (const Plant& plant : cell.plants.subspan(range.first, range.count)) {
                const glm::quat turn = plant.rotation();
                roots.push_back(glm::vec3(cell.origin - origin) + plant.offset());
                rotations.emplace_back(turn.x, turn.y, turn.z, turn.w);
                scales.emplace_back(plant.scale());
                tints.push_back(plant.tint(species));
            }
        }
        nlohmann::json attributes{{"TRANSLATION", add_instance_data(roots)},
                                  {"ROTATION", add_instance_data(rotations)},
                                  {"SCALE", add_instance_data(scales)}};
        if (species.color_variation > 0.0F) attributes["_COLOR_0"] = add_instance_data(tints);
        nodes_.push_back(out_.append(
            "nodes", {{"name", fmt::format("{}_{}", species.name, nodes_.size())},
                      {"mesh", mesh},
                      {"translation", {origin.x, origin.y, origin.z}},
                      {"extensions", {{instancing, {{"attributes", std::move(attributes)}}}}}}));
    }

    Result<void> write(const std::filesystem::path& path) {
        POPULACE_TRY(out_.add_materials(materials_, images_));
        nlohmann::json scene{{"name", path.stem().string()}};
        if (!nodes_.empty()) {
            scene["nodes"] = nodes_;
            out_.use_extension(instancing);
            // Without it a reader would show one plant for each node, and say nothing.
            out_.json()["extensionsRequired"].push_back(instancing);
        }
        out_.json()["scene"] = out_.append("scenes", std::move(scene));
        return out_.write(path);
    }

private:
    std::uint32_t share(const Image& image) {
        const auto same = std::ranges::find_if(images_, [&](const Image& other) {
            return other.width == image.width && other.encoded == image.encoded &&
                   other.pixels == image.pixels;
        });
        const auto index = static_cast<std::uint32_t>(same - images_.begin());
        if (same == images_.end()) images_.push_back(image);
        return index;
    }

    template <int Width>
    std::uint32_t add_instance_data(const std::vector<glm::vec<Width, float>>& values) {
        constexpr int float_component = 5126;
        return out_.append("accessors",
                           {{"bufferView", out_.add_view(std::as_bytes(std::span(values)))},
                            {"componentType", float_component},
                            {"count", values.size()},
                            {"type", fmt::format("VEC{}", Width)}});
    }

    const Field& field_;
    GltfBuilder out_;
    std::vector<Material> materials_;
    std::vector<Image> images_;
    std::vector<std::uint32_t> nodes_;
};

}  // namespace

Result<void> write_instances(const Field& field, std::span<const Model> plants,
                             const std::filesystem::path& path) {
    constexpr std::size_t instance_bytes = 52;
    const std::size_t count = field.size() - field.hidden();
    if (count * instance_bytes > limits::file_bytes) {
        return in_file<void>(
            path.string(),
            fail(fmt::format("{} plants would take {} bytes; the limit for a file is {}", count,
                             count * instance_bytes, limits::file_bytes),
                 "leave some out with --hide, or merge small plants into clumps"));
    }
    InstanceWriter writer(field);
    std::map<std::uint32_t, std::uint32_t> meshes;
    for (const auto& [key, block] : gather_blocks(field)) {
        const std::uint32_t index = std::get<0>(key);
        const Species& species = field.setup().species[index];
        if (!meshes.contains(index)) meshes[index] = writer.add_mesh(species, plants[index]);
        writer.add_block(species, meshes[index], block);
    }
    return in_file(path.string(), writer.write(path));
}

}  // namespace populace::io
