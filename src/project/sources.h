#pragma once

#include <algorithm>

#include "populace/baked_crowd.h"
#include "populace/executor.h"
#include "populace/file_options.h"

// How the functions from file to file read models.
namespace populace::project {

/// `read_sources`, but only the first `animated` models are given the options' animations.
[[nodiscard]] Result<std::vector<Model>> read_models(std::span<const std::filesystem::path> paths,
                                                     std::size_t animated, Executor& executor,
                                                     Warnings& warnings,
                                                     const SourceOptions& options);

/// `read_sources` for one file, which must have triangles.
[[nodiscard]] Result<Model> read_source(const std::filesystem::path& path, Executor& executor,
                                        Warnings& warnings, const SourceOptions& options);

/// That model at rest, as `freeze` gives it.
[[nodiscard]] Result<Model> read_still(const std::filesystem::path& path, Executor& executor,
                                       Warnings& warnings);

/// `read_crowd`, with a warning if `options` ask for something.
[[nodiscard]] Result<BakedCrowd> read_baked(const std::filesystem::path& path, Warnings& warnings,
                                            const SourceOptions& options);

/// Errors from below name a model by its stem. This puts the path that the user gave in its place.
template <class T>
[[nodiscard]] Result<T> with_paths(Result<T> result, std::span<const std::filesystem::path> paths) {
    if (result) return result;
    std::string& file = result.error().file;
    if (file.empty() && paths.size() == 1) file = paths[0].string();
    const auto named = [&](const std::filesystem::path& path) { return path.stem() == file; };
    if (std::count_if(paths.begin(), paths.end(), named) == 1) {
        file = std::find_if(paths.begin(), paths.end(), named)->string();
    }
    return result;
}

}  // namespace populace::project
