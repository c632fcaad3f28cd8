#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "geometry/frustum.h"

namespace populace::sighting {

inline constexpr std::size_t block_size = 128;

/// Members as spheres about their origins, which hold them however they are turned.
struct alignas(64) Block {
    std::array<float, block_size> x, y, z, radius;

    std::array<float, block_size> distance;  ///< From the eye to each origin.

    /// A bit for each view that a sphere touches, and 8 places up, one for each that it lies in.
    std::array<std::int32_t, block_size> views;
};

/// Fills in `distance` and `views`.
void survey(std::span<const Frustum> frusta, const glm::vec3& eye, Block& block);

}  // namespace populace::sighting
