#pragma once

#include <filesystem>
#include <span>

#include "populace/field.h"
#include "populace/model.h"

namespace populace::io {

/// Writes the plants that no footprint hides as glTF with EXT_mesh_gpu_instancing. `plants` has a
/// still model for each species.
[[nodiscard]] Result<void> write_instances(const Field& field, std::span<const Model> plants,
                                           const std::filesystem::path& path);

}  // namespace populace::io
