#pragma once

#include "populace/planting.h"

namespace populace::project {

/// `scatter`, with the layer's mask read from its file, and a warning if the layer falls short.
[[nodiscard]] Result<ScatterReport> scatter_layer(Field& field, std::uint32_t index,
                                                  const Ground& ground, Executor& executor,
                                                  Warnings& warnings);

}  // namespace populace::project
