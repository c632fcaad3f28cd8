#pragma once

#include <vector>

#include "foliage/bake/ground_state.h"
#include "foliage/bake/spacing_grid.h"
#include "foliage/field_state.h"
#include "populace/image.h"

namespace populace::foliage {

/// The roots of a layer's plants in a box, each keeping `radius` clear.
[[nodiscard]] SpacingGrid grid_of_layer(const FieldData& field, std::uint32_t layer,
                                        const Extent& box, double radius);

/// What no plant of a layer may break, in one box: its heights, blockers, and the clearance of
/// earlier layers.
class Obstacles {
public:
    Obstacles(const FieldData& field, std::uint32_t layer, const GroundData& ground,
              const Extent& box);

    [[nodiscard]] bool allow(const Steps& root) const;

private:
    Interval altitude_;
    const GroundData* blockers_ = nullptr;  ///< Null if none is near.
    std::vector<SpacingGrid> earlier_;
};

/// The rules that only scattering obeys: a layer's polygons, mask and noise.
class Coverage {
public:
    /// `mask` has pixels if the layer names one.
    Coverage(const Layer& layer, const GroundData& ground, const Image* mask);

    /// Columns outside which nothing grows. They may overlap.
    [[nodiscard]] std::vector<Extent> regions() const;

    /// Roughly the share of plants that the mask and noise leave.
    [[nodiscard]] double mean() const;

    /// From 0 to 1: the share of the density that grows there.
    [[nodiscard]] float at(const glm::dvec3& root) const;

private:
    struct Area {
        const Boundary* corners;
        Extent bounds;
    };

    [[nodiscard]] static bool any_holds(const std::vector<Area>& areas, const glm::dvec3& point);
    [[nodiscard]] float mask_at(const glm::dvec3& root) const;

    const Layer& layer_;
    const Image* mask_;
    Extent mask_area_;
    std::vector<Area> keep_in_;
    std::vector<Area> keep_out_;
};

}  // namespace populace::foliage
