#pragma once

#include "io/write_linked.h"
#include "populace/export_folder.h"

namespace populace::project {

/// One export to a folder. Its files are made in memory, and written once all are there.
struct ExportJob {
    const std::filesystem::path& input;
    const std::filesystem::path& directory;
    Executor& executor;
    Warnings& warnings;
    const ExportFolderOptions& options;

    std::vector<io::PlannedFile> files;  ///< The one to open comes first.
    ExportFolderReport report;

    /// `name` starts from the folder.
    void add(const std::filesystem::path& name, std::vector<std::byte> bytes) {
        files.push_back({directory / name, std::move(bytes)});
    }

    void add(const std::filesystem::path& name, std::string_view text) {
        add(name, io::bytes_of(text));
    }

    /// For flags that were given but mean nothing to this input, such as `--image and --fps`.
    void ignore(bool given, std::string_view flags);
};

[[nodiscard]] Result<void> plan_openvat(ExportJob& job);
[[nodiscard]] Result<void> plan_godot(ExportJob& job);
[[nodiscard]] Result<void> plan_runtime(ExportJob& job);

}  // namespace populace::project
