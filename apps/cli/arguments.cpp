#include "arguments.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <set>
#include <sstream>

#include "flags.h"
#include "populace/internal/file_io.h"
#include "usage_error.h"

namespace populace::cli {
namespace {

/// Backslashes separate folders, unless the file or a folder above it has one in its name.
std::string output_path(std::string typed) {
    std::error_code absent;
    const std::string first = typed.substr(0, typed.find_first_of("/\\"));
    if (!std::filesystem::exists(first, absent)) {
        if (is_drive(first))
            throw CLI::ValidationError("'" + typed + "' is on a Windows drive; give a path here");
        // A shell leaves a quoted ~ alone.
        const char* home = std::getenv("HOME");
        if (first == "~" && home != nullptr) typed.replace(0, 1, home);
    }
    std::filesystem::path there = typed;
    while (there.has_relative_path() && !std::filesystem::exists(there, absent))
        there = there.parent_path();
    std::replace(typed.begin() + std::ssize(there.native()), typed.end(), '\\', '/');
    return typed;
}

/// Lets every path be typed as on Windows.
void mend_paths(CLI::App& command) {
    static const std::set<std::string> inputs{
        "FILE",     "CHARACTER", "FIELD",    "WORLD",     "--animations", "--faces",   "--mask",
        "--ground", "--block",   "--ignore", "--profile", "--path",       "--strokes", "--rules"};
    static const std::set<std::string> outputs{"DIRECTORY", "--output", "--collision", "--depfile",
                                               "--build"};
    for (CLI::Option* option : command.get_options()) {
        if (outputs.contains(option->get_name())) option->transform(output_path);
        if (inputs.contains(option->get_name()))
            option->transform([](const std::string& typed) { return find_file(typed).string(); });
    }
}

template <class Arguments>
void add_command(CLI::App& app, Invocation& invocation, const std::string& name,
                 const std::string& purpose, const std::string& example) {
    CLI::App& command = *app.add_subcommand(name, purpose);
    const auto arguments = std::make_shared<Arguments>();
    describe(command, *arguments);
    mend_paths(command);
    command
        .add_option("--threads", invocation.threads, "How many to use (default: one for each core)")
        ->type_name("N");
    command.add_flag("--quiet", invocation.quiet, "Print only errors");
    command.add_flag("--json", invocation.json, "Print the result as one JSON object");
    command.footer("Example:\n  populace " + name + " " + example);
    command.callback([&invocation, arguments] { invocation.command = *arguments; });
}

}  // namespace

Invocation parse_arguments(int argc, const char* const* argv) {
    Invocation invocation;
    CLI::App app("Populace fills game worlds with dressed crowds, plants and swept roads.",
                 "populace");
    app.set_version_flag("--version", "populace " POPULACE_VERSION);
    app.require_subcommand(0, 1);
    add_command<InspectArguments>(app, invocation, "inspect",
                                  "List what a model or crowd holds, and what will cause trouble",
                                  "Knight.glb");
    add_command<BakeArguments>(app, invocation, "bake", "Bake characters into one crowd file",
                               "Knight.glb Mage.glb --clips Idle,Walking_A -o crowd.glb");
    add_command<PoseArguments>(app, invocation, "pose",
                               "Write one moment of a model or crowd as a static mesh",
                               "crowd.glb --character Mage --clip Idle --time 0.5 -o pose.glb");
    add_command<RenderArguments>(app, invocation, "render",
                                 "Draw a model, crowd, field or world to a picture",
                                 "crowd.glb --count 1000 -o crowd.png");
    add_command<SplitArguments>(app, invocation, "split",
                                "Split a character into a skeleton, parts and a wardrobe",
                                "Knight.glb -o knight");
    add_command<DressArguments>(app, invocation, "dress", "Put parts on a body, as one mesh",
                                "body.glb coat.gltf boots.glb --hide-covered -o hero.glb");
    add_command<SweepArguments>(app, invocation, "sweep",
                                "Move a profile along a path, to make a road, pipe or tunnel",
                                "--profile road:8 --path drive.gpx -o road.glb");
    add_command<ScatterArguments>(
        app, invocation, "scatter", "Cover ground with plants, by rule",
        "hills.obj grass.glb flower.glb --density 8 --slope 0,35 -o hills.foliage");
    add_command<PaintArguments>(app, invocation, "paint", "Replay brush strokes on a field",
                                "hills.foliage --strokes strokes.json -o hills.foliage");
    add_command<ReprojectArguments>(app, invocation, "reproject",
                                    "Put a field's plants back on changed ground",
                                    "hills.foliage --ground hills_v2.obj -o hills.foliage");
    add_command<ExportArguments>(app, invocation, "export",
                                 "Convert to glTF, OpenVAT, a Godot scene or a runtime's folder",
                                 "crowd.glb --format godot --clips Idle,Walking_A -o game/crowd");
    add_command<BuildArguments>(app, invocation, "build",
                                "Write a world's assets, redoing only what changed",
                                "world.json -o built");
    add_command<EditArguments>(app, invocation, "edit",
                               "Paint plants, drag roads and dress characters in a window",
                               "world.json");
    add_command<DemoArguments>(app, invocation, "demo",
                               "Write a sample world to edit, build it and draw it", "demo");
    try {
        std::vector<const char*> words(argv, argv + argc);
        if (argc > 1 && std::string_view(argv[1]) == "help") {
            words.erase(words.begin() + 1);
            words.push_back("--help");
        }
        if (argc == 2 && std::string_view(argv[1]) == "version") words[1] = "--version";
        app.parse(static_cast<int>(words.size()), words.data());
        if (app.get_subcommands().empty()) throw CLI::RequiredError("a command");
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text, text);
        invocation.command = Stop{0, text.str()};
    } catch (const CLI::ParseError& fault) {
        invocation.command = Stop{2, usage_error(app, fault)};
        invocation.json = std::count(argv, argv + argc, std::string("--json")) > 0;
    }
    return invocation;
}

}  // namespace populace::cli
