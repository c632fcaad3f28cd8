#pragma once

#include <initializer_list>
#include <string_view>

#include "io/file_log.h"
#include "populace/file_options.h"

// Keeps a command from writing over what it reads.
namespace populace::project {

/// Where a file will lie once its folders are made, so `missing/../a.glb` is `a.glb`.
[[nodiscard]] std::filesystem::path real_place(const std::filesystem::path& output);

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

}  // namespace populace::project
