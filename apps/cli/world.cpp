#include "world.h"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "flags.h"
#include "text.h"

namespace populace::cli {

void describe(CLI::App& app, BuildArguments& arguments) {
    app.add_option("WORLD", arguments.file, "A world.json")->required()->type_name("");
    app.add_option("-o,--output", arguments.output, "Where the assets go")
        ->required()
        ->type_name("DIRECTORY");
    add_repeated(app, "--world-map", "NAME", arguments.options.maps,
                 "Build only this map; may be repeated");
    app.add_option("--depfile", arguments.depfile,
                   "List the files that were read, for Make or Ninja")
        ->type_name("FILE");
    app.add_flag("--force", arguments.options.force,
                 "Redo everything, and replace files that were changed by hand");
}

void add_world(CLI::App& app, WorldOptions& options) {
    app.add_option("--world-map", options.map, "Which map of a world (default: its first)")
        ->type_name("NAME");
    app.add_option_function<std::string>(
           "--build", [&options](const std::string& folder) { options.build = folder; },
           "Keep a world's build there, so that the next is quick")
        ->type_name("DIRECTORY");
}

Result<Outcome> run(const BuildArguments& arguments, const Context& context) {
    BuildWorldOptions options = arguments.options;
    options.depfile = arguments.depfile;
    const auto start = std::chrono::steady_clock::now();
    return build_world(arguments.file, arguments.output, context.executor, context.warnings,
                       options)
        .map([&](const BuildWorldReport& report) {
            Outcome outcome{
                {{"output", arguments.output}, {"maps", report.maps}, {"removed", report.removed}}};
            const double seconds =
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            outcome.json["seconds"] = seconds;
            for (const BuildWorldReport::Step& step : report.steps) {
                outcome.json["steps"].push_back({{"name", step.name}, {"redone", step.redone}});
                if (step.redone) outcome.summary += fmt::format("redid {}\n", step.name);
            }
            for (const std::filesystem::path& file : report.removed)
                outcome.summary += fmt::format("removed {}\n", file.string());
            outcome.summary +=
                fmt::format("built {} in {}: {} of {} redone, in {:.2f} s\n",
                            counted(report.maps.size(), "map"), arguments.output,
                            std::ranges::count(report.steps, true, &BuildWorldReport::Step::redone),
                            counted(report.steps.size(), "step"), seconds);
            return outcome;
        });
}

Result<Outcome> run_export_world(const ExportArguments& arguments, const Context& context) {
    warn_of_idle_source(arguments.source, arguments.file, context);
    return export_world(arguments.file, arguments.output, context.executor, context.warnings,
                        {arguments.world, arguments.hide})
        .map([&](const ExportWorldReport& report) {
            return Outcome{
                {{"output", arguments.output},
                 {"plants", report.plants},
                 {"members", report.members}},
                fmt::format("wrote {}: {} and {}\n", arguments.output,
                            counted(report.plants, "plant"), counted(report.members, "character"))};
        });
}

Result<Outcome> inspect_world(const InspectArguments& arguments, const Context& context) {
    warn_of_idle_source(arguments.source, arguments.file, context);
    const Result<MapScene> scene =
        open_map(arguments.file, context.executor, context.warnings, arguments.world);
    if (!scene) return tl::unexpected(scene.error());
    const Map& map = scene->map;
    const std::size_t plants = scene->land.field.size() - scene->land.field.hidden_count();
    Outcome outcome{{{"kind", "map"},
                     {"name", map.name},
                     {"plants", plants},
                     {"buildings", Json::array()},
                     {"crowds", Json::array()},
                     {"cameras", Json::array()}}};
    outcome.listing =
        fmt::format("{}: the map '{}', with {} and {}\n", arguments.file, map.name,
                    counted(plants, "plant"), counted(map.buildings.size(), "building"));
    for (const Building& building : map.buildings)
        outcome.json["buildings"].push_back({{"name", building.name}, {"model", building.model}});
    for (const Gathering& crowd : map.gatherings) {
        outcome.json["crowds"].push_back(
            {{"name", crowd.name}, {"standing", crowd.stands.size()}, {"walking", crowd.walkers}});
        outcome.listing += fmt::format("  crowd {}: {} standing, {} walking\n", crowd.name,
                                       crowd.stands.size(), crowd.walkers);
    }
    for (const Viewpoint& camera : map.cameras) {
        outcome.json["cameras"].push_back({{"name", camera.name}});
        outcome.listing += fmt::format("  camera {}\n", camera.name);
    }
    return outcome;
}

}  // namespace populace::cli
