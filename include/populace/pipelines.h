#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "populace/bake.h"
#include "populace/model_io.h"
#include "populace/renderer.h"

// From file to file: what the commands do. In `populace::project`. Each leaves an existing output
// as it was when it fails, and refuses to overwrite its own input.
namespace populace {

/// How source models are read. None of it applies to a baked crowd.
struct SourceOptions {
    ReadOptions read;
    std::vector<std::filesystem::path> animations;  ///< Files whose clips every model is given.
    std::vector<std::string> map;  ///< `[NAME:]JOINT=JOINT`: a clip's or part's, then the model's.
};

/// One outfit of a wardrobe.
struct OutfitOptions {
    std::string body;  ///< `NAME` or `NAME:VARIANT`; by default the first.
    std::vector<std::string>
        wear;  ///< `SLOT=PART` or `SLOT=PART:VARIANT`, over the default outfit.

    [[nodiscard]] bool given() const { return !body.empty() || !wear.empty(); }
};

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

/// How the members of a crowd are chosen and spread for a picture.
struct StageOptions {
    std::uint32_t count = 0;  ///< Zero is one of each character, or eight in outfits.
    std::uint64_t seed = 1;
    std::vector<std::string> clips;  ///< Names or globs. By default, idle and walking ones.
    bool all_props = false;          ///< Shows every prop, not just one in each hand.
    OutfitOptions outfit;            ///< If given, worn by all in place of random ones.

    /// For a field, or a model without clips, which is drawn at its true size: a point to look at.
    std::optional<glm::dvec3> look_at;
    float distance = 60.0F;         ///< From that point, in metres.
    std::optional<glm::dvec3> eye;  ///< For a field: where the camera is, in place of `distance`.
};

/// How a world becomes one map.
struct WorldOptions {
    std::string map;              ///< By default the first.
    std::filesystem::path build;  ///< Where to build it. By default nothing is kept.
};

struct RenderFileOptions {
    SourceOptions source;
    StageOptions stage;
    RendererOptions renderer;
    float time = 0.0F;                ///< Seconds that pass before the first frame.
    float seconds = 2.0F;             ///< The length of a `.webp`.
    float frames_per_second = 20.0F;  ///< Of a `.webp`.
    std::vector<Footprint> hide;      ///< For a field or world.
    WorldOptions world;
    std::string camera;  ///< Of a world; by default its first.
};

struct RenderFileReport {
    FrameReport frame;  ///< The last one.
    std::uint32_t frames = 0;
    std::uint32_t members = 0;
    std::string device;

    struct FieldShown {
        std::size_t plants = 0;  ///< All that are not hidden, in the picture or not.
        glm::dvec3 eye{0.0};
        glm::dvec3 look_at{0.0};
    };
    std::optional<FieldShown> field;
};

/// Draws a model, crowd, wardrobe, field or world to a `.png`, or to an animated `.webp`.
[[nodiscard]] Result<RenderFileReport> render_file(const std::filesystem::path& input,
                                                   const std::filesystem::path& output,
                                                   Executor& executor, Warnings& warnings,
                                                   const RenderFileOptions& options = {});

/// Converts a model to `.glb` or `.gltf`, and returns it.
[[nodiscard]] Result<Model> export_model(const std::filesystem::path& input,
                                         const std::filesystem::path& output, Executor& executor,
                                         Warnings& warnings, const SourceOptions& options = {});

}  // namespace populace
