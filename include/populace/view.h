#pragma once

#include "populace/space.h"

// How a scene is seen and lit, and the wind in it.
namespace populace {

struct Camera {
    glm::vec3 eye{0.0F, 2.0F, 8.0F};
    glm::vec3 look_at{0.0F, 1.0F, 0.0F};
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

}  // namespace populace
