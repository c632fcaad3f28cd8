#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/prefetch.h"
#include "crowd/roster.h"
#include "crowd/sight_kernels.h"

namespace populace {

/// How one member is to be drawn.
struct Sight {
    std::uint32_t lods = 0;  ///< Four bits for each view: zero if unseen, or its level plus one.
    std::uint32_t moment = none;  ///< The pose that it shares, if it does.
};

/// Culls members, and chooses their levels of detail. Each thread needs its own.
class Lookout {
public:
    Lookout(const Roster& roster, std::span<const glm::mat4> views, const CrowdDetail& detail);

    /// Takes up to `sighting::block_size` members, and calls `visit(index, sight)` for each.
    template <class Visit>
    void look(std::span<Living> members, const Visit& visit) {
        survey(members);
        const ClipTable& clips = roster_.clips();
        const float slack = detail_.pixel_angle * detail_.tolerance;
        for (std::size_t i = 0; i < members.size(); ++i) {
            Living& member = members[i];
            prefetch(&member, sighting::block_size * sizeof(Living));
            auto views = static_cast<std::uint32_t>(block_.views[i]);
            views = views >> 8U == (views & 255U) ? views & 255U : views_exactly(member);
            Sight sight;
            if (views != 0) {
                const ClipFacts& clip = clips[member.clip];
                const float allowed =
                    (block_.distance[i] / member.placement.scale - clip.offset) * slack;
                sight.lods = (views & 1U) * (1 + choose_lod(member, clip.lods, allowed));
                if (views > 1) sight.lods |= shadow_lods(member, clip.lods, views);
                if (!member.fades && clip.reach < allowed * shared_pose_reach)
                    sight.moment = clip.moment_at(member.time);
            }
            visit(i, sight);
        }
    }

private:
    /// A member must be this much smaller than a coarser level needs, before it changes to that.
    static constexpr float hysteresis = 1.1F;

    /// Members share poses once they may stray by their reach over this.
    static constexpr float shared_pose_reach = 128.0F;

    /// `allowed` is an error in the model's space.
    static std::uint32_t choose_lod(Living& member, std::span<const float> errors, float allowed) {
        std::uint32_t lod = member.lod;
        while (lod > 0 && errors[lod - 1] > allowed) member.lod = --lod;
        while (lod < errors.size() && errors[lod] * hysteresis < allowed) member.lod = ++lod;
        return lod;
    }

    void survey(std::span<const Living> members);
    [[nodiscard]] std::uint32_t views_exactly(const Living& member) const;
    [[nodiscard]] std::uint32_t shadow_lods(const Living& member, std::span<const float> errors,
                                            std::uint32_t views) const;

    const Roster& roster_;
    CrowdDetail detail_;
    std::size_t view_count_;
    std::array<Frustum, Crowd::max_views> frusta_;
    sighting::Block block_{};
};

}  // namespace populace
