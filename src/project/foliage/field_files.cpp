#include "populace/field_files.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/fail.h"
#include "core/names.h"
#include "foliage/bake/scatter.h"
#include "io/foliage/plant_instances.h"
#include "io/foliage/read_strokes.h"
#include "populace/field_io.h"
#include "populace/internal/stages.h"
#include "project/foliage/field_models.h"
#include "project/foliage/merge_setup.h"
#include "project/foliage/scatter_layer.h"
#include "project/outputs.h"
#include "project/sources.h"

namespace populace {
namespace {

namespace fs = std::filesystem;

Result<void> check_field_output(const fs::path& output) {
    return project::check_output(output, {".foliage"}, {}, {});
}

/// Merges the changes into the field's setup, with the bounds of their models.
Result<project::MergedSetup> change_setup(Field& field, FieldSetup changes, Executor& executor,
                                          Warnings& warnings) {
    FieldSetup named = field.setup();
    POPULACE_TRY(validate(changes));
    POPULACE_TRY(project::read_plants(changes.species, executor, warnings));
    project::MergedSetup merged = project::merge_setup(named, std::move(changes), warnings);
    POPULACE_TRY(field.set_setup(std::move(named)));
    return merged;
}

Result<void> remove_named(Field& field, const std::string& name) {
    const FieldSetup setup = field.setup();
    const std::uint32_t layer = index_of(setup.layers, name);
    if (layer == none) {
        std::vector<std::string> names = names_of(setup.layers);
        for (const Species& species : setup.species) names.push_back(species.name);
        const std::uint32_t species = index_of(setup.species, name);
        if (species != none) return field.remove_species(species);
        return tl::unexpected(no_such_name("the field", "layer or species", name, names));
    }
    for (auto s = static_cast<std::uint32_t>(setup.species.size()); s-- > 0;) {
        if (setup.species[s].layer == layer) POPULACE_TRY(field.remove_species(s));
    }
    return {};
}

Result<void> replay(Field& field, const Ground& ground, const RecordedStroke& item,
                    std::vector<FieldEdit>& history, std::size_t& done, Warnings& warnings) {
    if (item.action == RecordedStroke::Action::undo) {
        if (done == 0) return fail("there is no stroke to undo", "remove it");
        return field.revert(history[--done]);
    }
    if (item.action == RecordedStroke::Action::redo) {
        if (done == history.size())
            return fail("there is no stroke to redo", "put it after an undo");
        return field.apply(history[done++]);
    }
    history.resize(done++);
    FieldEdit& edit = history.emplace_back();
    const Result<StrokeReport> report = stroke(field, ground, item.brush, item.points, edit);
    POPULACE_TRY(report);
    if (report->missed > 0) {
        warnings.push_back(fmt::format(
            "{} of its {} points are more than {:g} m from any paintable ground, and are skipped",
            report->missed, item.points.size(), item.brush.radius));
    } else if (item.brush.tool == BrushTool::paint && edit.added.empty()) {
        warnings.emplace_back(
            "it adds nothing: the place is full, or its slope, altitude or a blocker forbids it");
    }
    return {};
}

std::string list_stranded(std::span<const ReprojectFileReport::StrandedPlant> plants) {
    constexpr std::size_t most = 5;
    std::vector<std::string> items;
    for (const auto& [species, root] : plants.first(std::min(most, plants.size())))
        items.push_back(
            fmt::format("'{}' at ({:.2f}, {:.2f}, {:.2f})", species, root.x, root.y, root.z));
    if (plants.size() > most)
        items.push_back(fmt::format("and {} more, which --json lists", plants.size() - most));
    return fmt::format("{}", fmt::join(items, ", "));
}

}  // namespace

Result<ScatterFilesReport> scatter_files(FieldSetup setup, const fs::path& output,
                                         Executor& executor, Warnings& warnings,
                                         const ScatterFilesOptions& options) {
    POPULACE_TRY(check_field_output(output));
    Stages stages(executor);
    stages.next("Reading", 0.15);
    const fs::path& base = options.base;
    Result<Field> field = base.empty() ? Field::create({}) : read_field(base, stages);
    POPULACE_TRY(field);
    for (const std::string& name : options.remove)
        POPULACE_TRY(in_file(base.string(), remove_named(*field, name)));
    const auto merged = change_setup(*field, std::move(setup), stages, warnings);
    POPULACE_TRY(merged);
    for (std::size_t s = merged->unlisted.size(); s-- > 0;)
        POPULACE_TRY(field->remove_species(merged->unlisted[s]));
    const Result<Ground> ground = project::read_ground(field->setup().ground, warnings);
    POPULACE_TRY(ground);
    if (ground->area() < 3.0) {
        warnings.push_back(
            fmt::format("{}: the ground has only {:.2g} square metres; if its unit is not the "
                        "metre, give --ground-scale",
                        field->setup().ground[0].file, ground->area()));
    }
    ScatterFilesReport report;
    std::vector<std::uint32_t> layers = merged->layers;
    std::ranges::sort(layers);
    POPULACE_TRY(in_file(field->setup().ground[0].file,
                         foliage::check_layers(*field, layers, *ground, executor)));
    for (const std::uint32_t layer : layers) {
        stages.next("Scattering", 0.85, report.layers.size(), layers.size());
        const Result<ScatterReport> scattered =
            project::scatter_layer(*field, layer, *ground, stages, warnings);
        POPULACE_TRY(scattered);
        const std::string& name = field->setup().layers[layer].name;
        report.layers.push_back({name, *scattered});
        const auto redone = std::ranges::count_if(layers, [&](auto l) { return l >= layer; });
        if (scattered->cleared > 0 && layer + redone < std::ssize(field->setup().layers)) {
            warnings.push_back(fmt::format(
                "layer '{}': its clearance removed {} plants of later layers; scatter those again "
                "to fill the places that it left",
                name, scattered->cleared));
        }
    }
    report.plants = field->size();
    stages.next("Writing", 1.0);
    POPULACE_TRY(write_field(*field, output));
    return report;
}

Result<PaintFileReport> paint_file(const fs::path& input, const fs::path& strokes,
                                   const fs::path& output, Executor& executor, Warnings& warnings,
                                   const PaintFileOptions& options) {
    POPULACE_TRY(check_field_output(output));
    Stages stages(executor);
    Result<Field> field = read_field(input, stages.next("Reading", 0.15));
    POPULACE_TRY(field);
    if (const fs::path& rules = options.rules; !rules.empty()) {
        Result<FieldSetup> changes = read_rules(rules, field->setup());
        POPULACE_TRY(changes);
        POPULACE_TRY(
            project::named_by(rules, change_setup(*field, std::move(*changes), stages, warnings)));
    }
    const Result<std::vector<RecordedStroke>> items = read_strokes(strokes, field->setup());
    POPULACE_TRY(items);
    const Result<Ground> ground =
        project::named_by(input, project::read_ground(field->setup().ground, warnings));
    POPULACE_TRY(ground);
    std::vector<FieldEdit> history;
    std::size_t done = 0;
    for (std::size_t i = 0; i < items->size(); ++i) {
        stages.next("Painting", 0.9, i, items->size());
        const std::string place =
            fmt::format("{}: stroke {} (line {})", strokes.string(), i + 1, (*items)[i].line);
        Warnings noted;
        POPULACE_TRY(in_file(place, replay(*field, *ground, (*items)[i], history, done, noted)));
        for (const std::string& note : noted)
            warnings.push_back(fmt::format("{}: {}", place, note));
    }
    PaintFileReport report{field->size()};
    for (const FieldEdit& edit : std::span(history).first(done)) {
        report.added += edit.added.size();
        report.removed += edit.removed.size();
    }
    stages.next("Writing", 1.0);
    POPULACE_TRY(write_field(*field, output));
    return report;
}

Result<ReprojectFileReport> reproject_file(const fs::path& input, const fs::path& output,
                                           Executor& executor, Warnings& warnings,
                                           const ReprojectFileOptions& options) {
    POPULACE_TRY(check_field_output(output));
    Stages stages(executor);
    Result<Field> field = read_field(input, stages.next("Reading", 0.15));
    POPULACE_TRY(field);
    FieldSetup setup = field->setup();
    project::replace_ground(setup.ground, options.ground, options.keep_scale);
    POPULACE_TRY(field->set_setup(std::move(setup)));
    const Result<Ground> ground = project::read_ground(field->setup().ground, warnings);
    POPULACE_TRY(ground);
    Result<ReprojectReport> result = reproject(*field, *ground, stages.next("Reprojecting", 0.9));
    POPULACE_TRY(result);

    ReprojectFileReport report{.moved = result->moved};
    for (const FieldPlant& plant : result->stranded)
        report.stranded.push_back({field->setup().species[plant.species].name, field->root(plant)});
    if (const std::size_t count = report.stranded.size(); count > 0) {
        if (count == field->size() && !options.keep_stranded) {
            return in_file<ReprojectFileReport>(
                field->setup().ground[0].file,
                fail(fmt::format("none of the {} plants of {} has anywhere to stand on it", count,
                                 input.string()),
                     "check that it lies where the old ground did, at the same scale"));
        }
        warnings.push_back(
            fmt::format("{}: plants with nowhere to stand ({}) are {}: {}", input.string(), count,
                        options.keep_stranded ? "left where they were"
                                              : "left out (--keep-stranded keeps them)",
                        list_stranded(report.stranded)));
    }
    if (!options.keep_stranded) POPULACE_TRY(field->apply({{}, std::move(result->stranded)}));
    report.plants = field->size();
    stages.next("Writing", 1.0);
    POPULACE_TRY(write_field(*field, output));
    return report;
}

Result<ExportFieldReport> export_field(const fs::path& input, const fs::path& output,
                                       Executor& executor, Warnings& warnings,
                                       const ExportFieldOptions& options) {
    POPULACE_TRY(project::check_output(output, {".glb", ".gltf"}, {&input, 1}, {}));
    Stages stages(executor);
    Result<Field> field = read_field(input, stages.next("Reading", 0.15));
    POPULACE_TRY(field);
    POPULACE_TRY(project::check_not_named(output, field->setup()));
    std::vector<Species> species = field->setup().species;
    stages.next("Reading the plants", 0.25);
    const auto plants = project::named_by(input, project::read_plants(species, stages, warnings));
    POPULACE_TRY(plants);
    for (const Footprint& footprint : options.hide) POPULACE_TRY(field->add_footprint(footprint));
    stages.next("Placing the plants", 0.6);
    io::InstancedScene scene;
    POPULACE_TRY(in_file(output.string(), io::add_plants(*field, *plants, scene)));
    stages.next("Writing", 1.0);
    POPULACE_TRY(scene.write(output));
    return ExportFieldReport{field->size() - field->hidden_count()};
}

}  // namespace populace
