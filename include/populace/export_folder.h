#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "populace/executor.h"
#include "populace/file_options.h"
#include "populace/footprint.h"

// From a file to a folder that an engine takes; see file_options.h.
namespace populace {

enum class FolderFormat {
    openvat,  ///< Characters as vertex animation textures: docs/openvat.md.
    godot,    ///< A Godot 4 scene of a crowd, field, world or model: docs/godot.md.
    runtime,  ///< A field with its models and their levels of detail, as in a built map.
};

enum class VatImage {
    exr,  ///< Half floats.
    png,  ///< 16-bit integers, which are up to 32 times finer.
};

struct ExportFolderOptions {
    FolderFormat format = FolderFormat::godot;
    SourceOptions source;         ///< `read.exclude` also leaves out parts of a baked crowd.
    WorldOptions world;           ///< For a world.
    std::vector<Footprint> hide;  ///< For a field or world.

    std::string character;           ///< By default all.
    std::vector<std::string> clips;  ///< Names or globs. Empty is all.
    OutfitOptions outfit;            ///< By default a Godot scene draws them at random.

    /// How far a vertex should stray from the source at most, in metres. By default, as in the
    /// bake. Missing it is a warning.
    std::optional<float> tolerance;
    std::uint32_t max_texture_side = 8192;
    std::size_t max_animation_bytes = std::size_t{256} << 20U;  ///< Of one texture, on a GPU.

    VatImage image = VatImage::exr;  ///< For OpenVAT.
    float frames_per_second = 0.0F;  ///< For OpenVAT. Zero chooses for each clip by its error.

    std::uint32_t count = 0;  ///< For a crowd in Godot. Zero is 100.
    std::uint64_t seed = 1;
};

struct ExportFolderReport {
    std::vector<std::filesystem::path> files;  ///< The one to open comes first.
    std::size_t plants = 0;
    std::size_t members = 0;
    std::size_t animation_bytes = 0;  ///< On a GPU.

    /// In metres, if anything is animated: the largest gap that was measured from the crowd's own
    /// playback, plus that crowd's from its source.
    std::optional<float> error;
};

/// Writes all its files under `directory`, or none. A model or wardrobe is baked first.
[[nodiscard]] Result<ExportFolderReport> export_folder(const std::filesystem::path& input,
                                                       const std::filesystem::path& directory,
                                                       Executor& executor, Warnings& warnings,
                                                       const ExportFolderOptions& options = {});

}  // namespace populace
