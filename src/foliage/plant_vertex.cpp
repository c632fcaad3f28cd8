#include <algorithm>
#include <cmath>

#include "foliage/lod/pruning.h"

// Apart from the rest of plant_mesh.h, since writing levels of detail needs it too.
namespace populace {

glm::vec3 PlantVertex::at(float pixel_size) const {
    const float width =
        std::pow(std::clamp(pixel_size, grow_from, grow_until) / grow_from, foliage::growth_power);
    const float left =
        std::clamp((1.0F - pixel_size / gone_at) / (1.0F - foliage::shrink_from), 0.0F, 1.0F);
    return glm::mix(pivot, position + spread * (width - 1.0F), left);
}

}  // namespace populace
