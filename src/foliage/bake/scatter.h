#pragma once

#include "populace/planting.h"

namespace populace::foliage {

/// Refuses `layers` if scattering them all would pass the limit on plants. It leaves out those with
/// a mask, which `scatter` judges when it has the image.
[[nodiscard]] Result<void> check_layers(const Field& field, std::span<const std::uint32_t> layers,
                                        const Ground& ground, Executor& executor);

}  // namespace populace::foliage
