#pragma once

#include "core/random.h"
#include "foliage/record.h"

namespace populace::test {

/// A plant of any looks in a cell of 16 m. The first stands upright, and the second upside down.
inline Plant any_plant(std::uint32_t index) {
    Random random(3, index);
    const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    const auto step = [&] { return static_cast<std::uint16_t>(random.below(8192)); };
    Plant plant{step(),
                step(),
                step(),
                foliage::size_of(random.between(0.1F, 3.0F)),
                byte(),
                byte(),
                static_cast<std::int8_t>(byte()),
                static_cast<std::int8_t>(byte())};
    if (index < 2) plant.lean_x = plant.lean_z = index == 0 ? 0 : 127;
    return plant;
}

}  // namespace populace::test
