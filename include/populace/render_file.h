#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "populace/file_options.h"
#include "populace/renderer.h"

// From a file to a picture; see file_options.h.
namespace populace {

/// Who is in a picture, and where it is taken from.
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

}  // namespace populace
