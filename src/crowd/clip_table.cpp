#include "crowd/clip_table.h"

#include <algorithm>
#include <cmath>

namespace populace {
namespace {

constexpr float shared_poses_a_second = 120.0F;
constexpr float most_shared_poses = 1024.0F;

/// The way that a character faces while it stands: +Z, unless none of its clips goes that way.
glm::vec2 standing_way(const Character& who) {
    glm::vec2 way(0.0F);
    for (const BakedClip& clip : who.clips) {
        if (clip.travel.y > std::abs(clip.travel.x)) return {0.0F, 1.0F};
        if (way == glm::vec2(0.0F)) way = clip.travel;
    }
    return way;
}

}  // namespace

ClipTable::ClipTable(const BakedCrowd& baked) {
    for (std::uint32_t c = 0; c < baked.characters.size(); ++c) {
        const Character& who = baked.characters[c];
        const glm::vec2 standing = standing_way(who);
        firsts_.push_back(size());
        for (const BakedClip& clip : who.clips) {
            const float offset = glm::length(clip.bounds.center());
            ClipFacts facts{offset, offset + glm::length(clip.bounds.size()) / 2, clip.duration, c,
                            size() - firsts_.back()};
            facts.lods = who.lods;
            const glm::vec2 way = clip.travel == glm::vec2(0.0F) ? standing : clip.travel;
            const float half_turn = -std::atan2(way.x, way.y) / 2;
            facts.facing = {std::cos(half_turn), std::sin(half_turn)};
            facts.first_moment = moments_++;
            if (std::isnormal(clip.duration)) {
                facts.ground_speed = glm::length(clip.travel) / clip.duration;
                facts.drift = clip.root_motion / clip.duration;
                const float steps =
                    std::min(std::ceil(clip.duration * shared_poses_a_second), most_shared_poses);
                facts.moments_per_second = steps / clip.duration;
                moments_ += static_cast<std::uint32_t>(steps);
            }
            facts_.push_back(facts);
        }
    }
}

}  // namespace populace
