#pragma once

#include "foliage/bake/ground_state.h"
#include "world/bake/earthworks.h"

namespace populace::world {

/// A map's ground, once its roads are built.
struct Site {
    const foliage::GroundData& source;
    const foliage::Surface& changed;  ///< Takes the place of the source wherever it lies.
    const Earthworks& works;

    [[nodiscard]] std::optional<GroundPoint> ground_at(const glm::dvec3& point) const {
        const std::optional<GroundPoint> top = top_at(changed, point);
        return top ? top : top_at(source.paintable, point);
    }
};

/// Stands a building whose model has those bounds on the lowest ground under it, so that no corner
/// floats.
[[nodiscard]] Result<Building> place_building(const BuildingPlan& plan, const GridPlan& grid,
                                              const Box& model, const Site& site,
                                              Warnings& warnings);

/// Whether the point is in one of its cells, or within `margin` metres of one.
[[nodiscard]] bool covers(const Building& building, const glm::dvec3& point, double margin);

}  // namespace populace::world
