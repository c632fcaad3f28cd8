#pragma once

#include "project/exports/job.h"

// The characters of an export.
namespace populace::project {

/// What an export of that file is called: its stem, or for a `wardrobe.json` its folder's name.
[[nodiscard]] std::string export_name(const std::filesystem::path& input);

/// The job's input as a crowd, which is baked if it must be, and then narrowed.
[[nodiscard]] Result<BakedCrowd> read_troupe(ExportJob& job);

/// The same, for the model that was read from that input.
[[nodiscard]] Result<BakedCrowd> bake_troupe(const Model& model, ExportJob& job);

/// Leaves only the clips that the patterns name, if there are any.
[[nodiscard]] Result<void> keep_clips(BakedCrowd& crowd, std::span<const std::string> patterns,
                                      Warnings& warnings);

/// How far a conversion's frames may stray from a character, in metres. Where the bake and the
/// format's `rounding` use up the tolerance it is small beside those, but not zero, which would
/// cost any number of frames.
[[nodiscard]] float error_to_spare(const Character& who, const ExportFolderOptions& options,
                                   float rounding = 0.0F);

/// Notes a character's error in the report. Past its tolerance it warns: that `format` holds it no
/// closer, and then `detail`.
void report_error(const Character& who, float added, std::string_view format,
                  std::string_view detail, ExportJob& job);

}  // namespace populace::project
