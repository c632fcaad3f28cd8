#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "populace/dress_files.h"
#include "populace/export_folder.h"
#include "populace/field_files.h"
#include "populace/model_files.h"
#include "populace/render_file.h"
#include "populace/sweep_files.h"
#include "populace/world_files.h"

namespace populace::cli {

using Json = nlohmann::ordered_json;

/// What a command that succeeded has to say.
struct Outcome {  // NOLINT(bugprone-exception-escape): only a destructor of JSON, out of memory.
    Json json;    ///< For `--json`.
    std::string summary;  ///< For standard error.
    std::string listing;  ///< For standard output, without `--json`.
};

struct Context {
    Executor& executor;
    Warnings& warnings;
};

struct InspectArguments {
    std::string file;
    SourceOptions source;
    WorldOptions world;
};

struct BakeArguments {
    std::vector<std::filesystem::path> characters;
    std::string output;
    BakeFilesOptions options;
    std::string face_sheet;
    FaceOptions faces;
};

struct PoseArguments {
    std::string file;
    std::string output;
    PoseFileOptions options;
};

struct RenderArguments {
    std::string file;
    std::string output;
    RenderFileOptions options;
    FoliageQuality quality = FoliageQuality::high;
    bool no_foliage = false;
};

struct ExportArguments {
    std::string file;
    std::string output;
    SourceOptions source;
    std::vector<Footprint> hide;
    WorldOptions world;
    std::optional<FolderFormat> format;  ///< Nothing is glTF.
    ExportFolderOptions folder;          ///< What only the other formats take.
};

struct SplitArguments {
    std::string file;
    std::string output;
    SourceOptions source;
};

struct DressArguments {
    std::vector<std::filesystem::path> inputs;
    std::string output;
    DressFilesOptions options;
};

struct SweepArguments {
    std::string profile;
    std::string path;
    std::string output;
    SweepFilesOptions options;
};

struct GroundArguments {
    std::vector<std::string> paintable;
    std::vector<std::string> blocking;
    std::vector<std::string> ignored;
    HeightmapOptions heightmap;
    std::optional<float> scale;
};

struct ScatterArguments {
    std::vector<std::string> inputs;
    std::string output;
    Layer layer;
    Species species;
    GroundArguments ground;
    std::vector<std::string> remove;

    [[nodiscard]] bool has_rules() const;
};

struct PaintArguments {
    std::string file;
    std::string strokes;
    std::string rules;
    std::string output;
};

struct ReprojectArguments {
    std::string file;
    std::string output;
    GroundArguments ground;
    bool keep_stranded = false;
};

struct BuildArguments {
    std::string file;
    std::string output;
    std::string depfile;
    BuildWorldOptions options;
};

struct EditArguments {
    std::string file;
};

struct DemoArguments {
    std::string directory = "demo";
};

/// For a field or a world, which takes no notice of `source`.
void warn_of_idle_source(const SourceOptions& source, const std::string& file,
                         const Context& context);

[[nodiscard]] Result<Outcome> run(const InspectArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const BakeArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const PoseArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const RenderArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const ExportArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run_export_folder(const ExportArguments& arguments,
                                                FolderFormat format, const Context& context);
[[nodiscard]] Result<Outcome> run(const SplitArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const DressArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const SweepArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const ScatterArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const PaintArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const ReprojectArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const BuildArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const EditArguments& arguments, const Context& context);
[[nodiscard]] Result<Outcome> run(const DemoArguments& arguments, const Context& context);

}  // namespace populace::cli
