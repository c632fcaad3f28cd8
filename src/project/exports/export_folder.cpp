#include "populace/export_folder.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/fail.h"
#include "core/limits.h"
#include "core/names.h"
#include "io/file_log.h"
#include "io/file_set.h"
#include "populace/field_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "populace/internal/stages.h"
#include "populace/world_files.h"
#include "project/exports/job.h"
#include "project/output_folder.h"
#include "project/outputs.h"
#include "project/sources.h"

namespace populace {
namespace {

namespace fs = std::filesystem;

/// Whoever gives `-o level.tscn` expects that file, and not a folder of that name.
bool is_named_as_file(const fs::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return std::ranges::count(std::array{".tscn", ".scn", ".glb", ".gltf", ".fbx", ".exr", ".png",
                                         ".json", ".foliage"},
                              extension) > 0;
}

Result<void> check_request(const fs::path& directory, const ExportFolderOptions& options) {
    std::error_code error;
    if (directory.empty()) return fail("the output has no name", "give a folder with -o");
    if (fs::exists(directory, error) && !fs::is_directory(directory, error)) {
        return in_file<void>(directory.string(), fail("it is a file, and this format is a folder",
                                                      "give a folder with -o"));
    }
    if (!fs::is_directory(directory, error) && is_named_as_file(directory)) {
        return in_file<void>(directory.string(),
                             fail("it is named as a file, and this format is a folder",
                                  "give -o a folder's name, without the extension"));
    }
    if (options.tolerance && !(*options.tolerance > 0.0F && std::isfinite(*options.tolerance)))
        return fail("the tolerance is not above zero", "give a length, such as 1mm");
    if (!(options.frames_per_second == 0.0F ||
          (options.frames_per_second >= 0.01F && options.frames_per_second <= 1000.0F))) {
        return fail(fmt::format("{} frames a second is out of range", options.frames_per_second),
                    "give an --fps from 0.01 to 1000");
    }
    if (options.max_texture_side < 16 || options.max_texture_side > limits::image_side) {
        return fail(fmt::format("a texture side of {} is out of range", options.max_texture_side),
                    fmt::format("give a --max-texture-side from 16 to {}", limits::image_side));
    }
    return {};
}

void warn_of_idle_options(project::ExportJob& job) {
    const ExportFolderOptions& options = job.options;
    const bool world = is_world_file(job.input);
    const bool field = !world && is_field_file(job.input);
    const SourceOptions& source = options.source;
    job.ignore(!world && (!options.world.build.empty() || !options.world.map.empty()),
               "--build and --world-map");
    job.ignore(!world && !field && !options.hide.empty(), "--hide");
    job.ignore((world || field) && (!source.animations.empty() || !source.map.empty() ||
                                    !source.read.exclude.empty() || !source.read.textures.empty()),
               "the flags for reading a model");
    job.ignore(field && (!options.clips.empty() || options.tolerance), "--clips and --tolerance");
    job.ignore((world || field) && (!options.character.empty() || options.outfit.given()),
               "--character, --body and --wear");
    job.ignore((world || options.format != FolderFormat::godot || field) && options.count > 0,
               "--count");
    job.ignore(options.format != FolderFormat::openvat &&
                   (options.image != VatImage::exr || options.frames_per_second != 0.0F),
               "--image and --fps");
}

/// The folders that writing these files would make, innermost first.
std::vector<fs::path> missing_folders(std::span<const io::PlannedFile> files) {
    std::vector<fs::path> missing;
    std::error_code error;
    for (const io::PlannedFile& file : files) {
        for (fs::path folder = file.path.parent_path();
             folder.has_relative_path() && !fs::exists(fs::symlink_status(folder, error));
             folder = folder.parent_path())
            missing.push_back(folder);
    }
    std::ranges::sort(missing, std::greater());
    return missing;
}

}  // namespace

void project::ExportJob::ignore(bool given, std::string_view flags) {
    if (given) warnings.push_back(fmt::format("{}: this export ignores {}", input.string(), flags));
}

Result<ExportFolderReport> export_folder(const fs::path& input, const fs::path& directory,
                                         Executor& executor, Warnings& warnings,
                                         const ExportFolderOptions& options) {
    POPULACE_TRY(check_request(directory, options));
    io::FileLog log;
    Stages stages(executor);
    io::LoggingExecutor logging(stages.next("Converting", 0.85));
    project::ExportJob job{input, directory, logging, warnings, options};
    {
        const io::FileLog::Scope scope(&log);
        warn_of_idle_options(job);
        const auto plan = options.format == FolderFormat::openvat ? project::plan_openvat
                          : options.format == FolderFormat::godot ? project::plan_godot
                                                                  : project::plan_runtime;
        POPULACE_TRY(project::with_paths(plan(job), {&input, 1}));
    }
    std::vector<fs::path> sources{input};
    for (const auto& [path, hash] : log.reads) sources.emplace_back(path);
    for (const io::PlannedFile& file : job.files) {
        POPULACE_TRY(project::check_not_a_source(file.path, sources));
        POPULACE_TRY(project::check_inside(directory, file.path));
        job.report.files.push_back(file.path);
    }
    // Godot has since added its own identifiers to these, and the user perhaps other settings.
    std::erase_if(job.files, [](const io::PlannedFile& file) {
        std::error_code absent;
        return file.path.extension() == ".import" && fs::is_regular_file(file.path, absent);
    });
    stages.next("Writing", 1.0);
    const std::vector<fs::path> fresh = missing_folders(job.files);
    const Result<void> written = io::write_file_set(directory / "export", job.files);
    if (written) return std::move(job.report);
    std::error_code not_empty;
    for (const fs::path& folder : fresh) fs::remove(folder, not_empty);
    return tl::unexpected(written.error());
}

}  // namespace populace
