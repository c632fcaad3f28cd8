#include "foliage.h"

#include <fmt/format.h>

#include "flags.h"
#include "populace/field_io.h"
#include "populace/internal/file_io.h"
#include "text.h"
#include "values.h"

namespace populace::cli {
namespace {

constexpr std::array ground_flags{"--size", "--heights", "--height-encoding", "--samples",
                                  "--ground-scale"};

void describe_ground(CLI::App& app, GroundArguments& ground) {
    add_heightmap(app, ground.heightmap);
    app.add_option("--ground-scale", ground.scale,
                   "Multiply the ground's size, if it is not in metres")
        ->type_name("N");
    add_repeated(app, "--block", "FILE", ground.blocking,
                 "Meshes that nothing grows on or under; may be repeated");
    add_repeated(app, "--ignore", "FILE", ground.ignored,
                 "Meshes that are only drawn; may be repeated");
}

std::vector<GroundSource> sources_of(const GroundArguments& ground) {
    std::vector<GroundSource> sources;
    for (const auto& [files, role] : {std::pair(&ground.paintable, GroundRole::paintable),
                                      {&ground.blocking, GroundRole::blocking},
                                      {&ground.ignored, GroundRole::ignored}}) {
        for (const std::string& file : *files) {
            // The first takes them regardless, so that the reader says if they have no effect.
            const bool takes = sources.empty() || is_heightmap_file(file);
            sources.push_back({file, role, takes ? ground.heightmap : HeightmapOptions{},
                               ground.scale.value_or(1.0F)});
        }
    }
    return sources;
}

void add_distance(CLI::App& app, const std::string& name, float& out, const std::string& help) {
    add_parsed(app, name, "LENGTH", help, parse_distance, [&out](float metres) { out = metres; });
}

void describe_layer(CLI::App& app, Layer& layer) {
    app.add_option("--layer", layer.name, "Its name; one of that name in the field is replaced")
        ->type_name("NAME");
    app.add_option("--density", layer.density,
                   "Plants a square metre; 0 makes an empty field to paint on")
        ->type_name("PER_M2");
    add_distance(app, "--spacing", layer.spacing,
                 "The least distance between two plants (default: 0)");
    add_distance(app, "--clearance", layer.clearance,
                 "How far layers that are added later keep from these plants");
    add_parsed(app, "--slope", "MIN,MAX", "In degrees; over 90 is an overhang (default: 0,90)",
               parse_range, [&layer](glm::vec2 ends) {
                   layer.slope = {glm::radians(ends.x), glm::radians(ends.y)};
               });
    add_parsed(app, "--altitude", "MIN,MAX", "The heights that plants grow between", parse_heights,
               [&layer](glm::vec2 ends) {
                   layer.altitude = {ends.x, ends.y};
               });
    app.add_option("--mask", layer.mask,
                   "An image over the ground, whose brightness scales the density")
        ->type_name("IMAGE");
    add_parsed(app, "--noise", "SIZE[,COVERAGE]",
               "Grow in patches of that size, over a share of the ground (default: 0.5)",
               parse_noise, [&layer](const Noise& noise) { layer.noise = noise; });
    for (auto [name, list] :
         {std::pair("--keep-in", &layer.keep_in), {"--keep-out", &layer.keep_out}}) {
        add_parsed(app, name, "X,Z,X,Z,...",
                   "A polygon, or two corners of a rectangle; may be repeated", parse_polygon,
                   [list = list](const Boundary& polygon) { list->push_back(polygon); })
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
    app.add_option("--seed", layer.seed, "Chooses the layout")
        ->capture_default_str()
        ->check(CLI::Range(std::int64_t{0}, std::int64_t{none}).description(""))
        ->type_name("N");
}

void describe_species(CLI::App& app, Species& species) {
    add_parsed(app, "--scale", "MIN,MAX", "Of each plant (default: 0.8,1.2)", parse_range,
               [&species](glm::vec2 ends) {
                   species.scale = {ends.x, ends.y};
               });
    app.add_option("--tilt", species.tilt, "From 0, upright, to 1, square to the slope")
        ->type_name("N");
    add_distance(app, "--sink", species.sink, "Lower each model into the ground");
    app.add_option("--clump", species.clump, "Merge this many plants into each instance")
        ->type_name("N");
}

void add_field_output(CLI::App& app, std::string& output) {
    add_output(app, output, "The .foliage to write; it may be the one that is read");
}

Outcome field_outcome(std::size_t plants, const std::string& output, const std::string& more) {
    return {{{"output", output}, {"plants", plants}},
            fmt::format("wrote {}: {}{}\n", output, counted(plants, "plant"), more)};
}

Result<FieldSetup> setup_of(const ScatterArguments& arguments, bool has_base) {
    if (arguments.has_rules()) return read_rules(arguments.inputs.back());
    if (arguments.inputs.size() == 1) return FieldSetup{};
    GroundArguments ground = arguments.ground;
    if (!has_base) ground.paintable.insert(ground.paintable.begin(), arguments.inputs[0]);
    FieldSetup setup{sources_of(ground), {arguments.layer}};
    setup.layers[0].noise.seed = arguments.layer.seed;
    for (const std::string& model : std::span(arguments.inputs).subspan(1))
        setup.species.emplace_back(arguments.species).model = model;
    return setup;
}

}  // namespace

bool ScatterArguments::has_rules() const {
    return CLI::detail::to_lower(std::filesystem::path(inputs.back()).extension().string()) ==
           ".json";
}

void describe(CLI::App& app, ScatterArguments& arguments) {
    app.add_option(
           "FILE", arguments.inputs,
           "The ground (a model or heightmap) and then the plants; or a rules.json. A .foliage "
           "in place of the ground, or before the rules, is added to")
        ->required()
        ->type_name("");
    add_field_output(app, arguments.output);
    add_repeated(app, "--remove", "NAME", arguments.remove,
                 "A layer or species to take out of the field; may be repeated");
    const std::size_t before = app.get_options().size();
    describe_layer(app, arguments.layer);
    describe_species(app, arguments.species);
    add_repeated(app, "--ground", "FILE", arguments.ground.paintable,
                 "More ground to plant on; may be repeated");
    describe_ground(app, arguments.ground);
    std::vector<CLI::Option*> flags = app.get_options();
    flags.erase(flags.begin(), flags.begin() + static_cast<std::ptrdiff_t>(before));
    app.parse_complete_callback([&app, &arguments, flags] {
        const bool has_base = is_field_file(arguments.inputs[0]);
        if (!arguments.remove.empty() && !has_base)
            throw CLI::ValidationError("--remove", "it needs a .foliage to remove from");
        const bool only_removes = arguments.inputs.size() == 1 && !arguments.remove.empty();
        if (!arguments.has_rules() && !only_removes) {
            for (const char* flag : ground_flags) {
                if (has_base && app.count(flag) > 0 && sources_of(arguments.ground).empty())
                    throw CLI::ValidationError(flag, "to change a field's ground, use reproject");
            }
            if (arguments.inputs.size() < 2) throw CLI::RequiredError("a plant after the ground");
            if (app.count("--density") == 0) throw CLI::RequiredError("--density");
            return;
        }
        if (arguments.inputs.size() > (has_base ? 2 : 1))
            throw CLI::ValidationError("a rules file names its own ground and plants");
        for (const CLI::Option* flag : flags) {
            if (flag->count() > 0)
                throw CLI::ValidationError(flag->get_name(),
                                           only_removes ? "it needs a plant to scatter"
                                                        : "with a rules file, set it there");
        }
    });
}

void describe(CLI::App& app, PaintArguments& arguments) {
    app.add_option("FIELD", arguments.file, "A .foliage")->required()->type_name("");
    app.add_option("--strokes", arguments.strokes, "The strokes to replay, as JSON")
        ->required()
        ->type_name("FILE");
    add_field_output(app, arguments.output);
    app.add_option("--rules", arguments.rules,
                   "Take settings and new species from this rules.json first")
        ->type_name("FILE");
}

void describe(CLI::App& app, ReprojectArguments& arguments) {
    app.add_option("FIELD", arguments.file, "A .foliage")->required()->type_name("");
    add_field_output(app, arguments.output);
    add_repeated(app, "--ground", "FILE", arguments.ground.paintable,
                 "The new ground (default: the field's own, as it is now); may be repeated");
    describe_ground(app, arguments.ground);
    for (const char* flag : ground_flags) app.get_option(flag)->needs("--ground");
    app.add_flag("--keep-stranded", arguments.keep_stranded,
                 "Keep the plants that have nowhere to stand");
}

Result<Outcome> run(const ScatterArguments& arguments, const Context& context) {
    const bool has_base = is_field_file(arguments.inputs[0]);
    const auto scatter = [&](FieldSetup&& setup) {
        return scatter_files(std::move(setup), arguments.output, context.executor, context.warnings,
                             {has_base ? arguments.inputs[0] : "", arguments.remove});
    };
    Result<ScatterFilesReport> result = setup_of(arguments, has_base).and_then(scatter);
    if (!result && result.error().file.empty() && arguments.has_rules())
        result.error().file = arguments.inputs.back();
    return result.map([&](const auto& report) {
        Outcome outcome = field_outcome(report.plants, arguments.output, "");
        Json& layers = outcome.json["layers"] = Json::array();
        std::string lines;
        for (const auto& [name, layer] : report.layers) {
            layers.push_back(
                {{"name", name}, {"plants", layer.plants}, {"density", layer.density}});
            lines += fmt::format("{}: {}\n", name, counted(layer.plants, "plant"));
        }
        if (has_base || layers.size() > 1) outcome.summary.insert(0, lines);
        return outcome;
    });
}

Result<Outcome> run(const PaintArguments& arguments, const Context& context) {
    return paint_file(arguments.file, arguments.strokes, arguments.output, context.executor,
                      context.warnings, {arguments.rules})
        .map([&](const auto& report) {
            Outcome outcome = field_outcome(
                report.plants, arguments.output,
                fmt::format("; {} added and {} removed", counted(report.added, "plant"),
                            counted(report.removed, "plant")));
            outcome.json["added"] = report.added;
            outcome.json["removed"] = report.removed;
            return outcome;
        });
}

Result<Outcome> run(const ReprojectArguments& arguments, const Context& context) {
    return reproject_file(
               arguments.file, arguments.output, context.executor, context.warnings,
               {sources_of(arguments.ground), !arguments.ground.scale, arguments.keep_stranded})
        .map([&](const auto& report) {
            Outcome outcome =
                field_outcome(report.plants, arguments.output,
                              fmt::format("; {} moved", counted(report.moved, "plant")));
            outcome.json["moved"] = report.moved;
            Json& stranded = outcome.json["stranded"] = Json::array();
            for (const auto& [species, root] : report.stranded)
                stranded.push_back({{"species", species}, {"root", {root.x, root.y, root.z}}});
            return outcome;
        });
}

Result<Outcome> run_export_field(const ExportArguments& arguments, const Context& context) {
    warn_of_idle_source(arguments.source, arguments.file, context);
    return export_field(arguments.file, arguments.output, context.executor, context.warnings,
                        {arguments.hide})
        .map(
            [&](const auto& report) { return field_outcome(report.plants, arguments.output, ""); });
}

}  // namespace populace::cli
