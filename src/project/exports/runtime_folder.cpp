#include "core/fail.h"
#include "populace/field_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "populace/world_files.h"
#include "project/exports/job.h"
#include "project/file_names.h"
#include "project/foliage/field_models.h"
#include "project/foliage/plant_files.h"

namespace populace::project {
namespace {

/// Footprints are never saved, so this takes the plants under them out for good.
Result<void> clear_under(Field& field, std::span<const Footprint> footprints) {
    if (footprints.empty()) return {};
    for (const Footprint& footprint : footprints) POPULACE_TRY(field.add_footprint(footprint));
    std::vector<PlantRange> ranges;
    field.cull({.thin = false}, ranges);
    FieldEdit shown;
    for (const PlantRange& range : ranges) {
        const CellView cell = field.cell(range.cell);
        for (const Plant& plant : cell.plants.subspan(range.first, range.count))
            shown.added.push_back({cell.key, range.species, plant});
    }
    Result<Field> cleared = Field::create(field.setup());
    POPULACE_TRY(cleared);
    field = std::move(*cleared);
    return field.apply(shown);
}

}  // namespace

Result<void> plan_runtime(ExportJob& job) {
    if (!is_field_file(job.input)) {
        return fail(
            "--format runtime takes a .foliage",
            is_world_file(job.input)
                ? "the runtimes load a world from the folder that `populace build` writes"
                : "the runtimes load a character from the file that `populace bake` writes");
    }
    Result<Field> field = read_field(job.input, job.executor);
    POPULACE_TRY(field);
    FieldSetup setup = field->setup();
    const auto models = named_by(job.input, read_plants(setup.species, job.executor, job.warnings));
    POPULACE_TRY(models);
    const std::filesystem::path folder = job.directory / "plants";
    Warnings told_by_reading;
    auto copies = copy_models(setup.species, folder, job.executor, told_by_reading);
    POPULACE_TRY(copies);
    auto levels = level_files(setup.species, *models, folder, job.executor, job.warnings);
    POPULACE_TRY(levels);
    forget_sources(setup);
    POPULACE_TRY(field->set_setup(std::move(setup)));
    POPULACE_TRY(clear_under(*field, job.options.hide));

    const std::string name = FileNames().take(job.input.stem().string(), ".foliage");
    Result<std::vector<std::byte>> bytes = io::encode_field(*field, job.directory / name);
    POPULACE_TRY(bytes);
    job.add(name, std::move(*bytes));
    std::ranges::move(*copies, std::back_inserter(job.files));
    std::ranges::move(*levels, std::back_inserter(job.files));
    job.report.plants = field->size();
    return {};
}

}  // namespace populace::project
