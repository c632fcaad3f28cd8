#pragma once

#include <cstdint>
#include <span>

#include "populace/plant.h"

namespace populace::foliage {

/// A box in a frame of its own, as seen from a cell.
struct PlotFrame {
    glm::dvec2 base;     ///< Where the cell's origin lies, from the box's corner.
    glm::dvec2 along_x;  ///< For each step.
    glm::dvec2 along_z;
    glm::dvec2 size;
    std::int32_t low;  ///< In steps of height. Both are inside.
    std::int32_t high;

    [[nodiscard]] glm::dvec2 place_of(const Plant& plant) const {
        return base + along_x * double(plant.x) + along_z * double(plant.z);
    }

    [[nodiscard]] bool holds(const Plant& plant) const {
        const glm::dvec2 at = place_of(plant);
        return at.x >= 0.0 && at.y >= 0.0 && at.x < size.x && at.y < size.y && plant.y >= low &&
               plant.y <= high;
    }
};

/// Sets the flag of each plant that the frame holds to 1, and leaves the others.
void flag_held(const PlotFrame& frame, std::span<const Plant> plants, std::uint8_t* flags);

}  // namespace populace::foliage
