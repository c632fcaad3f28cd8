#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "populace/executor.h"
#include "populace/field.h"
#include "populace/model.h"
#include "populace/planting.h"

// From file to file; see file_options.h.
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

struct ScatterFilesOptions {
    /// A field to start from. Its ground, layers and species of the same name are replaced, and
    /// others are appended.
    std::filesystem::path base;
    std::vector<std::string> remove;  ///< Layers or species to take out of it first.
};

struct ScatterFilesReport {
    struct ScatteredLayer {
        std::string name;
        ScatterReport report;
    };

    std::size_t plants = 0;  ///< In the file that was written.
    std::vector<ScatteredLayer> layers;
};

/// Scatters the layers of `setup`, and writes a `.foliage`. What has no name is named after its
/// model.
[[nodiscard]] Result<ScatterFilesReport> scatter_files(FieldSetup setup,
                                                       const std::filesystem::path& output,
                                                       Executor& executor, Warnings& warnings,
                                                       const ScatterFilesOptions& options = {});

struct PaintFileOptions {
    /// First changes the settings that it names, and adds its new species. It scatters nothing.
    std::filesystem::path rules;
};

struct PaintFileReport {
    std::size_t plants = 0;
    std::size_t added = 0;  ///< By the strokes that were not undone.
    std::size_t removed = 0;
};

/// Replays a strokes file.
[[nodiscard]] Result<PaintFileReport> paint_file(const std::filesystem::path& input,
                                                 const std::filesystem::path& strokes,
                                                 const std::filesystem::path& output,
                                                 Executor& executor, Warnings& warnings,
                                                 const PaintFileOptions& options = {});

struct ReprojectFileOptions {
    /// Each role that is here replaces the field's ground of that role. A heightmap that replaces
    /// one keeps its options, unless it has its own.
    std::vector<GroundSource> ground;
    bool keep_scale = true;      ///< A model that replaces one takes its `scale`.
    bool keep_stranded = false;  ///< Leaves plants with nowhere to stand where they were.
};

struct ReprojectFileReport {
    struct StrandedPlant {
        std::string species;
        glm::dvec3 root{0.0};
    };

    std::size_t plants = 0;
    std::size_t moved = 0;
    std::vector<StrandedPlant> stranded;
};

[[nodiscard]] Result<ReprojectFileReport> reproject_file(const std::filesystem::path& input,
                                                         const std::filesystem::path& output,
                                                         Executor& executor, Warnings& warnings,
                                                         const ReprojectFileOptions& options);

struct ExportFieldOptions {
    std::vector<Footprint> hide;  ///< The plants under these are left out.
};

struct ExportFieldReport {
    std::size_t plants = 0;
};

/// Writes a field's plants as instanced `.glb` or `.gltf`.
[[nodiscard]] Result<ExportFieldReport> export_field(const std::filesystem::path& input,
                                                     const std::filesystem::path& output,
                                                     Executor& executor, Warnings& warnings,
                                                     const ExportFieldOptions& options = {});

}  // namespace populace
