#include <fmt/format.h>

#include "flags.h"
#include "text.h"
#include "values.h"

namespace populace::cli {
namespace {

template <class Out>
CLI::Option* add_length(CLI::App& app, const std::string& name, Out& out, const std::string& help) {
    return add_parsed(app, name, "LENGTH", help, parse_length,
                      [&out](float metres) { out = metres; });
}

void describe_profile(CLI::App& app, SweepArguments& arguments) {
    SweepFilesOptions& options = arguments.options;
    app.add_option(
           "--profile", arguments.profile,
           "A table, SVG or flat mesh; or circle, rectangle, road or tunnel, with :WIDTH[xHEIGHT]")
        ->required()
        ->type_name("FILE");
    add_length(app, "--profile-width", options.profile_width, "Scale the profile to this width");
    app.add_flag("--open-profile", options.open_profile,
                 "A table's outline is a sheet, not a solid");
    app.add_flag("--inward", options.profile.inward,
                 "Turn the faces round, to see a single outline from inside");
    app.add_option_function<float>(
           "--crease",
           [&options](float degrees) { options.profile.crease_angle = glm::radians(degrees); },
           "Sharper corners are hard edges (default: 40)")
        ->check(CLI::Range(0.0, 180.0).description(""))
        ->type_name("DEGREES");
}

void describe_path(CLI::App& app, SweepArguments& arguments) {
    SweepFilesOptions& options = arguments.options;
    app.add_option("--path", arguments.path,
                   "A table, JSON, GeoJSON, GPX, SVG, or lines in OBJ or glTF")
        ->required()
        ->type_name("FILE");
    auto* closed = app.add_flag_callback(
        "--closed", [&options] { options.closed = true; },
        "Make it a loop, as one that ends where it began is");
    app.add_flag_callback(
           "--open", [&options] { options.closed = false; }, "Never make it a loop")
        ->excludes(closed);
    add_choice<CurveKind>(app, "--curve",
                          {{"linear", CurveKind::linear},
                           {"smooth", CurveKind::smooth},
                           {"quadratic", CurveKind::quadratic},
                           {"cubic", CurveKind::cubic}},
                          options.curve,
                          "How the points are joined (default: as the file says, or smooth)");
    add_choice<Frames>(app, "--frames", {{"level", Frames::level}, {"minimal", Frames::minimal}},
                       options.sweep.frames,
                       "Keep the profile level, or twist least (default: level)");
    auto* skip = app.add_flag_callback(
        "--skip-noise", [&options] { options.skip_noise = true; },
        "Drop jitter and spikes that no road could follow, as from a GPX track");
    app.add_flag_callback(
           "--keep-noise", [&options] { options.skip_noise = false; },
           "Pass through every point of a GPX track")
        ->excludes(skip);
    auto* tolerance = add_length(app, "--tolerance", options.sweep.tolerance,
                                 "The largest gap from the true surface (default: 5mm)");
    app.add_option("--segments", options.sweep.segments, "A fixed count for each span instead")
        ->check(CLI::Range(1U, none).description(""))
        ->type_name("N")
        ->excludes(tolerance);
    app.add_option("--miter-limit", options.sweep.miter_limit,
                   "Bevel corners that would stretch the profile more")
        ->check(CLI::Range(1.0, 100.0).description(""))
        ->capture_default_str()
        ->type_name("N");
}

void describe_looks(CLI::App& app, SweepFilesOptions& options) {
    add_choice<UvMode>(
        app, "--uv", {{"tile", UvMode::tile}, {"stretch", UvMode::stretch}, {"fit", UvMode::fit}},
        options.sweep.uv, "Repeat by metres, once across, or once in all (default: tile)");
    add_length(app, "--tile", options.sweep.tile, "The size of one repeat (default: 1m)");
    app.add_flag("--rail-v", options.sweep.rail_v, "V follows each rail, not the centre line");
    add_images(app, "--texture", options.textures,
               "A base colour image; the caps' material is `section`; may be repeated");
    add_images(app, "--normal-map", options.normal_maps, "Likewise");
    app.add_flag("--tangents", options.tangents, "Write tangents, as a normal map does");
    app.add_flag_callback(
        "--no-caps", [&options] { options.sweep.caps = false; }, "Leave the ends open");
}

}  // namespace

void describe(CLI::App& app, SweepArguments& arguments) {
    SweepFilesOptions& options = arguments.options;
    describe_profile(app, arguments);
    describe_path(app, arguments);
    add_output(app, arguments.output, "A .glb or .gltf");
    describe_looks(app, options);
    add_length(app, "--chunk", options.sweep.chunk_length, "Cut it into pieces of this length");
    add_parsed(app, "--prop", "FILE@SPACING[,X,Y[,DEGREES]]",
               "Stand a model along the path, at that point of the profile; may be repeated",
               parse_prop, [&options](const PropSource& prop) { options.props.push_back(prop); })
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    auto* collision = app.add_option("--collision", options.collision, "Write a coarse twin here")
                          ->type_name("FILE");
    add_length(app, "--collision-tolerance", options.collision_tolerance,
               "How coarse (default: 10cm)")
        ->needs(collision);
}

Result<Outcome> run(const SweepArguments& arguments, const Context& context) {
    const SweepFilesOptions& options = arguments.options;
    return sweep_files(arguments.profile, arguments.path, arguments.output, context.executor,
                       context.warnings, options)
        .map([&](const SweepFilesReport& report) {
            Outcome outcome{{{"output", arguments.output},
                             {"triangles", report.triangles},
                             {"vertices", report.vertices},
                             {"rings", report.rings},
                             {"length", report.length},
                             {"paths", report.paths},
                             {"chunks", report.chunks},
                             {"props", report.props},
                             {"collision_triangles", report.collision_triangles}}};
            outcome.summary =
                fmt::format("wrote {}: {:.1f} m, {}, {}{}\n", arguments.output, report.length,
                            counted(report.rings, "ring"), counted(report.triangles, "triangle"),
                            options.props.empty() ? "" : ", " + counted(report.props, "prop"));
            if (!options.collision.empty()) {
                outcome.summary += fmt::format("wrote {}: {}\n", options.collision.string(),
                                               counted(report.collision_triangles, "triangle"));
            }
            return outcome;
        });
}

}  // namespace populace::cli
