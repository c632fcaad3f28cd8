#pragma once

#include "samples/town/carpentry.h"

namespace populace::samples::town {

inline constexpr Finish timber{Stuff::paint, 0x5A3D2A};
inline constexpr Finish masonry{Stuff::stone};
inline constexpr Finish glass{Stuff::paint, 0x2C4258};

/// Half-timbered, with its ridge along X.
struct House {
    const char* name;
    glm::vec2 size;
    int storeys;
    std::uint32_t plaster;
    std::uint32_t roof;
    std::uint32_t shutters;
};

[[nodiscard]] Model house_model(const House& house);

/// A ridge along X, over walls that are `half` the size and end at `eaves`.
void add_roof(Carpentry& work, glm::vec2 half, float eaves, float rise, std::uint32_t color);

/// A round-headed opening on the wall at z = 0, in a frame.
void add_arch(Carpentry& work, glm::vec2 foot, glm::vec2 size, const Finish& pane,
              const Finish& frame);

}  // namespace populace::samples::town
