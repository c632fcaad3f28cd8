#include "project/foliage/plant_files.h"

#include <map>

#include "core/fail.h"
#include "io/foliage/plant_levels.h"
#include "io/paths.h"
#include "project/file_names.h"
#include "project/foliage/field_models.h"
#include "project/sources.h"

namespace populace::project {

Result<std::vector<io::PlannedFile>> copy_models(std::vector<Species>& species,
                                                 const std::filesystem::path& folder,
                                                 Executor& executor, Warnings& warnings) {
    std::vector<io::PlannedFile> files;
    FileNames names;
    FileNames level_names;
    std::map<std::string, std::string> copies;
    for (Species& one : species) {
        one.plant_model = (folder / "levels" / level_names.take(one.name, ".glb")).string();
        std::string& copy = copies[one.model];
        if (copy.empty()) {
            copy = (folder / names.take(io::model_stem(one.model), ".glb")).string();
            auto bytes =
                read_still(one.model, executor, warnings).and_then([&](const Model& model) {
                    return io::encode_model(model, copy);
                });
            POPULACE_TRY(bytes);
            files.push_back({copy, std::move(*bytes)});
        }
        one.model = copy;
    }
    return files;
}

Result<std::vector<io::PlannedFile>> level_files(std::span<const Species> species,
                                                 std::span<const Model> models,
                                                 const std::filesystem::path& folder,
                                                 Executor& executor, Warnings& warnings) {
    const auto meshes = make_plant_meshes(models, executor, warnings);
    POPULACE_TRY(meshes);
    std::vector<io::PlannedFile> files;
    for (const Species& one : species)
        files.push_back({folder / "levels" / std::filesystem::path(one.plant_model).filename()});
    std::vector<Result<std::vector<std::byte>>> encoded(files.size());
    executor.for_each(files.size(), [&](std::size_t s, unsigned) {
        encoded[s] = io::encode_plant_levels((*meshes)[s], species[s].name, files[s].path);
    });
    for (std::size_t s = 0; s < files.size(); ++s) {
        POPULACE_TRY(encoded[s]);
        files[s].bytes = std::move(*encoded[s]);
    }
    return files;
}

void forget_sources(FieldSetup& setup) {
    setup.ground.clear();
    for (Layer& layer : setup.layers) layer.mask.clear(), layer.mask_area.reset();
}

}  // namespace populace::project
