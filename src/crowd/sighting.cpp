#include "crowd/sighting.h"

#include <bit>

namespace populace {

Lookout::Lookout(const Roster& roster, std::span<const glm::mat4> views, const CrowdDetail& detail)
    : roster_(roster), detail_(detail), view_count_(views.size()) {
    for (std::size_t v = 0; v < views.size(); ++v) frusta_[v] = Frustum(views[v]);
}

void Lookout::survey(std::span<const Living> members) {
    const ClipTable& clips = roster_.clips();
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Placement& place = members[i].placement;
        block_.x[i] = place.position.x, block_.y[i] = place.position.y,
        block_.z[i] = place.position.z;
        // An endless sphere touches every view and lies in none, so it is looked at exactly.
        block_.radius[i] = members[i].fades ? 1e30F : clips[members[i].clip].reach * place.scale;
    }
    sighting::survey({frusta_.data(), view_count_}, detail_.eye, block_);
}

[[gnu::noinline]] std::uint32_t Lookout::views_exactly(const Living& member) const {
    const Box box = roster_.bounds(member);
    const Placement& place = member.placement;
    const Sphere sphere{place.position + place.rotation * (box.center() * place.scale),
                        glm::length(box.size()) * place.scale / 2};
    std::uint32_t views = 0;
    for (std::size_t v = 0; v < view_count_; ++v)
        views |= frusta_[v].touches(sphere) ? 1U << v : 0U;
    return views;
}

std::uint32_t Lookout::shadow_lods(const Living& member, std::span<const float> errors,
                                   std::uint32_t views) const {
    constexpr std::size_t coarser = 2;
    std::uint32_t lods = 0;
    for (std::uint32_t left = views >> 1U; left != 0; left &= left - 1) {
        const int shadow = std::countr_zero(left);
        const float texel = detail_.shadow_texels[shadow] / member.placement.scale;
        std::size_t lod =
            detail_.pixel_angle > 0.0F ? std::min(member.lod + coarser, errors.size()) : 0;
        while (lod < errors.size() && errors[lod] < texel) ++lod;
        lods |= static_cast<std::uint32_t>(lod + 1) << 4 * (shadow + 1);
    }
    return lods;
}

}  // namespace populace
