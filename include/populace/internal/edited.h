#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "populace/field_setup.h"
#include "populace/sweep.h"

// The parts of a map, as `Editor` shows them and takes them back. docs/worlds.md has their meaning.
// Paths are ready to open, and angles are in radians.
namespace populace {

struct EditedBuilding {
    std::string name;
    std::string model;
    glm::ivec2 at{0};      ///< A corner of the grid.
    float heading = 0.0F;  ///< On top of the grid's.

    /// Of the model. Empty until that is read, and where there is no ground.
    Box bounds;
    glm::dmat4 to_world{1.0};
};

enum class RoadFit {
    cut,    ///< The ground is cut and filled to meet the road.
    drape,  ///< The road follows the ground.
    free,   ///< Neither.
};

struct RoadPoint {
    glm::dvec3 position{0.0};
    bool grounded = true;  ///< It takes its height from the ground.
    float roll = 0.0F;
    float width = 0.0F;  ///< Zero is the road's.
};

struct RoadMaterial {
    std::string name;
    std::string texture;  ///< Empty is none.
};

struct EditedRoad {
    std::string name;
    std::vector<RoadPoint> points;  ///< With any handles. Empty if its line is in another file.
    CurveKind curve = CurveKind::smooth;
    bool closed = false;

    std::string profile = "road";
    float width = 0.0F;  ///< Zero is the profile's.
    std::vector<RoadMaterial> materials;
    UvMode uv = UvMode::tile;
    float tile = 1.0F;
    RoadFit fit = RoadFit::cut;
    float bank = 0.55F;
    float verge = 0.3F;

    /// For showing only: its centre lines, with a point about every metre.
    std::vector<std::vector<glm::dvec3>> lines;

    /// Whether that point shapes the curve without lying on it.
    [[nodiscard]] bool is_handle(std::size_t point) const { return point % stride() != 0; }

    /// From one point on the curve to the next.
    [[nodiscard]] std::uint32_t stride() const {
        return curve == CurveKind::cubic ? 3 : curve == CurveKind::quadratic ? 2 : 1;
    }
};

/// Where all weights of a list are zero, the default applies.
struct NameWeight {
    std::string name;
    std::uint32_t weight = 0;

    bool operator==(const NameWeight&) const = default;
};

struct EditedCast {
    std::vector<std::string> characters;
    std::vector<NameWeight> clips;  ///< All that they have. Those with a weight are baked.
    float tolerance = 0.0F;         ///< In metres. Zero goes by each character's size.
};

struct EditedCrowd {
    std::string name;
    std::uint32_t count = 0;
    std::uint32_t road = none;  ///< To walk along, in place of `area`.
    Boundary area;
    float spacing = 0.0F;     ///< In an area. Zero goes by their size.
    std::uint32_t lanes = 0;  ///< On a road, each way. Zero is as many as fit.
    std::vector<NameWeight> characters;
    std::vector<NameWeight> clips;
    Interval scale{0.95F, 1.05F};
};

}  // namespace populace
