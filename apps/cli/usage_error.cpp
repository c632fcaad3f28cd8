#include "usage_error.h"

#include <optional>
#include <vector>

#include <fmt/format.h>

#include "populace/internal/nearest_names.h"

namespace populace::cli {
namespace {

std::string not_among(const std::string& word, const std::string& kind,
                      const std::vector<std::string>& names) {
    const std::vector<std::string> nearest = nearest_names(word, names, 1);
    return fmt::format("'{}' is not {}{}", word, kind,
                       nearest.empty() || !is_likely_slip(word, nearest[0])
                           ? ""
                           : "; the nearest is '" + nearest[0] + "'");
}

std::optional<std::string> unknown_command(const CLI::App& app) {
    const std::vector<std::string> rest = app.remaining();
    if (rest.empty() || rest[0].starts_with('-')) return std::nullopt;
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
    return not_among(rest[0], "a command", names);
}

std::optional<std::string> unknown_flag(const CLI::App& command) {
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    }
    for (const std::string& word : command.remaining()) {
        if (word.size() > 2 && word.starts_with("--"))
            return not_among(word.substr(0, word.find('=')), "a flag of " + command.get_name(),
                             names);
    }
    return std::nullopt;
}

/// CLI11's own words, with an example if it was a number that could not be read.
std::string with_example(const CLI::ParseError& fault) {
    std::string cause = fault.what();
    if (cause.find(',') == std::string::npos) return cause;
    if (cause.starts_with("Could not convert"))
        return cause + "; write a number with a point, as in 0.5";
    if (cause.find("not in range") != std::string::npos)
        return cause + "; write a number without commas";
    return cause;
}

}  // namespace

std::string usage_error(const CLI::App& app, const CLI::ParseError& fault) {
    const std::vector<CLI::App*> used = app.get_subcommands();
    std::optional<std::string> unknown =
        used.empty() ? unknown_command(app) : unknown_flag(*used[0]);
    const std::vector<std::string> early = app.remaining();
    if (!used.empty() && !early.empty() && early[0].starts_with('-'))
        unknown = fmt::format("'{}' comes before the command; put flags after it", early[0]);
    return fmt::format("{}\n`populace {}--help` shows the usage",
                       unknown.value_or(with_example(fault)),
                       used.empty() ? "" : used[0]->get_name() + " ");
}

}  // namespace populace::cli
