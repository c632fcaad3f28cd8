#pragma once

#include <algorithm>
#include <optional>
#include <tuple>

#include "foliage/cell.h"
#include "world/plan.h"

namespace populace::world {

/// Whether two strokes differ only in their points.
[[nodiscard]] inline bool same_brush(const Erasure& a, const Erasure& b) {
    return std::tie(a.radius, a.falloff, a.plants) == std::tie(b.radius, b.falloff, b.plants);
}

/// How far the point is from the straight piece that runs that `way`.
[[nodiscard]] inline double gap_from_piece(const glm::dvec2& point, const glm::dvec2& from,
                                           const glm::dvec2& way) {
    const double along = glm::dot(point - from, way) / (glm::dot(way, way) + 1e-12);
    return glm::distance(point, from + std::clamp(along, 0.0, 1.0) * way);
}

/// What is left of a cell, unless the strokes touch none of its plants.
[[nodiscard]] std::optional<foliage::Cell> erase_cell(const FieldSetup& setup,
                                                      const foliage::Cell& cell,
                                                      std::span<const Erasure> erasures);

void erase_plants(Field& field, std::span<const Erasure> erasures, Executor& executor,
                  Warnings& warnings);

}  // namespace populace::world
