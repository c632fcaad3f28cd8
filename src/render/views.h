#pragma once

#include <array>
#include <functional>

#include "populace/renderer.h"
#include "render/program.h"

// The matrices that a frame is drawn with.
namespace populace::render {

/// From `(x, y, 1)` on the screen, with x and y from -1 to 1, to a direction in the world.
[[nodiscard]] glm::mat3 screen_to_ray(const Camera& camera, float aspect);

inline constexpr std::size_t cascade_count = 4;

/// The camera's view, or one of the sun's.
struct View {
    glm::mat4 to_clip{1.0F};
    float texel = 0.0F;  ///< Of its shadow map, in metres.
};

/// What a frame gives up to be quick.
struct Haste {
    float plant_reach = 1.0F;  ///< Multiplies the distances at which plants thin out. Zero is none.
    float coarseness = 1.0F;   ///< Multiplies the size of a pixel, for levels of detail.
    bool shadows = true;
    bool keep_maps = false;  ///< Leaves the cover map and the ground map as they were.

    /// Asked between draws. Once it says so, the rest of the frame is left out.
    std::function<bool()> abandon;
};

/// What all the passes of one frame share.
struct Shot {
    Shot(const Camera& seen_by, const Lighting& lit_by, const Wind& blown_by,
         const RendererOptions& options);

    /// Adds the tightest view along the sunlight that holds `casters`.
    void fit_sun(const Box& casters);

    /// Adds views that hold ever more of the camera's. They keep their size and move by whole
    /// texels, so the edges of shadows do not crawl.
    void fit_cascades();

    /// It first waits for the draws so far, or they would all be queued before anyone could object.
    [[nodiscard]] bool abandoned() const;

    /// Sets what the shaders need of it, for one view.
    void set(const Program& program, std::size_t view) const;

    Camera camera;
    Lighting lighting;
    Wind wind;
    Haste haste;
    float aspect;
    float pixel_angle;  ///< In radians.
    float lod_tolerance;
    std::array<View, 1 + cascade_count> views;  ///< The camera's comes first.
    std::size_t view_count = 1;

private:
    float shadow_side_;
    glm::mat4 to_shadow_{1.0F};
    glm::mat4 cascades_{0.0F};
    glm::vec4 cascade_reach_{0.0F};
};

[[nodiscard]] Result<void> check_view(const Camera& camera, const Lighting& lighting,
                                      const Wind& wind);

}  // namespace populace::render
