#pragma once

#include <filesystem>

#include "populace/avatar.h"
#include "populace/executor.h"
#include "populace/file_options.h"
#include "populace/wardrobe_io.h"

// From file to file; see file_options.h.
namespace populace {

/// Writes `skeleton.glb`, `parts/*.gltf`, `textures/*` and `wardrobe.json` into `directory`, and
/// returns that wardrobe. Its default outfit is the original character. A different wardrobe that
/// was there is kept under another name.
[[nodiscard]] Result<WardrobeFile> split_file(const std::filesystem::path& character,
                                              const std::filesystem::path& directory,
                                              Executor& executor, Warnings& warnings,
                                              const SourceOptions& options = {});

struct DressFilesOptions {
    SourceOptions source;  ///< Its animations go to the skeleton.
    OutfitOptions outfit;  ///< For a wardrobe.
    DressMode mode = DressMode::merged;
    bool atlas = true;          ///< In the merged mode.
    bool hide_covered = false;  ///< A wardrobe may also ask for this.
    std::uint32_t max_texture_side = 8192;
};

struct DressFilesReport {
    Model model;       ///< As it was written.
    std::string body;  ///< The model whose covered skin was hidden, if that was asked for.
    std::size_t hidden_triangles = 0;
};

/// Puts parts on a base, which keeps its skeleton and clips.
///
/// `inputs` are the base and then the parts, or one wardrobe. The body that may be hidden is the
/// base or, if that has no meshes, the first part.
[[nodiscard]] Result<DressFilesReport> dress_files(std::span<const std::filesystem::path> inputs,
                                                   const std::filesystem::path& output,
                                                   Executor& executor, Warnings& warnings,
                                                   const DressFilesOptions& options = {});

}  // namespace populace
