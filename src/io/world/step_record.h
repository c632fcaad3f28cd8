#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "io/file_log.h"
#include "populace/result.h"

namespace populace::io {

/// What one step of a build read and wrote.
struct StepRecord {
    std::string world;  ///< Whose step it is, from the build's folder.
    std::uint64_t recipe = 0;
    std::uint64_t layout = 0;  ///< Of what its warnings say about lines, if it has any.
    std::map<std::string, std::uint64_t> inputs;  ///< With the hashes of their content.
    std::map<std::string, std::uint64_t> outputs;
    std::set<FileLog::Search> searches;
    Warnings warnings;
};

/// In a record's file, paths start from one of these. Links are left as they are, since they may
/// come to lead elsewhere.
struct StepFolders {
    std::filesystem::path build;
    std::filesystem::path sources;
};

/// Nothing, if it is missing or damaged.
[[nodiscard]] std::optional<StepRecord> read_step(const std::filesystem::path& path,
                                                  const StepFolders& folders);

[[nodiscard]] Result<void> write_step(const StepRecord& record, const std::filesystem::path& path,
                                      const StepFolders& folders);

/// A rule for Make or Ninja.
[[nodiscard]] Result<void> write_depfile(std::span<const std::filesystem::path> targets,
                                         const std::set<std::string>& inputs,
                                         const std::filesystem::path& path);

}  // namespace populace::io
