#pragma once

#include <optional>

#include "foliage/extent.h"
#include "populace/planting.h"

namespace populace::foliage {

/// `stroke`, on the plants in `window` alone. So a wide brush can be spread over several frames.
[[nodiscard]] Result<StrokeReport> stroke_within(const std::optional<Extent>& window, Field& field,
                                                 const Ground& ground, const Brush& brush,
                                                 std::span<const glm::dvec3> points,
                                                 FieldEdit& edit);

}  // namespace populace::foliage
