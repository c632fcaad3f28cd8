#pragma once

#include "io/heights/wording.h"
#include "populace/model_io.h"

namespace populace::io {

/// What a pipeline knows about a model that it reads, beyond the user's options.
struct ReadContext {
    HeightWording words;
    /// If given, it receives the globs of `exclude` that match nothing, in place of a warning.
    std::vector<std::string>* idle_globs = nullptr;
};

/// The file that `read_model` opens for a path, which may end in `#GLOB`.
[[nodiscard]] std::filesystem::path model_file(const std::filesystem::path& path);

/// `read_model`, for such a pipeline.
[[nodiscard]] Result<Model> read_model_in(const ReadContext& context,
                                          const std::filesystem::path& path, Warnings& warnings,
                                          const ReadOptions& options);

}  // namespace populace::io
