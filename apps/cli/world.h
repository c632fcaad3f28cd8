#pragma once

#include "commands.h"

// What other commands do with a world.
namespace populace::cli {

/// For a world, `--map` names one of its maps.
[[nodiscard]] Result<WorldOptions> world_options(WorldOptions options, const SourceOptions& source,
                                                 const std::string& file, Warnings& warnings);

[[nodiscard]] Result<Outcome> run_export_world(const ExportArguments& arguments,
                                               const Context& context);

[[nodiscard]] Result<Outcome> inspect_world(const InspectArguments& arguments,
                                            const Context& context);

}  // namespace populace::cli
