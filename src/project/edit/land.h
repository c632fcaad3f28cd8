#pragma once

#include "populace/internal/editor.h"
#include "populace/plant_mesh.h"
#include "project/edit/draft.h"
#include "project/world/terrain.h"
#include "render/still.h"

// What is made from a draft, in the background. None of it changes once it is made.
namespace populace::edit {

/// A plant or a building.
struct Asset {
    Model model;
    Box bounds;
    PlantMesh mesh{.levels = {0.0F}};  ///< Of a plant. By default it draws nothing.
};

using AssetPtr = std::shared_ptr<const Asset>;

[[nodiscard]] Result<Asset> read_plant_asset(Species species, Warnings& warnings);
[[nodiscard]] Result<Asset> read_building_asset(const std::string& model, Warnings& warnings);

/// A species' model, clump and clump radius.
using PlantKey = std::tuple<std::string, std::uint32_t, float>;

[[nodiscard]] inline PlantKey key_of(const Species& species) {
    return {species.model, species.clump, species.clump > 1 ? species.clump_radius : 0.0F};
}

struct RoadLook {
    const world::RoadPlan* plan = nullptr;
    std::vector<const world::Course*> courses;
    render::Still surface;
    render::Still extras;  ///< Bridges, tunnels and props.
};

/// The ground with its roads.
struct Works {
    std::shared_ptr<const WorldText> world;  ///< Which the courses borrow.
    std::unique_ptr<project::Terrain> terrain;
    project::Roadworks roads;
    std::vector<render::Still> ground;
    std::vector<RoadLook> looks;  ///< For each road.
};

/// Where buildings stand on one `Works`.
struct Plots {
    world::GridPlan grid;
    std::vector<std::pair<world::BuildingPlan, Building>> placed;
};

struct People {
    Map map;
    std::shared_ptr<const BakedCrowd> cast;
};

/// One map, as far as it has been made.
struct Land {
    std::uint32_t map = none;
    std::optional<Error> failure;  ///< Why it has no ground.
    std::uint64_t ground = 0;      ///< As in `Bed`.
    std::shared_ptr<const Works> works;
    std::map<std::string, AssetPtr> buildings;
    std::shared_ptr<const Plots> plots;
    std::map<PlantKey, AssetPtr> plants;
    BedPtr sown;
    std::shared_ptr<const People> people;
    std::vector<EditorNotice> problems;

    bool operator==(const Land& other) const {
        return std::tie(map, works, buildings, plants, sown, people, problems) ==
               std::tie(other.map, other.works, other.buildings, other.plants, other.sown,
                        other.people, other.problems);
    }
};

/// It has no cells if it lacks a model, or ground to stand on.
[[nodiscard]] Building place_on(const Land& land, const world::BuildingPlan& plan,
                                const world::GridPlan& grid, Warnings& warnings);

}  // namespace populace::edit
