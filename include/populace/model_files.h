#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "populace/bake.h"
#include "populace/file_options.h"

// From file to file; see file_options.h.
namespace populace {

struct BakeFilesOptions {
    SourceOptions source;
    BakeOptions bake;
};

/// Returns the crowd that it wrote. One of `characters` may be a wardrobe.
[[nodiscard]] Result<BakedCrowd> bake_files(std::span<const std::filesystem::path> characters,
                                            const std::filesystem::path& output, Executor& executor,
                                            Warnings& warnings,
                                            const BakeFilesOptions& options = {});

struct PoseFileOptions {
    SourceOptions source;
    std::string clip;
    float time = 0.0F;      ///< In seconds. Past the end holds the last frame.
    std::string character;  ///< Needed for a crowd that has several.
    OutfitOptions outfit;   ///< For a wardrobe, or a crowd that was baked from one.
    bool gpu = false;       ///< Reads the vertices back from the shaders. A model is baked first.
};

/// Writes a model, or one character of a crowd or wardrobe, as a static mesh, and returns that.
[[nodiscard]] Result<Model> pose_file(const std::filesystem::path& input,
                                      const std::filesystem::path& output, Executor& executor,
                                      Warnings& warnings, const PoseFileOptions& options);

/// Converts a model to `.glb` or `.gltf`, and returns it.
[[nodiscard]] Result<Model> export_model(const std::filesystem::path& input,
                                         const std::filesystem::path& output, Executor& executor,
                                         Warnings& warnings, const SourceOptions& options = {});

}  // namespace populace
