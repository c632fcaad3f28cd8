#pragma once

#include <functional>
#include <span>
#include <vector>

#include "populace/planting.h"
#include "support/testing.h"

namespace populace::test {

/// Ground to be.
struct Land {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    glm::dvec3 offset{0.0};
    GroundRole role = GroundRole::paintable;

    /// Counter-clockwise from its front.
    Land& quad(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const glm::vec3& d);

    /// Level and facing up, from (x0, z0) to (x1, z1).
    Land& floor(float x0, float z0, float x1, float z1, float y = 0);
};

Ground ground_of(const std::vector<Land>& lands);

/// The grounds of the shared cases: 100 m square; half of that at 45 degrees; and a deck at 8 m.
Land flat_land(float y = 0);
Land ramp_land();
Land bridge_land();

/// A square of that side about the origin, in 2 m squares.
Land hilly_land(int side, const std::function<float(float x, float z)>& height);
float hills(float x, float z);

/// A field with these layers, each scattered. By default each has one species.
Field sown(const Ground& ground, std::vector<Layer> layers, std::vector<Species> species = {});

struct Standing {
    glm::dvec3 root;
    std::uint32_t species;
    Plant looks;  ///< Without its root.

    bool operator==(const Standing&) const = default;
    bool operator<(const Standing& other) const;
};

/// Sorted. Those under footprints are left out.
std::vector<Standing> plants_of(const Field& field);

std::vector<Standing> where(std::vector<Standing> plants,
                            const std::function<bool(const Standing&)>& keep);

/// The least distance from a plant of `a` to another of `b`, by trying every pair that is close in
/// x.
double least_gap(const std::vector<Standing>& a, const std::vector<Standing>& b);

FieldEdit drawn(Field& field, const Ground& ground, const Brush& brush,
                const std::vector<glm::dvec3>& points);

}  // namespace populace::test
