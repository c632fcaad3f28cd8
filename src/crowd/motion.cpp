#include "crowd/motion.h"

#include <array>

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

/// Plays a member's clips, and moves its spot on. Returns `Stride::offset`.
inline glm::vec2 step(Living& member, Roster& roster, const LaneSet& lanes, float seconds) {
    Playback playback{0, member.time, member.speed, member.ending};
    Stride stride = step_clip(playback, roster.clips()[member.clip], seconds);
    member.time = playback.time;
    if (member.fades) stride = step_fade(member, roster, stride, seconds);
    if (member.spot.node != none)
        lanes.advance(member.spot, stride.metres * member.placement.scale);
    return stride.offset;
}

/// Stands a walker on its spot.
inline void stand(Living& member, const ClipFacts& clip, const LaneSet& lanes,
                  const glm::vec2& offset) {
    Placement& place = member.placement;
    glm::vec4 q;
    lanes.locate(member.spot, place.position, q);
    const float w = clip.facing.x;
    const float y = clip.facing.y;
    q = q * w + glm::vec4(q.z, q.w, q.x, q.y) * glm::vec4(-y, y, y, -y);
    place.rotation = {q.w, q.x, q.y, q.z};
    if (offset != glm::vec2(0.0F))
        place.position -= place.rotation * glm::vec3(offset.x, 0, offset.y) * place.scale;
}

}  // namespace

// Two short loops run more members at once than one long one, each of whose steps awaits the last.
[[gnu::flatten]] void advance_members(std::span<Living> members, Roster& roster,
                                      const LaneSet& lanes, float seconds) {
    std::array<glm::vec2, 64> offsets;
    for (std::size_t first = 0; first < members.size(); first += offsets.size()) {
        const std::size_t end = std::min(first + offsets.size(), members.size());
        for (std::size_t m = first; m < end; ++m) {
            // A large crowd does not fit in the caches, so each loop fetches for a later batch.
            prefetch(&members[m], 2 * offsets.size() * sizeof(Living));
            offsets[m - first] = step(members[m], roster, lanes, seconds);
        }
        for (std::size_t m = first; m < end; ++m) {
            Living& member = members[m];
            lanes.prefetch_at(members[std::min(m + offsets.size(), members.size() - 1)].spot);
            if (member.spot.node != none)
                stand(member, roster.clips()[member.clip], lanes, offsets[m - first]);
        }
    }
}

}  // namespace populace
