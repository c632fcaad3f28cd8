#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "populace/crowd.h"
#include "populace/footprint.h"
#include "populace/view.h"

// One map of a world, as `populace build` leaves it for a game. docs/map-format.md has its file.
namespace populace {

struct Building {
    std::string name;
    std::string model;   ///< A path, like those of its map.
    float scale = 1.0F;  ///< Of that.
    glm::dvec3 position{0.0};
    float heading = 0.0F;  ///< About +Y, in radians.
    float height = 0.0F;
    float cell_size = 1.0F;
    std::vector<glm::ivec2> cells;  ///< Those that it covers, from its position and turned with it.

    /// It borrows `cells`.
    [[nodiscard]] Footprint footprint() const;
};

struct Lane {
    std::vector<glm::vec3> points;
    bool closed = true;
};

struct Stand {
    glm::vec3 position{0.0F};
    float heading = 0.0F;  ///< About +Y, in radians.
};

/// People who stand about or walk. Points are relative to `Map::origin`.
struct Gathering {
    std::string name;
    std::uint64_t seed = 1;
    std::vector<std::string> characters;  ///< Globs. Empty is all.
    std::vector<std::string> clips;       ///< Globs. Empty is the idle or the walking ones.
    Interval scale{0.95F, 1.05F};

    std::vector<Stand> stands;
    std::vector<Lane> lanes;
    std::uint32_t walkers = 0;
    float speed = 0.0F;  ///< In metres a second. Zero is about that of their clips.
};

struct Viewpoint {
    std::string name;
    glm::dvec3 eye{0.0};
    glm::dvec3 look_at{0.0, 0.0, -1.0};
    float field_of_view = 0.7F;  ///< From top to bottom, in radians.
};

/// Its paths start from its own file's folder, and are empty for what it lacks.
struct Map {
    std::string name;
    glm::dvec3 origin{0.0};            ///< Of its crowd. Zero unless the ground lies far away.
    std::string ground;                ///< A model, with the roads' cuts and banks.
    std::vector<std::string> scenery;  ///< Models of roads, and of ground that has no plants.
    std::string field;  ///< It still has the plants under buildings, for footprints to hide.
    std::string cast;   ///< A baked crowd.

    std::vector<Building> buildings;
    std::vector<Gathering> gatherings;
    std::vector<Viewpoint> cameras;
    Lighting lighting;
    Wind wind;
};

struct MapCrowd {
    Crowd crowd;
    std::vector<MemberId> members;  ///< Those of each gathering in turn.
};

/// Everybody in the map, dressed and set walking. `cast` must outlive them, at the same address.
[[nodiscard]] Result<MapCrowd> populate(const Map& map, const BakedCrowd& cast);
void populate(const Map&, const BakedCrowd&&) = delete;

}  // namespace populace
