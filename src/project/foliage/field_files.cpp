#include "populace/field_files.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/fail.h"
#include "io/foliage/write_instances.h"
#include "populace/field_io.h"
#include "populace/image_io.h"
#include "project/foliage/field_models.h"
#include "project/foliage/merge_setup.h"
#include "project/sources.h"

namespace populace {
namespace {

namespace fs = std::filesystem;

Result<void> check_field_output(const fs::path& output) {
    return project::check_output(output, {".foliage"}, {}, {});
}

/// Merges the changes into the field's setup, with the bounds of their models.
Result<std::vector<std::uint32_t>> change_setup(Field& field, FieldSetup changes,
                                                Executor& executor, Warnings& warnings) {
    FieldSetup named = field.setup();
    POPULACE_TRY(validate(changes));
    POPULACE_TRY(project::read_plants(changes.species, executor, warnings));
    std::vector<std::uint32_t> layers = project::merge_setup(named, std::move(changes));
    POPULACE_TRY(field.set_setup(std::move(named)));
    return layers;
}

Result<ScatterReport> scatter_layer(Field& field, std::uint32_t index, const Ground& ground,
                                    Executor& executor, Warnings& warnings) {
    const Layer& layer = field.setup().layers[index];
    const Result<Image> mask = layer.mask.empty() ? Image() : read_image(layer.mask);
    POPULACE_TRY(mask);
    Result<ScatterReport> report =
        in_file(field.setup().ground[0].file,
                scatter(field, index, ground, executor, layer.mask.empty() ? nullptr : &*mask));
    POPULACE_TRY(report);
    if (report->crowded && report->density < 0.98 * layer.density && report->area > 0.0) {
        warnings.push_back(
            fmt::format("layer '{}': its spacing leaves no room for {:g} plants a square metre; it "
                        "reached {:.3g}",
                        layer.name, layer.density, report->density));
    }
    if (report->plants == 0 && layer.density > 0.0F) {
        warnings.push_back(fmt::format(
            "layer '{}' has no plants: {}", layer.name,
            report->area == 0.0 ? "no ground is within its slope, altitude and areas"
            : report->area * layer.density < 3.0
                ? fmt::format(
                      "there are only {:.3g} square metres for it; is the ground in metres?",
                      report->area)
                : "its mask, noise, polygons, blockers or the clearance of other layers left "
                  "none"));
    }
    return report;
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
    const Result<std::size_t> missed =
        stroke(field, ground, item.brush, item.points, history.emplace_back());
    POPULACE_TRY(missed);
    if (*missed > 0) {
        warnings.push_back(fmt::format(
            "{} of its {} points are more than {:g} m from any paintable ground, and do nothing",
            *missed, item.points.size(), item.brush.radius));
    }
    return {};
}

void replace_ground(std::vector<GroundSource>& sources, const std::vector<GroundSource>& fresh) {
    std::vector<GroundSource> merged;
    for (const GroundRole role :
         {GroundRole::paintable, GroundRole::blocking, GroundRole::ignored}) {
        const auto old = std::ranges::find(sources, role, &GroundSource::role);
        const bool replaced = std::ranges::count(fresh, role, &GroundSource::role) > 0;
        for (GroundSource source : replaced ? fresh : sources) {
            if (source.role != role) continue;
            if (replaced && old != sources.end() && is_heightmap_file(source.file) &&
                is_heightmap_file(old->file)) {
                HeightmapOptions& map = source.heightmap;
                if (map == HeightmapOptions{}) map = old->heightmap;
                if (!map.size) map.size = old->heightmap.size;
                if (!map.heights && map.encoding == old->heightmap.encoding)
                    map.heights = old->heightmap.heights;
            }
            merged.push_back(std::move(source));
        }
    }
    if (!fresh.empty()) sources = std::move(merged);
}

std::string list_stranded(std::span<const FieldReport::StrandedPlant> plants) {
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

Result<FieldReport> scatter_files(FieldSetup setup, const fs::path& output, Executor& executor,
                                  Warnings& warnings, const fs::path& base) {
    POPULACE_TRY(check_field_output(output));
    Result<Field> field = base.empty() ? Field::create({}) : read_field(base, executor);
    POPULACE_TRY(field);
    const auto layers = change_setup(*field, std::move(setup), executor, warnings);
    POPULACE_TRY(layers);
    const Result<Ground> ground = project::read_ground(field->setup().ground, warnings);
    POPULACE_TRY(ground);
    FieldReport report;
    for (const std::uint32_t layer : *layers) {
        const Result<ScatterReport> scattered =
            scatter_layer(*field, layer, *ground, executor, warnings);
        POPULACE_TRY(scattered);
        report.layers.push_back({field->setup().layers[layer].name, *scattered});
    }
    report.plants = field->size();
    POPULACE_TRY(write_field(*field, output));
    return report;
}

Result<FieldReport> paint_file(const fs::path& input, const fs::path& strokes,
                               const fs::path& output, Executor& executor, Warnings& warnings,
                               const fs::path& rules) {
    POPULACE_TRY(check_field_output(output));
    Result<Field> field = read_field(input, executor);
    POPULACE_TRY(field);
    if (!rules.empty()) {
        Result<FieldSetup> changes = read_rules(rules);
        POPULACE_TRY(changes);
        POPULACE_TRY(project::named_by(
            rules, change_setup(*field, std::move(*changes), executor, warnings)));
    }
    const Result<std::vector<RecordedStroke>> items = read_strokes(strokes, field->setup());
    POPULACE_TRY(items);
    const Result<Ground> ground =
        project::named_by(input, project::read_ground(field->setup().ground, warnings));
    POPULACE_TRY(ground);
    std::vector<FieldEdit> history;
    std::size_t done = 0;
    for (std::size_t i = 0; i < items->size(); ++i) {
        const std::string place =
            fmt::format("{}: stroke {} (line {})", strokes.string(), i + 1, (*items)[i].line);
        Warnings noted;
        POPULACE_TRY(in_file(place, replay(*field, *ground, (*items)[i], history, done, noted)));
        for (const std::string& note : noted)
            warnings.push_back(fmt::format("{}: {}", place, note));
    }
    FieldReport report{field->size()};
    for (const FieldEdit& edit : std::span(history).first(done)) {
        report.added += edit.added.size();
        report.removed += edit.removed.size();
    }
    POPULACE_TRY(write_field(*field, output));
    return report;
}

Result<FieldReport> reproject_file(const fs::path& input, const fs::path& output,
                                   Executor& executor, Warnings& warnings,
                                   const ReprojectFileOptions& options) {
    POPULACE_TRY(check_field_output(output));
    Result<Field> field = read_field(input, executor);
    POPULACE_TRY(field);
    FieldSetup setup = field->setup();
    replace_ground(setup.ground, options.ground);
    POPULACE_TRY(field->set_setup(std::move(setup)));
    const Result<Ground> ground = project::read_ground(field->setup().ground, warnings);
    POPULACE_TRY(ground);
    Result<ReprojectReport> result = reproject(*field, *ground, executor);
    POPULACE_TRY(result);

    FieldReport report{.moved = result->moved};
    for (const FieldPlant& plant : result->stranded)
        report.stranded.push_back({field->setup().species[plant.species].name, field->root(plant)});
    if (const std::size_t count = report.stranded.size(); count > 0) {
        if (count == field->size() && !options.keep_stranded) {
            return in_file<FieldReport>(
                field->setup().ground[0].file,
                fail(fmt::format("none of the {} plants of {} has anywhere to stand on it", count,
                                 input.string()),
                     "check that it lies where the old ground did, at the same scale"));
        }
        warnings.push_back(fmt::format(
            "{}: {} plants have nowhere to stand, and are {}: {}", input.string(), count,
            options.keep_stranded ? "left where they were"
                                  : "left out (--keep-stranded keeps them)",
            list_stranded(report.stranded)));
    }
    if (!options.keep_stranded) POPULACE_TRY(field->apply({{}, std::move(result->stranded)}));
    report.plants = field->size();
    POPULACE_TRY(write_field(*field, output));
    return report;
}

Result<FieldReport> export_field(const fs::path& input, const fs::path& output, Executor& executor,
                                 Warnings& warnings, std::span<const Footprint> hide) {
    POPULACE_TRY(project::check_output(output, {".glb", ".gltf"}, {&input, 1}, {}));
    Result<Field> field = read_field(input, executor);
    POPULACE_TRY(field);
    POPULACE_TRY(project::check_not_named(output, field->setup()));
    std::vector<Species> species = field->setup().species;
    const auto plants = project::named_by(input, project::read_plants(species, executor, warnings));
    POPULACE_TRY(plants);
    for (const Footprint& footprint : hide) POPULACE_TRY(field->add_footprint(footprint));
    POPULACE_TRY(io::write_instances(*field, *plants, output));
    return FieldReport{field->size() - field->hidden()};
}

}  // namespace populace
