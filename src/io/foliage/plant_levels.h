#pragma once

#include <filesystem>

#include "populace/plant_mesh.h"

namespace populace::io {

/// The bytes of a glTF file with a node for each level of detail, for a host that draws plants with
/// shaders of its own.
[[nodiscard]] Result<std::vector<std::byte>> encode_plant_levels(const PlantMesh& plant,
                                                                 const std::string& name,
                                                                 const std::filesystem::path& path);

}  // namespace populace::io
