#include "core/fail.h"
#include "populace/crowd_io.h"
#include "populace/image_io.h"
#include "populace/internal/inspect.h"
#include "populace/internal/stages.h"
#include "populace/model_files.h"
#include "project/bake_sources.h"
#include "project/costumes.h"
#include "project/outputs.h"
#include "project/sources.h"

namespace populace {
namespace project {
namespace {

namespace fs = std::filesystem;

/// Faces that were given as options take the place of the wardrobe's.
Result<void> add_faces(const FaceSource& faces, const Cast& cast, BakeOptions& options) {
    if (options.faces) return {};
    Result<Image> sheet = read_image(faces.sheet);
    POPULACE_TRY(sheet);
    options.faces = {std::move(*sheet), faces.columns, faces.rows};
    for (const Model& model : cast.models)
        options.faces->areas.push_back({model.name, faces.material, faces.area});
    return {};
}

Result<BakedCrowd> bake_wardrobe(const fs::path& path, std::vector<Model> others,
                                 const fs::path& output, Executor& executor, Warnings& warnings,
                                 BakeFilesOptions options, bool may_stand_still) {
    Result<WardrobeFile> file = read_wardrobe(path);
    POPULACE_TRY(file);
    for (auto* parts : {&file->bodies, &file->garments}) {
        if (parts == &file->bodies && file->skeleton.empty()) continue;
        for (PartSource& part : *parts)
            part.map.insert(part.map.end(), options.source.map.begin(), options.source.map.end());
    }
    const std::vector<fs::path> files = files_of(*file);
    POPULACE_TRY(check_not_a_source(output, files));
    Stages stages(executor);
    const Result<WardrobeModels> opened =
        open_wardrobe(*file, nullptr, stages.next("Reading", 0.1), warnings, options.source);
    POPULACE_TRY(opened);
    stages.next("Fitting the parts", file->hide_covered ? 0.5 : 0.2);
    Result<Cast> cast =
        with_paths(cast_wardrobe(*file, *opened, path.stem().string(), stages, warnings), files);
    POPULACE_TRY(cast);
    for (Model& model : cast->models) {
        if (may_stand_still && model.clips.empty()) model.clips.push_back({.name = "rest"});
    }
    if (file->faces) POPULACE_TRY(add_faces(*file->faces, *cast, options.bake));
    std::move(others.begin(), others.end(), std::back_inserter(cast->models));
    cast->costumes.resize(cast->models.size());
    return baking::bake_costumes(cast->models, cast->costumes, file->wardrobe, stages.next({}, 1.0),
                                 warnings, std::move(options.bake));
}

}  // namespace

Result<BakedCrowd> bake_sources(std::span<const fs::path> characters, const fs::path& output,
                                Executor& executor, Warnings& warnings,
                                const BakeFilesOptions& options, bool may_stand_still) {
    std::vector<fs::path> plain;
    std::vector<fs::path> wardrobes;
    for (const fs::path& path : characters)
        (is_wardrobe_file(path) ? wardrobes : plain).push_back(path);
    if (wardrobes.size() > 1) {
        return in_file<BakedCrowd>(
            wardrobes[1].string(),
            fail(fmt::format("a crowd has one wardrobe, and {} came first", wardrobes[0].string()),
                 "list all the bodies and parts in one, or bake two crowds"));
    }
    Stages stages(executor);
    stages.next("Reading", plain.empty() ? 0.0 : options.bake.lods ? 0.1 : 0.25);
    auto models = plain.empty() ? std::vector<Model>()
                                : read_sources(plain, stages, warnings, options.source);
    POPULACE_TRY(models);
    stages.next({}, 1.0);
    return with_paths(wardrobes.empty() ? bake(*models, stages, warnings, options.bake)
                                        : bake_wardrobe(wardrobes[0], std::move(*models), output,
                                                        stages, warnings, options, may_stand_still),
                      characters);
}

}  // namespace project

Result<BakedCrowd> bake_files(std::span<const std::filesystem::path> characters,
                              const std::filesystem::path& output, Executor& executor,
                              Warnings& warnings, const BakeFilesOptions& options) {
    POPULACE_TRY(project::check_output(output, {".glb"}, characters, options.source));
    Stages stages(executor);
    Result<BakedCrowd> crowd =
        project::bake_sources(characters, output, stages.next({}, 0.9), warnings, options);
    POPULACE_TRY(crowd);
    stages.next("Writing", 1.0);
    POPULACE_TRY(write_crowd(*crowd, output));
    return crowd;
}

}  // namespace populace
