#pragma once

#include "populace/sweep.h"
#include "populace/sweep_io.h"

namespace populace::project {

/// Drops the points of a recorded track that no road could follow: spikes in height, and jitter
/// that folds a profile `width` across. A sharp bend between long legs is real, and stays, as do
/// the ends. Returns where the dropped points were in the line, in order.
[[nodiscard]] Result<std::vector<std::uint32_t>> drop_noise(Curve& curve, const Profile& profile,
                                                            float width);

/// Moves heights until no step climbs at more than 45 degrees, and returns the largest move.
double ease_cliffs(std::span<CurvePoint> points);

}  // namespace populace::project
