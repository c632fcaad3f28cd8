#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "populace/crowd.h"
#include "populace/field.h"
#include "populace/plant_mesh.h"
#include "populace/view.h"

namespace populace {

enum class FoliageQuality {
    off,
    low,     ///< Like `medium`, with no ground blend and fewer plants.
    medium,  ///< No wind, and plants cast no shadows.
    high,
};

struct RendererOptions {
    std::uint32_t width = 1280;
    std::uint32_t height = 720;
    std::uint32_t samples = 4;         ///< A pixel, as far as the driver allows.
    std::uint32_t shadow_side = 4096;  ///< Of the sun's shadow map, in texels. Zero turns it off.
    FoliageQuality foliage = FoliageQuality::high;
    bool multi_draw = true;      ///< Otherwise plants take a call for each range, as on OpenGL 3.3.
    float lod_tolerance = 0.5F;  ///< As in `CrowdDetail`. Zero draws every character in full.
    bool time_passes =
        false;  ///< Waits for the GPU after each pass, which slows the frame a little.
};

/// What a renderer draws. Each part is optional, and images must be decoded. The models are copied.
/// The rest must outlive the renderer at the same address, and the field may change between frames.
struct Scene {
    const BakedCrowd* crowd = nullptr;
    const Field* field = nullptr;
    std::span<const PlantMesh> plants;  ///< One for each species of the field.

    /// Plants take on its colour. Where it has no material of its own, it is grass and rock.
    std::span<const Model> ground;
    std::span<const Model> scenery;  ///< Other things that stand still.
};

struct PassReport {
    const char* name = "";
    std::uint32_t draw_calls = 0;
    std::uint64_t triangles = 0;
    double milliseconds = 0.0;  ///< Zero without `RendererOptions::time_passes`.
};

struct FrameReport {
    std::uint32_t draw_calls = 0;  ///< In the colour pass, with one for lawn and sky.
    std::uint64_t triangles = 0;   ///< In the colour pass.
    std::uint32_t members = 0;     ///< Posed for the camera or for their shadows.
    double milliseconds = 0.0;     ///< From culling until the GPU has finished.
    std::uint64_t plants = 0;      ///< In the colour pass.

    /// `prepare` culls and poses. The colour pass is all that follow `shadows`.
    std::vector<PassReport> passes;
};

/// Draws ground, plants and crowds into a picture, on a lawn under the sky. In `populace::render`.
///
/// It makes an OpenGL context of its own through EGL, so it needs no display. Use it from one
/// thread.
class Renderer {
public:
    [[nodiscard]] static Result<Renderer> create(const Scene& scene,
                                                 const RendererOptions& options = {});

    /// For a crowd alone. `baked` must have its images decoded, and outlive the renderer at the
    /// same address.
    [[nodiscard]] static Result<Renderer> create(const BakedCrowd& baked,
                                                 const RendererOptions& options = {});
    static Result<Renderer> create(const BakedCrowd&&, const RendererOptions& = {}) = delete;

    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// The GPU or software rasteriser, as its driver names it.
    [[nodiscard]] const std::string& device() const;

    /// `crowd` must have been created from the renderer's baked crowd.
    [[nodiscard]] Result<FrameReport> draw(Crowd& crowd, const Camera& camera,
                                           const Lighting& lighting, Executor& executor,
                                           const Wind& wind = {});

    /// Draws the scene without a crowd.
    [[nodiscard]] Result<FrameReport> draw(const Camera& camera, const Lighting& lighting,
                                           const Wind& wind = {});

    /// The last frame, in sRGB.
    [[nodiscard]] Image picture();

    /// A static model of one member with every part, or in its outfit, read back from the shaders.
    [[nodiscard]] Result<Model> freeze(Crowd& crowd, MemberId member, Executor& executor);

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace populace
