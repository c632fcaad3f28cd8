#pragma once

#include <string>

#include <CLI/CLI.hpp>

namespace populace::cli {

/// What to tell someone whose command line `app` has refused: the cause, then a line of remedy.
[[nodiscard]] std::string usage_error(const CLI::App& app, const CLI::ParseError& fault);

}  // namespace populace::cli
