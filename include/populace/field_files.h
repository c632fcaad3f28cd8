#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "populace/executor.h"
#include "populace/field.h"
#include "populace/model.h"
#include "populace/planting.h"

// From file to file, like pipelines.h.
namespace populace {

/// A field with the models that it names. They are still: no skins, morphs or clips.
struct FieldScene {
    Field field;
    std::vector<Model> plants;  ///< For each species, in its own space, with its clump merged.
    std::vector<Model> ground;  ///< Of every role. Each node is a root, and is only translated.
};

/// Reads a `.foliage` and its models. Each species' `bounds` become those of its model.
[[nodiscard]] Result<FieldScene> read_field_scene(const std::filesystem::path& path,
                                                  Executor& executor, Warnings& warnings);

struct FieldReport {
    struct ScatteredLayer {
        std::string name;
        ScatterReport report;
    };

    struct StrandedPlant {
        std::string species;
        glm::dvec3 root{0.0};
    };

    std::size_t plants = 0;              ///< In the file that was written.
    std::vector<ScatteredLayer> layers;  ///< From `scatter_files`.
    std::size_t added = 0;  ///< From `paint_file`, by the strokes that were not undone.
    std::size_t removed = 0;
    std::size_t moved = 0;  ///< From `reproject_file`.
    std::vector<StrandedPlant> stranded;
};

/// Scatters the layers of `setup`, and writes a `.foliage`. With `base`, it starts from that field:
/// ground, layers and species of the same name are replaced, and others are appended. What has no
/// name is named after its model.
[[nodiscard]] Result<FieldReport> scatter_files(FieldSetup setup,
                                                const std::filesystem::path& output,
                                                Executor& executor, Warnings& warnings,
                                                const std::filesystem::path& base = {});

/// Replays a strokes file. `rules`, if given, first changes the field's settings as `scatter_files`
/// would, and scatters nothing.
[[nodiscard]] Result<FieldReport> paint_file(const std::filesystem::path& input,
                                             const std::filesystem::path& strokes,
                                             const std::filesystem::path& output,
                                             Executor& executor, Warnings& warnings,
                                             const std::filesystem::path& rules = {});

struct ReprojectFileOptions {
    /// Each role that is here replaces the field's ground of that role. A heightmap that replaces
    /// one keeps its options, unless it has its own.
    std::vector<GroundSource> ground;
    bool keep_stranded = false;  ///< Leaves plants with nowhere to stand where they were.
};

[[nodiscard]] Result<FieldReport> reproject_file(const std::filesystem::path& input,
                                                 const std::filesystem::path& output,
                                                 Executor& executor, Warnings& warnings,
                                                 const ReprojectFileOptions& options);

/// Writes the plants that `hide` does not cover as instanced `.glb` or `.gltf`.
[[nodiscard]] Result<FieldReport> export_field(const std::filesystem::path& input,
                                               const std::filesystem::path& output,
                                               Executor& executor, Warnings& warnings,
                                               std::span<const Footprint> hide = {});

}  // namespace populace
