#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "populace/field_files.h"
#include "populace/file_options.h"
#include "populace/map.h"

// From file to file; see file_options.h. docs/worlds.md describes a world's file.
namespace populace {

struct BuildWorldOptions {
    std::vector<std::string> maps;  ///< Those to build. Empty is all.
    std::filesystem::path depfile;  ///< Where to list the files that were read, as a rule for Make.
    bool force = false;  ///< Redoes every step, and replaces files that it did not write itself.
};

struct BuildWorldReport {
    struct Step {
        std::string name;
        bool redone = false;
    };

    std::vector<Step> steps;
    std::vector<std::filesystem::path> maps;     ///< The `map.json` of each.
    std::vector<std::filesystem::path> removed;  ///< Files that the world no longer needs.
};

/// Writes a world's assets under `directory`, redoing only those whose settings or files have
/// changed. The warnings of the others are given again.
[[nodiscard]] Result<BuildWorldReport> build_world(const std::filesystem::path& world,
                                                   const std::filesystem::path& directory,
                                                   Executor& executor, Warnings& warnings,
                                                   const BuildWorldOptions& options = {});

/// A built map with all that it names. The buildings' footprints are on its field.
struct MapScene {
    Map map;
    FieldScene land;
    std::vector<Model> scenery;  ///< The buildings are one more, at the end.
    std::optional<BakedCrowd> cast;
};

/// Reads a `map.json`, or first builds it from a world.
[[nodiscard]] Result<MapScene> open_map(const std::filesystem::path& path, Executor& executor,
                                        Warnings& warnings, const WorldOptions& options = {});

struct ExportWorldOptions {
    WorldOptions world;
    std::vector<Footprint> hide;  ///< More than the buildings'.
};

struct ExportWorldReport {
    std::size_t plants = 0;
    std::size_t members = 0;
};

/// Writes one map as a `.glb` or `.gltf`, in which plants are instances, and people are statues.
[[nodiscard]] Result<ExportWorldReport> export_world(const std::filesystem::path& input,
                                                     const std::filesystem::path& output,
                                                     Executor& executor, Warnings& warnings,
                                                     const ExportWorldOptions& options = {});

}  // namespace populace
