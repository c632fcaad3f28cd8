#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "populace/baked_crowd.h"

namespace populace {

/// What the loops over members need of one clip of one character.
struct ClipFacts {
    float offset = 0.0F;  ///< From the origin to the middle of its bounds.
    float reach = 0.0F;   ///< From the origin to the far side of a sphere around them.
    float duration = 0.0F;
    std::uint32_t character = 0;
    std::uint32_t index = 0;  ///< Among that character's clips.

    float ground_speed = 0.0F;       ///< In the model's metres, for each second of the clip.
    glm::vec2 facing{1.0F, 0.0F};    ///< The w and y of the turn that makes it walk along +Z.
    glm::vec2 drift{0.0F};           ///< Its root motion in a second, as (x, z).
    std::uint32_t first_moment = 0;  ///< Its evenly spaced poses, which distant members share.
    float moments_per_second = 0.0F;
    std::span<const float> lods;  ///< Its character's.

    [[nodiscard]] std::uint32_t moment_at(float time) const {
        return first_moment +
               static_cast<std::uint32_t>(static_cast<int>(time * moments_per_second + 0.499F));
    }
};

/// The clips of all characters in one list.
class ClipTable {
public:
    explicit ClipTable(const BakedCrowd& baked);

    [[nodiscard]] const ClipFacts& operator[](std::uint32_t clip) const { return facts_[clip]; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(facts_.size()); }
    [[nodiscard]] std::uint32_t moments() const { return moments_; }

    [[nodiscard]] std::uint32_t find(std::uint32_t character, std::uint32_t index) const {
        return firsts_[character] + index;
    }

private:
    std::vector<ClipFacts> facts_;
    std::vector<std::uint32_t> firsts_;
    std::uint32_t moments_ = 0;
};

}  // namespace populace
