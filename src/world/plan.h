#pragma once

#include <optional>
#include <string>
#include <vector>

#include <map>
#include "populace/internal/edited.h"
#include "populace/map.h"
#include "populace/sweep.h"

// What a world file says. Paths are ready to open, and a `line` is one of that file. A `recipe` is
// text that changes whenever any setting of its part does.
namespace populace::world {

enum class Passage { open, bridge, tunnel };

/// Between two of a road's points, counted from zero.
struct PointRange {
    std::uint32_t from = 0;
    std::uint32_t to = none;  ///< Or the end.
};

struct SpanPlan {
    Passage passage = Passage::bridge;
    PointRange points;
    std::string profile;  ///< Empty is a stone one that fits the road.
};

struct PropPlan {
    std::string model;
    PropOptions options;
};

struct RoadPlan {
    std::string name;
    std::uint32_t line = 0;
    std::string path;  ///< In place of `points`.
    std::vector<CurvePoint> points;
    std::vector<bool> grounded;  ///< For each of those: it takes its height from the ground.
    bool on_ground = false;      ///< All do.
    glm::dvec3 offset{0.0};
    std::optional<CurveKind> curve;
    std::optional<bool> closed;

    std::string profile = "road";
    std::optional<float> width;
    std::vector<MaterialImage> textures;
    UvMode uv = UvMode::tile;
    float tile = 1.0F;

    RoadFit fit = RoadFit::cut;
    float bank = 0.55F;  ///< In radians.
    float verge = 0.3F;  ///< In metres: how far from its edge plants are cleared.
    std::vector<SpanPlan> spans;
    std::vector<PropPlan> props;
};

struct GridPlan {
    glm::dvec2 origin{0.0};
    float cell_size = 1.0F;
    float heading = 0.0F;
};

struct BuildingPlan {
    std::string name;
    std::uint32_t line = 0;
    std::string model;
    glm::ivec2 at{0};
    float heading = 0.0F;  ///< On top of the grid's.
    float scale = 1.0F;
    std::optional<double> y;
    std::vector<glm::ivec2> cells;  ///< Empty is those under its model.
};

struct CrowdPlan {
    Gathering gathering;  ///< Without its places, lanes or walkers.
    std::uint32_t line = 0;
    std::uint32_t count = 0;

    Boundary area;
    float spacing = 0.0F;  ///< Zero goes by their size.
    std::optional<glm::dvec2> facing;

    std::uint32_t road = none;
    PointRange between;
    std::uint32_t lanes = 0;  ///< Each way. Zero is as many as fit.
};

struct CastPlan {
    std::string name;
    std::uint32_t line = 0;
    std::vector<MaterialImage> textures;
    std::vector<std::string> characters;
    std::vector<std::string> clips;
    std::vector<std::string> animations;
    std::vector<std::string> exclude;
    std::optional<float> tolerance;
    std::string recipe;
};

/// A stroke that removes plants of the rules, as seen from above.
struct Erasure {
    float radius = 1.0F;
    float falloff = 0.0F;
    std::vector<std::string> plants;  ///< Names of species. Empty is all.
    std::vector<glm::dvec2> points;

    bool operator==(const Erasure&) const = default;
};

struct MapPlan {
    Map map;             ///< Only its name, cameras, lighting and wind. Fog may be left at zero.
    FieldSetup foliage;  ///< With the ground.
    std::vector<std::string> painted;
    std::vector<Erasure> erased;
    std::vector<RoadPlan> roads;
    GridPlan grid;
    std::vector<BuildingPlan> buildings;
    std::uint32_t cast = none;
    std::vector<CrowdPlan> crowds;
    std::map<std::string, std::uint32_t> file_lines;  ///< Where each file is first named.

    struct Recipes {
        std::string ground, roads, foliage, models, rest;  ///< `models` are those of buildings.
    } recipes;
};

struct Plan {
    std::vector<CastPlan> casts;
    std::vector<MapPlan> maps;
};

}  // namespace populace::world
