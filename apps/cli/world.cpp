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
    add_repeated(app, "--map", "NAME", arguments.options.maps,
                 "Build only this map; may be repeated");
    app.add_option("--depfile", arguments.depfile,
                   "List the files that were read, for Make or Ninja")
        ->type_name("FILE");
    app.add_flag("--force", arguments.options.force,
                 "Redo everything, and replace files that were changed by hand");
}

void add_build_folder(CLI::App& app, WorldOptions& options) {
    app.add_option_function<std::string>(
           "--build", [&options](const std::string& folder) { options.build = folder; },
           "Keep a world's build there, so that the next is quick")
        ->type_name("DIRECTORY");
}

Result<WorldOptions> world_options(WorldOptions options, const SourceOptions& source,
                                   const std::string& file, Warnings& warnings) {
    if (source.map.size() > 1)
        return tl::unexpected<Error>(
            {file, "only one map can be shown at once", "give --map once"});
    if (!source.map.empty()) options.map = source.map[0];
    if (!source.animations.empty() || !source.read.exclude.empty() ||
        !source.read.textures.empty() || source.read.heightmap != HeightmapOptions{})
        warnings.push_back(file +
                           ": it is a world, so the flags for reading a model have no effect");
    return options;
}

Result<Outcome> run(const BuildArguments& arguments, const Context& context) {
    BuildWorldOptions options = arguments.options;
    options.depfile = arguments.depfile;
    if (!context.quiet) {
        options.progress = [](std::size_t step, std::size_t steps, std::string_view name) {
            fmt::print(stderr, "[{}/{}] {}\n", step + 1, steps, printable(name));
        };
    }
    const auto start = std::chrono::steady_clock::now();
    return build_world(arguments.file, arguments.output, context.executor, context.warnings,
                       options)
        .map([&](const BuildWorldReport& report) {
            Outcome outcome{
                {{"output", arguments.output}, {"maps", report.maps}, {"removed", report.removed}}};
            const double seconds =
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            outcome.json["seconds"] = seconds;
            for (const BuildWorldReport::Step& step : report.steps)
                outcome.json["steps"].push_back({{"name", step.name}, {"redone", step.redone}});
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
    return world_options(arguments.world, arguments.source, arguments.file, context.warnings)
        .and_then([&](const WorldOptions& world) {
            return export_world(arguments.file, arguments.output, context.executor,
                                context.warnings, {world, arguments.hide});
        })
        .map([&](const ExportWorldReport& report) {
            return Outcome{
                {{"output", arguments.output}, {"plants", report.plants}, {"count", report.people}},
                fmt::format("wrote {}: {} and {}\n", arguments.output,
                            counted(report.plants, "plant"), counted(report.people, "character"))};
        });
}

Result<Outcome> inspect_world(const InspectArguments& arguments, const Context& context) {
    const Result<MapScene> scene =
        world_options({}, arguments.source, arguments.file, context.warnings)
            .and_then([&](const WorldOptions& world) {
                return open_map(arguments.file, context.executor, context.warnings, world);
            });
    if (!scene) return tl::unexpected(scene.error());
    const Map& map = scene->map;
    const std::size_t plants = scene->land.field.size() - scene->land.field.hidden();
    Outcome outcome{{{"file", arguments.file},
                     {"kind", "map"},
                     {"name", map.name},
                     {"plants", plants},
                     {"buildings", map.buildings.size()},
                     {"crowds", Json::array()},
                     {"cameras", Json::array()}}};
    outcome.listing =
        fmt::format("{}: the map '{}', with {} and {}\n", arguments.file, map.name,
                    counted(plants, "plant"), counted(map.buildings.size(), "building"));
    for (const Gathering& crowd : map.gatherings) {
        outcome.json["crowds"].push_back(
            {{"name", crowd.name}, {"standing", crowd.stands.size()}, {"walking", crowd.walkers}});
        outcome.listing += fmt::format("  crowd {}: {} standing, {} walking\n", crowd.name,
                                       crowd.stands.size(), crowd.walkers);
    }
    for (const Viewpoint& camera : map.cameras) {
        outcome.json["cameras"].push_back(camera.name);
        outcome.listing += fmt::format("  camera {}\n", camera.name);
    }
    return outcome;
}

}  // namespace populace::cli
