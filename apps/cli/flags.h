#pragma once

#include <map>
#include <string>

#include <CLI/CLI.hpp>

#include "commands.h"
#include "values.h"

// Kinds of flag that the commands share.
namespace populace::cli {

/// Adds a flag whose text `parse` turns into the value that `store` is given.
template <class Parse, class Store>
CLI::Option* add_parsed(CLI::App& app, const std::string& name, const std::string& form,
                        const std::string& help, Parse parse, Store store) {
    const auto read = [=](const std::string& text) {
        const auto value = parse(text);
        if (!value) {
            throw CLI::ValidationError("'" + text + "' is not of the form " + form +
                                       (form == "LENGTH" ? ", such as 0.5mm or 2m" : ""));
        }
        store(*value);
    };
    return app.add_option(name, help)->each(read)->type_name(form);
}

/// Adds a flag that may be repeated, and takes one value each time.
template <class List>
CLI::Option* add_repeated(CLI::App& app, const std::string& name, const std::string& form,
                          List& list, const std::string& help) {
    return app.add_option(name, help)
        ->each(
            [&list](const std::string& text) { list.emplace_back(CLI::detail::trim_copy(text)); })
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->type_name(form);
}

/// Adds a flag whose value is one of a few words, and sets `out` to what that word stands for.
template <class Value, class Out>
CLI::Option* add_choice(CLI::App& app, const std::string& name,
                        const std::map<std::string, Value>& choices, Out& out,
                        const std::string& help) {
    std::string form;
    for (const auto& choice : choices) form += (form.empty() ? "{" : ",") + choice.first;
    return app.add_option(name, help)
        ->check(CLI::IsMember(choices).description(""))
        ->type_name(form + "}")
        ->each([choices, &out](const std::string& word) { out = choices.at(word); });
}

inline void add_images(CLI::App& app, const std::string& name, std::vector<MaterialImage>& list,
                       const std::string& help) {
    add_parsed(app, name, "[MATERIAL=]FILE", help, parse_material_image,
               [&list](const MaterialImage& image) { list.push_back(image); })
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

inline void add_output(CLI::App& app, std::string& output, const std::string& help) {
    app.add_option("-o,--output", output, help)->required()->type_name("FILE");
}

/// Adds `--size`, `--heights`, `--height-encoding` and `--samples`.
void add_heightmap(CLI::App& app, HeightmapOptions& options);

/// Adds `--format`, and the flags of the formats that are folders.
void add_folder_flags(CLI::App& app, ExportArguments& arguments);

void describe(CLI::App& app, InspectArguments& arguments);
void describe(CLI::App& app, BakeArguments& arguments);
void describe(CLI::App& app, PoseArguments& arguments);
void describe(CLI::App& app, RenderArguments& arguments);
void describe(CLI::App& app, ExportArguments& arguments);
void describe(CLI::App& app, SplitArguments& arguments);
void describe(CLI::App& app, DressArguments& arguments);
void describe(CLI::App& app, EditArguments& arguments);
void describe(CLI::App& app, DemoArguments& arguments);

void describe(CLI::App& app, SweepArguments& arguments);

void describe(CLI::App& app, ScatterArguments& arguments);
void describe(CLI::App& app, PaintArguments& arguments);
void describe(CLI::App& app, ReprojectArguments& arguments);

void describe(CLI::App& app, BuildArguments& arguments);
void add_world(CLI::App& app, WorldOptions& options);

}  // namespace populace::cli
