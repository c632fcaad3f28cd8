#pragma once

#include "commands.h"

// What other commands do with a world.
namespace populace::cli {

[[nodiscard]] Result<Outcome> run_export_world(const ExportArguments& arguments,
                                               const Context& context);

[[nodiscard]] Result<Outcome> inspect_world(const InspectArguments& arguments,
                                            const Context& context);

}  // namespace populace::cli
