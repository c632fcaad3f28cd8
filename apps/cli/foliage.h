#pragma once

#include "commands.h"

// What `export` does with a field.
namespace populace::cli {

[[nodiscard]] Result<Outcome> run_export_field(const ExportArguments& arguments,
                                               const Context& context);

}  // namespace populace::cli
