#pragma once

#include <string_view>

#include "populace/executor.h"
#include "populace/file_options.h"
#include "populace/wardrobe_io.h"

namespace populace {

/// Whether `path` is taken for a world, or for one of its maps as built.
[[nodiscard]] bool is_world_file(const std::filesystem::path& path);

/// Whether `path` is taken for a wardrobe: it ends in `.json`, and is no world.
[[nodiscard]] bool is_wardrobe_file(const std::filesystem::path& path);

/// The JSON Schema of a world, for text editors.
[[nodiscard]] std::string_view world_schema();

[[nodiscard]] Result<std::vector<Model>> read_sources(std::span<const std::filesystem::path> paths,
                                                      Executor& executor, Warnings& warnings,
                                                      const SourceOptions& options = {});

/// What will make baking or drawing a model fail, or go worse than its owner expects.
[[nodiscard]] std::vector<std::string> find_troubles(const Model& model);

/// Files of a wardrobe that are missing, and variants that a matching slot lacks.
[[nodiscard]] std::vector<std::string> find_troubles(const WardrobeFile& file);

}  // namespace populace
