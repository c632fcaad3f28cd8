#include "project/world/sowing.h"

#include "core/fail.h"
#include "io/json_reader.h"
#include "populace/field_io.h"
#include "project/file_names.h"
#include "project/foliage/field_models.h"
#include "project/foliage/scatter_layer.h"
#include "project/sources.h"
#include "world/bake/clearing.h"

namespace populace::project {
namespace {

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

/// Makes the species name copies of their models.
Result<Files> copy_models(std::vector<Species>& species, const std::filesystem::path& folder,
                          Executor& executor, Warnings& warnings) {
    Files files;
    FileNames names;
    std::map<std::string, std::string> copies;
    for (Species& one : species) {
        const auto [copy, fresh] = copies.try_emplace(one.model);
        if (fresh) {
            copy->second = (folder / names.take(io::model_stem(one.model), ".glb")).string();
            auto bytes =
                read_still(one.model, executor, warnings).and_then([&](const Model& model) {
                    return io::encode_model(model, copy->second);
                });
            POPULACE_TRY(bytes);
            files.push_back({copy->second, std::move(*bytes)});
        }
        one.model = copy->second;
    }
    return files;
}

}  // namespace

Result<Files> sow(const world::MapPlan& map, const Terrain& terrain,
                  const std::filesystem::path& output, const std::filesystem::path& folder,
                  Executor& executor, Warnings& warnings) {
    FieldSetup setup = map.foliage;
    POPULACE_TRY(read_plants(setup.species, executor, warnings));
    Result<Field> field = Field::create(setup);
    POPULACE_TRY(field);
    for (std::uint32_t layer = 0; layer < setup.layers.size(); ++layer)
        POPULACE_TRY(scatter_layer(*field, layer, terrain.ground, executor, warnings));
    for (const std::string& path : map.painted) {
        const Result<Field> painted = read_painted(path, terrain.ground, executor, warnings);
        POPULACE_TRY(painted);
        POPULACE_TRY(in_file(path, world::add_field(*field, *painted)));
    }
    setup = field->setup();
    if (!map.painted.empty()) POPULACE_TRY(read_plants(setup.species, executor, warnings));
    Result<Files> files = copy_models(setup.species, folder, executor, warnings);
    POPULACE_TRY(files);
    // A build names nothing outside itself.
    setup.ground.clear();
    for (Layer& layer : setup.layers) layer.mask.clear(), layer.mask_area.reset();
    POPULACE_TRY(field->set_setup(std::move(setup)));
    Result<std::vector<std::byte>> bytes = io::encode_field(*field, output);
    POPULACE_TRY(bytes);
    files->push_back({output, std::move(*bytes)});
    return files;
}

}  // namespace populace::project
