#include "crowd/motion.h"

#include "core/playback.h"
#include "core/prefetch.h"

namespace populace {
namespace {

/// What a clip does to a walker in one step.
struct Stride {
    float metres;      ///< In the model's own.
    glm::vec2 offset;  ///< How far its root motion has taken the model from its origin.
};

inline Stride step_clip(Playback& playback, const ClipFacts& clip, float seconds) {
    const float before = playback.time;
    advance_clip(playback, clip.duration, seconds);
    const float played =
        playback.ending == Ending::loop ? playback.speed * seconds : playback.time - before;
    return {played * clip.ground_speed, clip.drift * playback.time};
}

[[gnu::noinline]] Stride step_fade(Living& member, Roster& roster, Stride stride, float seconds) {
    Background& old = roster.background(member);
    const ClipTable& clips = roster.clips();
    const Stride other = step_clip(
        old.fading, clips[clips.find(roster.character(member), old.fading.clip)], seconds);
    old.fade = std::clamp(old.fade - old.fade_rate * seconds, 0.0F, 1.0F);
    member.fades = old.fade > 0.0F;
    return {glm::mix(stride.metres, other.metres, old.fade),
            glm::mix(stride.offset, other.offset, old.fade)};
}

}  // namespace

[[gnu::flatten]] void advance_members(std::span<Living> members, Roster& roster,
                                      const LaneSet& lanes, float seconds) {
    const ClipTable& clips = roster.clips();
    for (std::size_t m = 0; m < members.size(); ++m) {
        Living& member = members[m];
        // A large crowd does not fit in the caches.
        prefetch(&member, 48 * sizeof(Living));
        lanes.prefetch_at(members[std::min(m + 16, members.size() - 1)].spot);
        const ClipFacts& clip = clips[member.clip];
        Playback playback{0, member.time, member.speed, member.ending};
        Stride stride = step_clip(playback, clip, seconds);
        member.time = playback.time;
        if (member.fades) stride = step_fade(member, roster, stride, seconds);
        if (member.spot.node == none) continue;

        Placement& place = member.placement;
        lanes.advance(member.spot, stride.metres * place.scale);
        glm::vec4 q;
        lanes.locate(member.spot, place.position, q);
        const float w = clip.facing.x;
        const float y = clip.facing.y;
        place.rotation = {q.w * w - q.y * y, q.x * w - q.z * y, q.y * w + q.w * y,
                          q.z * w + q.x * y};
        if (stride.offset != glm::vec2(0.0F))
            place.position -=
                place.rotation * glm::vec3(stride.offset.x, 0, stride.offset.y) * place.scale;
    }
}

}  // namespace populace
