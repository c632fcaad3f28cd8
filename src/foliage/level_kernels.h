#pragma once

#include <cstdint>
#include <span>

#include "populace/plant.h"

namespace populace::foliage {

/// Also stands for the level of a plant that is not drawn.
inline constexpr std::size_t max_levels = 31;

/// The kernels may read and write this many verdicts past the last.
inline constexpr std::size_t verdict_slack = 64;

/// How one view sees one species.
struct LevelRules {
    glm::vec3 eye;
    float pixel_angle;
    float shadow_texel;
    Thinning thinning;
    std::span<const float> coarser;  ///< The pixel sizes of its levels after the first.
};

/// Writes the level of each of the first `count` plants, whose cell starts at `corner`. It drops
/// just those whose `Thinning::growth` is zero.
void choose_levels(const LevelRules& rules, const glm::vec3& corner, std::span<const Plant> plants,
                   std::size_t count, std::uint8_t* verdicts);

[[nodiscard]] std::uint32_t count_level(std::span<const std::uint8_t> verdicts, std::uint8_t level);

}  // namespace populace::foliage
