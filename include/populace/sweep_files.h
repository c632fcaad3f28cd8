#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "populace/sweep.h"
#include "populace/sweep_io.h"

// From file to file; see file_options.h.
namespace populace {

struct PropSource {
    std::filesystem::path file;  ///< A model; it may end in `#GLOB`.
    PropOptions options;
};

struct SweepFilesOptions {
    std::optional<float> profile_width;  ///< As in `ReadSectionOptions`.
    bool open_profile = false;
    ProfileOptions profile;
    std::optional<CurveKind> curve;  ///< By default as the file says, or else smooth.
    std::optional<bool> closed;      ///< By default as the file says, or if it ends where it began.
    std::optional<bool> skip_noise;  ///< Drops jitter and spikes. By default, from a GPS track.
    SweepOptions sweep;              ///< Its tolerance also applies to the curves of a profile.
    bool tangents = false;

    /// One that names no material is for the whole surface. The caps' material is `section`.
    std::vector<MaterialImage> textures;
    std::vector<MaterialImage> normal_maps;
    std::vector<PropSource> props;

    std::filesystem::path collision;   ///< Where to write a coarse twin as well.
    float collision_tolerance = 0.1F;  ///< In metres.
};

struct SweepFilesReport {
    std::size_t paths = 0;
    double length = 0.0;  ///< In metres.
    std::size_t rings = 0;
    std::size_t chunks = 0;
    std::size_t vertices = 0;
    std::size_t triangles = 0;  ///< Without the props'.
    std::size_t props = 0;
    std::size_t collision_triangles = 0;
};

/// Sweeps a profile along every line in `path`, and writes a `.glb` or `.gltf`.
///
/// `profile` is a file, or else `circle`, `rectangle`, `road` or `tunnel`, which may be followed by
/// `:WIDTH` or `:WIDTHxHEIGHT` in metres.
[[nodiscard]] Result<SweepFilesReport> sweep_files(const std::filesystem::path& profile,
                                                   const std::filesystem::path& path,
                                                   const std::filesystem::path& output,
                                                   Executor& executor, Warnings& warnings,
                                                   const SweepFilesOptions& options = {});

}  // namespace populace
