#pragma once

#include "populace/model_files.h"

namespace populace::project {

/// `bake_files`, short of writing. `output` must be none of the files that a wardrobe names.
/// A wardrobe with no clips is an error, unless it `may_stand_still`.
[[nodiscard]] Result<BakedCrowd> bake_sources(std::span<const std::filesystem::path> characters,
                                              const std::filesystem::path& output,
                                              Executor& executor, Warnings& warnings,
                                              const BakeFilesOptions& options,
                                              bool may_stand_still = false);

}  // namespace populace::project
