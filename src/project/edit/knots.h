#pragma once

#include "populace/internal/edited.h"

// Changes to the points of a road that keep its handles in order.
namespace populace::edit {

/// A point on the curve, with the handles that follow it.
struct Knot {
    RoadPoint point;
    std::vector<RoadPoint> handles;
};

[[nodiscard]] std::vector<Knot> knots_of(const EditedRoad& road);

/// Spans that lack the handles for that kind of curve get smooth ones.
[[nodiscard]] std::vector<RoadPoint> points_of(std::vector<Knot> knots, const EditedRoad& kind);

/// Adds a knot in the span that passes nearest, in plan, and returns its index.
std::uint32_t insert_knot(std::vector<Knot>& knots, bool closed, const glm::dvec3& position);

void remove_knot(std::vector<Knot>& knots, std::uint32_t index);

}  // namespace populace::edit
