#include "io/foliage/plant_instances.h"

#include <algorithm>
#include <map>

#include "core/fail.h"
#include "core/limits.h"
#include "geometry/join.h"

namespace populace::io {
namespace {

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

/// Its vertices are sunk, so that each instance's translation can be its root.
std::uint32_t add_species(const Species& species, const Model& model, InstancedScene& scene) {
    const std::vector<std::uint32_t> materials = adopt_materials(model, scene.looks());
    std::vector<InstancedScene::Piece> pieces;
    for (Mesh mesh : model.meshes) {
        for (glm::vec3& position : mesh.positions) position.y -= species.sink;
        pieces.push_back(scene.add_piece(mesh, materials[mesh.material]));
    }
    return scene.add_mesh(species.name, pieces);
}

InstancedScene::Instances instances_in(const Field& field, std::span<const PlantRange> block) {
    const Species& species = field.setup().species[block[0].species];
    InstancedScene::Instances out{field.cell(block[0].cell).origin + glm::dvec3(0, 64, 0)};
    for (const PlantRange& range : block) {
        const CellView cell = field.cell(range.cell);
        for (const Plant& plant : cell.plants.subspan(range.first, range.count)) {
            out.add(glm::vec3(cell.origin - out.origin) + plant.offset(), plant.rotation(),
                    plant.scale());
            if (species.color_variation > 0.0F) out.tints.push_back(plant.tint(species));
        }
    }
    return out;
}

}  // namespace

Result<void> add_plants(const Field& field, std::span<const Model> plants, InstancedScene& scene) {
    constexpr std::size_t instance_bytes = 52;
    const std::size_t count = field.size() - field.hidden_count();
    if (count * instance_bytes > limits::file_bytes) {
        return fail(fmt::format("{} plants would take {} bytes; the limit for a file is {}", count,
                                count * instance_bytes, limits::file_bytes),
                    "leave some out with --hide, or merge small plants into clumps");
    }
    std::map<std::uint32_t, std::uint32_t> meshes;
    for (const auto& [key, block] : gather_blocks(field)) {
        const std::uint32_t index = std::get<0>(key);
        const Species& species = field.setup().species[index];
        if (!meshes.contains(index)) meshes[index] = add_species(species, plants[index], scene);
        scene.add_instances(species.name, meshes[index], instances_in(field, block));
    }
    return {};
}

}  // namespace populace::io
