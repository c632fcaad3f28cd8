#include "project/sources.h"

#include <algorithm>

#include "core/fail.h"
#include "core/names.h"
#include "geometry/joint_map.h"
#include "io/files.h"
#include "io/read_model.h"
#include "io/select.h"
#include "populace/add_clips.h"
#include "populace/crowd_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "populace/internal/stages.h"
#include "populace/world_files.h"

namespace populace {

bool is_wardrobe_file(const std::filesystem::path& path) {
    return lower_case(path.extension().string()) == ".json" && !is_world_file(path);
}

Result<std::vector<Model>> read_sources(std::span<const std::filesystem::path> paths,
                                        Executor& executor, Warnings& warnings,
                                        const SourceOptions& options) {
    return project::read_models(paths, paths.size(), executor, warnings, options);
}

namespace project {

namespace {

/// A glob that excludes nothing from one file is worth a warning only if it does so from all.
void warn_of_idle_globs(std::span<const std::vector<std::string>> idle, Warnings& warnings) {
    std::vector<std::string> everywhere = idle[0];
    for (const std::vector<std::string>& own : idle)
        std::erase_if(everywhere,
                      [&](const auto& glob) { return std::ranges::count(own, glob) == 0; });
    if (!everywhere.empty())
        warnings.push_back(fmt::format("{}: {}", io::exclude_miss, quoted_list(everywhere)));
}

}  // namespace

Result<std::vector<Model>> read_models(std::span<const std::filesystem::path> paths,
                                       std::size_t animated, Executor& executor, Warnings& warnings,
                                       const SourceOptions& options) {
    std::vector<std::filesystem::path> all(paths.begin(), paths.end());
    all.insert(all.end(), options.animations.begin(), options.animations.end());
    for (const std::string path : all) {
        if (is_world_file(path)) {
            return in_file<std::vector<Model>>(
                path, fail("it is a world, where a model is needed",
                           "give it to `populace build`, `render` or `export`"));
        }
        if (is_wardrobe_file(path)) {
            return in_file<std::vector<Model>>(
                path, fail("it is a wardrobe, where a model is needed",
                           "make a model of one of its outfits with `populace dress`"));
        }
        if (!is_crowd_file(io::model_file(path))) continue;
        return in_file<std::vector<Model>>(
            path,
            fail("it is already a baked crowd, where a model is needed",
                 "give a model that it was baked from, or get a plain mesh with `populace pose`"));
    }
    std::vector<Result<Model>> read(all.size());
    std::vector<Warnings> noted(all.size());
    std::vector<std::vector<std::string>> idle(all.size());
    const bool several = paths.size() > 1;
    for_each_reporting(executor, all.size(), [&](std::size_t i, unsigned) {
        read[i] = io::read_model_in({.idle_globs = several ? &idle[i] : nullptr}, all[i], noted[i],
                                    i < paths.size() ? options.read : ReadOptions{});
    });
    if (several) warn_of_idle_globs(std::span(idle).first(paths.size()), noted[0]);
    for (std::size_t i = 0; i < all.size(); ++i) {
        warnings.insert(warnings.end(), noted[i].begin(), noted[i].end());
        POPULACE_TRY(read[i]);
    }
    std::vector<const Model*> mapped;
    mapped.reserve(read.size());
    for (const Result<Model>& model : read) mapped.push_back(&*model);
    POPULACE_TRY(check_map(options.map, mapped));
    std::vector<Model> models;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        Model& model = models.emplace_back(std::move(*read[i]));
        // Where there are parts, an entry about a joint that the model has too is meant for them.
        std::vector<std::string> map = options.map;
        if (animated < paths.size())
            std::erase_if(map, [&](const std::string& entry) { return is_about(entry, model); });
        for (std::size_t a = paths.size(); a < all.size() && i < animated; ++a) {
            POPULACE_TRY(
                project::with_paths(add_clips(model, *read[a], warnings, map), {&all[a], 1}));
        }
    }
    return models;
}

Result<Model> read_source(const std::filesystem::path& path, Executor& executor, Warnings& warnings,
                          const SourceOptions& options) {
    Result<std::vector<Model>> models = read_sources({&path, 1}, executor, warnings, options);
    POPULACE_TRY(models);
    if (models->front().meshes.empty()) {
        const char* remedy =
            models->front().clips.empty()
                ? "export it with faces; points and lines cannot be used"
                : "it holds only animation: give it with --animations, beside a character";
        return in_file<Model>(path.string(), fail("it has no triangles", remedy));
    }
    return std::move(models->front());
}

Result<Model> read_still(const std::filesystem::path& path, Executor& executor,
                         Warnings& warnings) {
    return read_source(path, executor, warnings, {}).and_then([&](const Model& model) {
        return in_file(path.string(), freeze(model, {}));
    });
}

Result<BakedCrowd> read_baked(const std::filesystem::path& path, Warnings& warnings,
                              const SourceOptions& options) {
    if (!options.animations.empty() || !options.read.exclude.empty() ||
        !options.read.textures.empty() || !options.map.empty()) {
        warnings.push_back(
            fmt::format("{}: it is already baked, so --animations, --map, --exclude and --texture "
                        "have no effect",
                        path.string()));
    }
    return read_crowd(path);
}

}  // namespace project
}  // namespace populace
