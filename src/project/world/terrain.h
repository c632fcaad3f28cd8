#pragma once

#include <filesystem>
#include <memory>

#include "populace/model.h"
#include "world/bake/site.h"

namespace populace::project {

/// A map's ground, as its files have it.
struct Terrain {
    std::vector<Model> models;  ///< For each source.
    std::shared_ptr<const Ground> ground;

    [[nodiscard]] const foliage::GroundData& data() const { return GroundAccess::of(*ground); }
};

[[nodiscard]] Result<Terrain> read_terrain(std::span<const GroundSource> sources,
                                           Warnings& warnings);

/// The plan's map, with the origin and the fog that suit that ground.
[[nodiscard]] Map map_on(const world::MapPlan& plan, const Terrain& terrain);

/// The ground once its roads are built.
struct Roadworks {
    std::vector<world::Course> courses;
    std::unique_ptr<world::Earthworks> works;
    foliage::Surface changed;
    const Terrain* terrain = nullptr;

    [[nodiscard]] world::Site site() const { return {terrain->data(), changed, *works}; }
};

/// Cuts and fills the paintable models of `terrain`, and then drapes over them. Its `ground` stays
/// as it was. `file` is the world's.
[[nodiscard]] Result<Roadworks> build_roads(const std::filesystem::path& file,
                                            const world::MapPlan& map, Terrain& terrain,
                                            Executor& executor, Warnings& warnings);

/// One model of those that have that role. A large mesh is cut into square tiles, each on a node of
/// its own, for engines to cull.
[[nodiscard]] Model tiled_ground(std::span<const GroundSource> sources,
                                 std::span<const Model> models, GroundRole role,
                                 Executor& executor);

}  // namespace populace::project
