#pragma once

#include <span>

#include "samples/nature/growth.h"
#include "samples/nature/textures.h"

namespace populace::samples::nature {

/// One billow of a crown.
struct Lobe {
    glm::vec3 center;
    glm::vec3 radii;
};

struct Leafage {
    Spray spray;
    int cards = 0;
    float card_side = 0.0F;
    glm::vec3 shade{0.3F, 0.47F, 0.52F};  ///< What multiplies the leaves that are deepest inside.
};

/// Covers the lobes with leaf cards, which are lit as if each lobe were one soft ball.
void add_crown(Model& model, std::span<const Lobe> lobes, const Leafage& leafage, Dice& dice);

/// Double-sided, and cut out by its alpha.
Material leaf_material();

}  // namespace populace::samples::nature
