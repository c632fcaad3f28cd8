#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "crowd/clip_table.h"
#include "crowd/lanes.h"
#include "populace/crowd.h"

namespace populace {

/// What every frame reads of a member: one cache line.
struct alignas(64) Living {
    Placement placement;
    float time = 0.0F;
    float speed = 1.0F;
    std::uint32_t clip = 0;  ///< Into the `ClipTable`.
    std::uint32_t slot = 0;
    LaneSpot spot;
    Ending ending = Ending::loop;
    std::uint8_t lod = 0;  ///< As it was last drawn.
    bool fades = false;
};

static_assert(sizeof(Living) == 64);

/// As in `DrawInstance`.
struct Complexion {
    std::array<std::uint16_t, 4> tint{};
    std::uint32_t face = none;
};

/// What is seldom read.
struct Background {
    glm::vec3 tint{1.0F};
    Playback fading;
    float fade = 0.0F;       ///< The share of `fading`, which falls to zero.
    float fade_rate = 0.0F;  ///< A second.
};

/// Keeps members packed together for the per-frame loops, behind ids that stay put.
class Roster {
public:
    Roster(const BakedCrowd& baked, std::uint32_t capacity);

    [[nodiscard]] std::span<Living> members() { return members_; }
    [[nodiscard]] std::span<const Living> members() const { return members_; }
    [[nodiscard]] std::size_t capacity() const { return slots_.size(); }
    [[nodiscard]] const ClipTable& clips() const { return clips_; }

    /// There must be room.
    MemberId add(const Member& member);
    void remove(Living& member);
    [[nodiscard]] Result<Living*> find(MemberId id);

    [[nodiscard]] std::uint32_t character(const Living& member) const {
        return clips_[member.clip].character;
    }
    [[nodiscard]] const Complexion& complexion(const Living& member) const {
        return complexions_[member.slot];
    }
    [[nodiscard]] Background& background(const Living& member) { return backgrounds_[member.slot]; }
    [[nodiscard]] const Background& background(const Living& member) const {
        return backgrounds_[member.slot];
    }

    [[nodiscard]] Member get(const Living& member) const;
    [[nodiscard]] Playback playback(const Living& member) const;
    void set_playback(Living& member, std::uint32_t character, const Playback& playback) const;
    void set_looks(const Living& member, const glm::vec3& tint, std::uint32_t face);

    /// Holds the member throughout its current clips, in model space.
    [[nodiscard]] Box bounds(const Living& member) const;

private:
    struct Slot {
        std::uint32_t index = 0;       ///< Into `members_`; if free, the next free slot.
        std::uint32_t generation = 0;  ///< Odd while in use.
    };

    const BakedCrowd* baked_;
    ClipTable clips_;
    std::vector<Living> members_;
    std::vector<Slot> slots_;
    std::vector<Complexion> complexions_;  ///< By slot, like the next.
    std::vector<Background> backgrounds_;
    std::uint32_t first_free_ = 0;
};

}  // namespace populace
