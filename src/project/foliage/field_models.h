#pragma once

#include "io/heights/wording.h"
#include "populace/field_files.h"
#include "populace/plant_mesh.h"

// Opens the files that a field's setup names.
namespace populace::project {

/// A model for each species, as in `FieldScene`. It sets their `bounds`.
[[nodiscard]] Result<std::vector<Model>> read_plants(std::vector<Species>& species,
                                                     Executor& executor, Warnings& warnings);

[[nodiscard]] Result<std::vector<PlantMesh>> make_plant_meshes(std::span<const Model> models,
                                                               Executor& executor,
                                                               Warnings& warnings);

/// A model for each source, as in `FieldScene`, without the meshes that another one claims.
[[nodiscard]] Result<std::vector<Model>> read_ground_models(std::span<const GroundSource> sources,
                                                            Warnings& warnings,
                                                            io::HeightWording words = {});

[[nodiscard]] Result<Ground> read_ground(std::span<const GroundSource> sources, Warnings& warnings);

/// The same, from what `read_ground_models` gave.
[[nodiscard]] Result<Ground> ground_of(std::span<const GroundSource> sources,
                                       std::span<const Model> models, Warnings& warnings);

/// Says, in an error about one of those files, which field names it.
template <class T>
[[nodiscard]] Result<T> named_by(const std::filesystem::path& field, Result<T> result) {
    if (result) return result;
    if (result.error().file.empty()) {
        result.error().file = field.string();
    } else {
        result.error().cause += " (named by " + field.string() + ")";
    }
    return result;
}

/// Checks that `output` is none of those files.
[[nodiscard]] Result<void> check_not_named(const std::filesystem::path& output,
                                           const FieldSetup& setup);

}  // namespace populace::project
