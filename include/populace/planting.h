#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "populace/executor.h"
#include "populace/field.h"
#include "populace/ground.h"
#include "populace/model.h"

// Puts plants on ground. In `populace::bake`. A call that fails leaves the field as it was.
namespace populace {

struct ScatterReport {
    std::size_t plants = 0;
    double area = 0.0;        ///< In square metres: about what its slope, altitude and areas admit.
    double density = 0.0;     ///< What was reached there, before the other rules thinned it.
    bool crowded = false;     ///< The spacing left no room for the layer's density.
    std::size_t cleared = 0;  ///< Plants of later layers that its clearance removed.
};

/// Replaces the plants of a layer with those that its rules give, and removes any of later layers
/// that its clearance forbids. `mask` is the decoded image, if the layer names one.
[[nodiscard]] Result<ScatterReport> scatter(Field& field, std::uint32_t layer, const Ground& ground,
                                            Executor& executor, const Image* mask = nullptr);

enum class BrushTool {
    paint,  ///< Fills up to the density, and no further.
    erase,
    place,    ///< One plant at each point, whatever the spacing and rules.
    reapply,  ///< Gives plants the scale, heading and tilt that their species now has.
};

struct Brush {
    BrushTool tool = BrushTool::paint;
    float radius = 2.0F;            ///< In metres.
    float density = 1.0F;           ///< Plants for each square metre, in each layer that it paints.
    float falloff = 0.0F;           ///< The share of the radius over which it fades to nothing.
    std::optional<Interval> scale;  ///< In place of the species' own.
    std::vector<std::uint32_t> species;  ///< Those that it works on. Empty is all.
};

struct StrokeReport {
    std::size_t missed = 0;  ///< Points that had no ground within the radius.
};

/// Draws the brush along the points, on the surface that each lies on, and appends what it did to
/// `edit`. During a drag, call it with the last point and the new one.
[[nodiscard]] Result<StrokeReport> stroke(Field& field, const Ground& ground, const Brush& brush,
                                          std::span<const glm::dvec3> points, FieldEdit& edit);

struct ReprojectReport {
    std::size_t moved = 0;
    std::vector<FieldPlant> stranded;  ///< They have nowhere to stand, and stay where they were.
};

/// Puts plants on changed ground: each that is not on it goes straight up or down to the nearest
/// surface that its layer accepts, or one on a wall straight in or out. It keeps its scale, heading
/// and colour, and tilts to its new slope. One that would drop onto a plant that stays is stranded.
[[nodiscard]] Result<ReprojectReport> reproject(Field& field, const Ground& ground,
                                                Executor& executor);

}  // namespace populace
