#include "project/world/terrain.h"

#include <algorithm>

#include "core/fail.h"
#include "geometry/join.h"
#include "project/foliage/field_models.h"
#include "project/world/roads.h"
#include "world/bake/carve.h"

namespace populace::project {
namespace {

/// About how many a tile has. Its indices then fit 16 bits.
constexpr double tile_triangles = 32768;

/// The indices of each tile, row by row.
std::vector<std::vector<std::uint32_t>> tiles_of(const Mesh& mesh) {
    Box box;
    for (const glm::vec3& position : mesh.positions) box.add(position);
    const glm::dvec2 size = glm::dvec2(box.size().x, box.size().z) + 1e-3;
    const double wanted = static_cast<double>(mesh.indices.size()) / 3 / tile_triangles;
    if (wanted < 2.0) return {mesh.indices};
    // A power of two, so that a change to a road seldom moves the borders.
    const double side = std::exp2(std::ceil(std::log2(
        std::max(std::sqrt(size.x * size.y / wanted), std::max(size.x, size.y) / wanted))));
    const glm::uvec2 count(glm::ceil(size / side));
    std::vector<std::vector<std::uint32_t>> tiles(std::size_t{count.x} * count.y);
    const auto scale = static_cast<float>(1 / side);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const std::uint32_t* corners = &mesh.indices[i];
        const glm::vec3 sum =
            mesh.positions[corners[0]] + mesh.positions[corners[1]] + mesh.positions[corners[2]];
        const glm::vec3 at = glm::max(sum / 3.0F - box.min, 0.0F) * scale;
        const glm::uvec2 tile = glm::min(glm::uvec2(at.x, at.z), count - 1U);
        for (int k = 0; k < 3; ++k) tiles[tile.y * count.x + tile.x].push_back(corners[k]);
    }
    std::erase_if(tiles, [](const auto& tile) { return tile.empty(); });
    return tiles;
}

Result<void> carve_all(std::span<const world::Course> courses,
                       std::span<const GroundSource> sources, Terrain& terrain,
                       foliage::Surface& changed, Executor& executor) {
    const auto digs = [](const world::Course& course) {
        return course.road->fit == RoadFit::cut || !course.spans.empty();
    };
    if (std::ranges::none_of(courses, digs)) return {};
    const world::Earthworks works(courses);
    for (std::size_t g = 0; g < sources.size(); ++g) {
        if (sources[g].role != GroundRole::paintable) continue;
        Model& model = terrain.models[g];
        for (Mesh& mesh : model.meshes) {
            POPULACE_TRY(
                in_file(sources[g].file, world::carve(mesh, model.nodes[mesh.node].rest.translation,
                                                      works, changed, executor)));
        }
    }
    return {};
}

}  // namespace

Result<Terrain> read_terrain(std::span<const GroundSource> sources, Warnings& warnings) {
    Result<std::vector<Model>> models = read_ground_models(sources, warnings, {.keys = true});
    POPULACE_TRY(models);
    Result<Ground> ground = ground_of(sources, *models, warnings);
    POPULACE_TRY(ground);
    return Terrain{std::move(*models), std::make_shared<Ground>(std::move(*ground))};
}

Map map_on(const world::MapPlan& plan, const Terrain& terrain) {
    // Floats hold places to a quarter of a millimetre within this many metres of the origin.
    constexpr double near = 2048.0;
    Map map = plan.map;
    const foliage::Extent& land = terrain.data().paintable.bounds();
    map.origin = glm::trunc((land.min + land.max) / (2 * near)) * near;
    if (map.lighting.fog_distance == 0.0F)
        map.lighting.fog_distance =
            static_cast<float>(std::max(3 * glm::distance(land.min, land.max), 1000.0));
    return map;
}

Result<Roadworks> build_roads(const std::filesystem::path& file, const world::MapPlan& map,
                              Terrain& terrain, Executor& executor, Warnings& warnings) {
    Roadworks out{.terrain = &terrain};
    const std::vector<GroundSource>& sources = map.foliage.ground;
    for (const bool cutting : {true, false}) {
        std::optional<Ground> shaped;
        const std::size_t first = out.courses.size();
        for (const world::RoadPlan& road : map.roads) {
            if ((road.fit == RoadFit::cut) != cutting) continue;
            if (!shaped && !out.changed.triangles.empty()) {
                Warnings repeated;
                POPULACE_TRY(ground_of(sources, terrain.models, repeated).map([&](Ground&& ground) {
                    shaped.emplace(std::move(ground));
                }));
            }
            const foliage::Surface& ground =
                GroundAccess::of(shaped ? *shaped : *terrain.ground).paintable;
            POPULACE_TRY(plot_road(file, road, ground, out.courses, warnings));
        }
        POPULACE_TRY(carve_all(std::span(out.courses).subspan(first), sources, terrain, out.changed,
                               executor));
    }
    out.changed.index(0.5);
    out.works = std::make_unique<world::Earthworks>(out.courses);
    for (const world::Course& course : out.courses)
        warn_of_misfit(file, course, out.site(), warnings);
    return out;
}

Model tiled_ground(std::span<const GroundSource> sources, std::span<const Model> models,
                   GroundRole role, Executor& executor) {
    Model out{.name = "ground"};
    for (std::size_t g = 0; g < sources.size(); ++g) {
        if (sources[g].role != role) continue;
        const std::vector<std::uint32_t> materials = adopt_materials(models[g], out);
        for (const Mesh& mesh : models[g].meshes) {
            if (mesh.indices.empty()) continue;
            const std::vector<std::vector<std::uint32_t>> tiles = tiles_of(mesh);
            const std::size_t first = out.meshes.size();
            out.meshes.resize(first + tiles.size());
            out.nodes.resize(first + tiles.size(), models[g].nodes[mesh.node]);
            executor.for_each(tiles.size(), [&](std::size_t t, unsigned) {
                std::vector<std::uint32_t> places;
                Mesh& tile = out.meshes[first + t] = cut_out(mesh, tiles[t], places);
                tile.node = static_cast<std::uint32_t>(first + t);
                tile.material = materials[mesh.material];
                if (tiles.size() > 1) out.nodes[tile.node].name += fmt::format("_{}", t);
                tile.name = out.nodes[tile.node].name;
            });
        }
    }
    return out;
}

}  // namespace populace::project
