#include "project/world/sowing.h"

#include <numeric>

#include "core/fail.h"
#include "foliage/bake/scatter.h"
#include "populace/field_io.h"
#include "project/foliage/field_models.h"
#include "project/foliage/plant_files.h"
#include "project/foliage/scatter_layer.h"
#include "world/bake/add_field.h"
#include "world/bake/erasing.h"

namespace populace::project {
namespace {

/// An empty field of just what shapes each species, so that other edits leave their levels alone.
constexpr std::string_view shapes_name = ".shapes.foliage";

Result<io::PlannedFile> shapes_of(std::span<const Species> species,
                                  const std::filesystem::path& path) {
    FieldSetup setup{.layers = {{"all"}}};
    for (const Species& one : species)
        setup.species.push_back({.name = one.name,
                                 .model = one.model,
                                 .clump = one.clump,
                                 .clump_radius = one.clump_radius,
                                 .plant_model = one.plant_model});
    return Field::create(std::move(setup))
        .and_then([&](const Field& field) { return io::encode_field(field, path); })
        .map([&](std::vector<std::byte>&& bytes) {
            return io::PlannedFile{path, std::move(bytes)};
        });
}

/// The ground may have changed since it was painted.
Result<Field> read_painted(const std::string& path, const Ground& ground, Executor& executor,
                           Warnings& warnings) {
    Result<Field> field = read_field(path, executor);
    POPULACE_TRY(field);
    Result<ReprojectReport> report = in_file(path, reproject(*field, ground, executor));
    POPULACE_TRY(report);
    if (!report->stranded.empty()) {
        warnings.push_back(fmt::format(
            "{}: {} of its {} plants have nowhere to stand on this ground, and are left out", path,
            report->stranded.size(), field->size()));
    }
    POPULACE_TRY(field->apply({{}, std::move(report->stranded)}));
    return field;
}

}  // namespace

Result<Files> sow(const world::MapPlan& map, const Terrain& terrain,
                  const std::filesystem::path& output, const std::filesystem::path& folder,
                  Executor& executor, Warnings& warnings) {
    FieldSetup setup = map.foliage;
    POPULACE_TRY(read_plants(setup.species, executor, warnings));
    Result<Field> field = Field::create(setup);
    POPULACE_TRY(field);
    std::vector<std::uint32_t> layers(setup.layers.size());
    std::iota(layers.begin(), layers.end(), 0U);
    POPULACE_TRY(foliage::check_layers(*field, layers, *terrain.ground, executor));
    for (const std::uint32_t layer : layers)
        POPULACE_TRY(scatter_layer(*field, layer, *terrain.ground, executor, warnings));
    world::erase_plants(*field, map.erased, executor, warnings);
    for (const std::string& path : map.painted) {
        const Result<Field> painted = read_painted(path, *terrain.ground, executor, warnings);
        POPULACE_TRY(painted);
        POPULACE_TRY(in_file(path, world::add_field(*field, *painted)));
    }
    setup = field->setup();
    if (!map.painted.empty()) POPULACE_TRY(read_plants(setup.species, executor, warnings));
    Result<Files> files = copy_models(setup.species, folder, executor, warnings);
    POPULACE_TRY(files);
    Result<io::PlannedFile> shapes = shapes_of(setup.species, folder / shapes_name);
    POPULACE_TRY(shapes);
    files->push_back(std::move(*shapes));
    // A build names nothing outside itself.
    forget_sources(setup);
    POPULACE_TRY(field->set_setup(std::move(setup)));
    Result<std::vector<std::byte>> bytes = io::encode_field(*field, output);
    POPULACE_TRY(bytes);
    files->push_back({output, std::move(*bytes)});
    return files;
}

Result<Files> bake_levels(const std::filesystem::path& folder, Executor& executor,
                          Warnings& warnings) {
    const Result<Field> shapes = read_field(folder / shapes_name, executor);
    POPULACE_TRY(shapes);
    std::vector<Species> species = shapes->setup().species;
    Warnings told_by_sowing;
    return read_plants(species, executor, told_by_sowing)
        .and_then([&](const std::vector<Model>& models) {
            return level_files(species, models, folder, executor, warnings);
        });
}

}  // namespace populace::project
