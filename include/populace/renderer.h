#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "populace/crowd.h"
#include "populace/field.h"
#include "populace/plant_mesh.h"

namespace populace {

struct Camera {
    glm::vec3 position{0.0F, 2.0F, 8.0F};
    glm::vec3 target{0.0F, 1.0F, 0.0F};
    float field_of_view = 0.6F;  ///< From top to bottom, in radians.
    float near_plane = 0.1F;
    float far_plane = 2000.0F;

    /// The camera and the crowd are relative to this point. Keep it near them, and pictures are as
    /// steady far from the world's origin as at it.
    glm::dvec3 origin{0.0};

    /// From `origin` to clip space, for a picture `aspect` times as wide as it is high.
    [[nodiscard]] glm::mat4 to_clip(float aspect) const;
};

/// Colours are linear. A white surface that faces the sun shows `sun_color`, plus the sky's light.
struct Lighting {
    glm::vec3 to_sun{-0.52F, 0.68F, 0.52F};
    glm::vec3 sun_color{1.16F, 1.03F, 0.82F};
    glm::vec3 sky_color{0.2F, 0.42F, 0.85F};
    glm::vec3 horizon_color{0.68F, 0.77F, 0.84F};  ///< Also the fog's.
    glm::vec3 ground_color{0.19F, 0.3F, 0.07F};
    float fog_distance = 250.0F;      ///< In metres: where fog hides half.
    glm::vec3 shadow_color{0.0F};     ///< The share of the sun's light that is left in a shadow.
    float shadow_distance = 1000.0F;  ///< In metres: how far shadows reach in a landscape.
};

struct Wind {
    glm::vec2 velocity{3.2F, 1.4F};  ///< Of the gusts, along x and z, in metres a second.
    float strength = 1.0F;           ///< From 0 to 1, at which plants move by all of their `sway`.
    double time = 0.0;               ///< In seconds.
};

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
    bool multi_draw = true;  ///< Otherwise plants take a call for each range, as on OpenGL 3.3.
};

/// What a renderer draws. Each part is optional, and images must be decoded. The models are copied.
/// The rest must outlive the renderer at the same address, and the field may change between frames.
struct Scene {
    const BakedCrowd* crowd = nullptr;
    const Field* field = nullptr;
    std::span<const PlantMesh> plants;  ///< One for each species of the field.

    /// Plants take on its colour. Where it has no material of its own, it is grass and rock.
    std::span<const Model> ground;
    std::span<const Model> props;  ///< Other things that stand still.
};

struct FrameReport {
    std::uint32_t draw_calls = 0;  ///< In the colour pass, with one for lawn and sky.
    std::uint64_t triangles = 0;   ///< In the colour pass.
    std::uint32_t members = 0;     ///< Posed for the camera or for their shadows.
    double milliseconds = 0.0;     ///< From culling until the GPU has finished.
    std::uint64_t plants = 0;      ///< In the colour pass.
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
