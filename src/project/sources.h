#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "io/file_log.h"
#include "populace/pipelines.h"

// What the pipelines share.
namespace populace::project {

/// Checks, before any work is done, that `output` has one of `extensions` and is not an input.
[[nodiscard]] Result<void> check_output(const std::filesystem::path& output,
                                        std::initializer_list<std::string_view> extensions,
                                        std::span<const std::filesystem::path> inputs,
                                        const SourceOptions& options);

[[nodiscard]] Result<void> check_not_a_source(const std::filesystem::path& output,
                                              std::span<const std::filesystem::path> sources);

/// Calls `read` with an executor, and fails if `output` is among the files that it read.
template <class Read>
[[nodiscard]] auto read_for(const std::filesystem::path& output, Executor& executor,
                            const Read& read) -> decltype(read(executor)) {
    io::FileLog log;
    const io::FileLog::Scope scope(&log);
    io::LoggingExecutor logging(executor);
    auto result = read(logging);
    if (!result) return result;
    std::vector<std::filesystem::path> sources;
    sources.reserve(log.reads.size());
    for (const auto& [path, hash] : log.reads) sources.emplace_back(path);
    if (const Result<void> apart = check_not_a_source(output, sources); !apart)
        return tl::unexpected(apart.error());
    return result;
}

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
