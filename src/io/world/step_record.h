#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "io/file_log.h"
#include "populace/result.h"

namespace populace::io {

/// What one step of a build read and wrote. In its file, paths start from the build's folder.
struct StepRecord {
    std::uint64_t recipe = 0;
    std::map<std::string, std::uint64_t> inputs;  ///< With the hashes of their content.
    std::map<std::string, std::uint64_t> outputs;
    std::set<FileLog::Search> searches;
    Warnings warnings;
};

/// Nothing, if it is missing or damaged.
[[nodiscard]] std::optional<StepRecord> read_step(const std::filesystem::path& path,
                                                  const std::filesystem::path& folder);

[[nodiscard]] Result<void> write_step(const StepRecord& record, const std::filesystem::path& path,
                                      const std::filesystem::path& folder);

/// A rule for Make or Ninja.
[[nodiscard]] Result<void> write_depfile(std::span<const std::filesystem::path> targets,
                                         const std::set<std::string>& inputs,
                                         const std::filesystem::path& path);

}  // namespace populace::io
