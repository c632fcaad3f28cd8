#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <glm/gtc/constants.hpp>

#include "populace/heightmap.h"
#include "populace/result.h"
#include "populace/space.h"

// All that a field stores besides its plants. Paths are in UTF-8, and only `populace::io` and
// `populace::project` open them.
namespace populace {

struct Interval {
    float min = -std::numeric_limits<float>::infinity();
    float max = std::numeric_limits<float>::infinity();

    bool operator==(const Interval&) const = default;
};

/// One kind of plant, rock or prop. Its model stands on its own origin.
struct Species {
    std::string name;
    std::string model;                                     ///< A path, which may end in `#GLOB`.
    Box bounds{{-0.5F, 0.0F, -0.5F}, {0.5F, 1.0F, 0.5F}};  ///< Of the model, or of its clump.
    std::uint32_t layer = 0;

    // These decide where plants go, and the looks that each is given.
    float share = 1.0F;    ///< Of its layer's density, against the other species' shares.
    float spacing = 0.0F;  ///< In metres: no plant of its layer comes nearer.
    Interval scale{0.8F, 1.2F};
    Interval heading{0.0F, glm::two_pi<float>()};  ///< About its own up axis, in radians.
    float tilt = 0.0F;                             ///< From 0, upright, to 1, square to the ground.
    std::uint32_t clump = 1;    ///< Copies of the model in one instance. A clump is fully tilted.
    float clump_radius = 0.5F;  ///< In metres.

    // These apply as plants are drawn.
    float sink = 0.0F;              ///< How far the model is lowered at scale 1, in metres.
    float color_variation = 0.15F;  ///< From 0 to 1.
    float ground_blend = 0.25F;     ///< In metres: how far up it takes on the ground's colour.
    float sway = 0.15F;  ///< The most that wind moves a vertex, as a share of the model's height.
    float thin_from = 0.0F;   ///< In metres: where thinning starts. Zero goes by its size.
    float thin_until = 0.0F;  ///< In metres: where the last ones vanish. Zero goes by its size.

    std::string plant_model;  ///< The path of its levels of detail, once it is built or exported.

    bool operator==(const Species&) const = default;
};

/// Corners as (x, z), in either winding. Where it crosses itself, odd covers are inside.
using Boundary = std::vector<glm::dvec2>;

/// Gathers a layer's plants into patches.
struct Noise {
    float size = 0.0F;       ///< Of a patch, in metres. Zero is no noise.
    float coverage = 0.5F;   ///< The share of the plants that stay.
    float softness = 0.3F;   ///< Of the patches' edges, from 0 to 1.
    std::uint64_t seed = 1;  ///< Layers with the same seed and size have the same patches.
    bool invert = false;     ///< Takes the gaps between them.

    bool operator==(const Noise&) const = default;
};

/// Plants that keep their distance from each other. A brush obeys `slope` and `altitude`, but not
/// the mask, noise or polygons.
struct Layer {
    std::string name;
    std::uint64_t seed = 1;  ///< With the name, or else its place, it decides the layout.
    float density = 0.0F;    ///< Plants for each square metre of surface.
    float spacing = 0.0F;    ///< In metres, between any two of its plants.
    float clearance = 0.0F;  ///< In metres: how far from its plants those of later layers stay.

    Interval slope{0.0F, glm::half_pi<float>()};  ///< In radians, up to pi for a ceiling.
    Interval altitude;                            ///< In metres.
    std::string mask;  ///< An image whose brightness scales the density; its top is at -Z.
    std::optional<glm::dvec4> mask_area;  ///< (x0, z0, x1, z1). By default, all paintable ground.
    Noise noise;
    std::vector<Boundary> keep_in;  ///< If there are any, plants grow only inside them.
    std::vector<Boundary> keep_out;

    /// The side of a cell: 16, 32, 64 or 128 metres. Zero lets `Field` choose by the density.
    std::uint32_t cell_size = 0;

    bool operator==(const Layer&) const = default;
};

enum class GroundRole {
    paintable,
    blocking,  ///< Nothing grows on it, in it or under it.
    ignored,   ///< It is drawn, and plants take no notice of it.
};

struct GroundSource {
    std::string file;  ///< A heightmap, or a model, which may end in `#GLOB`.
    GroundRole role = GroundRole::paintable;
    HeightmapOptions heightmap;
    float scale = 1.0F;  ///< For a model that is not in metres.

    bool operator==(const GroundSource&) const = default;
};

struct FieldSetup {
    /// Where two name the same mesh, one with a `#GLOB` counts, or else the later one.
    std::vector<GroundSource> ground;
    std::vector<Layer> layers;
    std::vector<Species> species;

    bool operator==(const FieldSetup&) const = default;
};

/// Checks that every setting is in range. The error names the layer or species.
[[nodiscard]] Result<void> validate(const FieldSetup& setup);

}  // namespace populace
