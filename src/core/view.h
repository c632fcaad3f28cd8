#pragma once

#include "populace/view.h"

namespace populace {

/// The view matrix of an eye at `from`, with the sky at the top unless it looks straight up or
/// down.
[[nodiscard]] glm::mat4 look(const glm::vec3& from, const glm::vec3& direction);

/// Light that suits a landscape.
inline constexpr Lighting afternoon{.to_sun = {-0.72F, 0.52F, 0.46F},
                                    .sun_color = {1.75F, 1.45F, 1.0F},
                                    .sky_color = {0.08F, 0.28F, 0.82F},
                                    .horizon_color = {0.68F, 0.85F, 1.05F},
                                    .ground_color = {0.15F, 0.25F, 0.04F},
                                    .fog_distance = 2500.0F,
                                    .shadow_color = {0.04F, 0.07F, 0.12F}};

}  // namespace populace
