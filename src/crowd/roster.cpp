#include "crowd/roster.h"

#include "core/fail.h"
#include "core/large_buffer.h"

namespace populace {

Roster::Roster(const BakedCrowd& baked, std::uint32_t capacity)
    : baked_(&baked),
      clips_(baked),
      slots_(capacity),
      complexions_(capacity),
      backgrounds_(capacity) {
    reserve_large(members_, capacity);
    for (std::uint32_t slot = 0; slot < capacity; ++slot) slots_[slot].index = slot + 1;
}

MemberId Roster::add(const Member& member) {
    const std::uint32_t slot = first_free_;
    first_free_ = slots_[slot].index;
    slots_[slot].index = static_cast<std::uint32_t>(members_.size());
    Living& living = members_.emplace_back(Living{.placement = member.placement, .slot = slot});
    backgrounds_[slot] = {};
    set_playback(living, member.character, member.playback);
    set_looks(living, member.tint, member.face);
    return {slot, ++slots_[slot].generation};
}

void Roster::remove(Living& member) {
    const std::uint32_t slot = member.slot;
    member = members_.back();
    slots_[member.slot].index = slots_[slot].index;
    members_.pop_back();
    slots_[slot].index = first_free_;
    ++slots_[slot].generation;
    first_free_ = slot;
}

Result<Living*> Roster::find(MemberId id) {
    if (id.slot < slots_.size() && id.generation % 2 == 1 &&
        slots_[id.slot].generation == id.generation) {
        return &members_[slots_[id.slot].index];
    }
    return fail(fmt::format("member {} was removed, or never added", id.slot),
                "use the id that add returned, until it is passed to remove");
}

Member Roster::get(const Living& member) const {
    return {character(member), member.placement, playback(member), background(member).tint,
            complexion(member).face};
}

Playback Roster::playback(const Living& member) const {
    return {clips_[member.clip].index, member.time, member.speed, member.ending};
}

void Roster::set_playback(Living& member, std::uint32_t character, const Playback& playback) const {
    member.clip = clips_.find(character, playback.clip);
    member.time = playback.time;
    member.speed = playback.speed;
    member.ending = playback.ending;
}

void Roster::set_looks(const Living& member, const glm::vec3& tint, std::uint32_t face) {
    const glm::vec<3, std::uint16_t> steps(tint * 4096.0F + 0.5F);
    complexions_[member.slot] = {{steps.x, steps.y, steps.z, 0}, face};
    backgrounds_[member.slot].tint = tint;
}

Box Roster::bounds(const Living& member) const {
    const std::vector<BakedClip>& own = baked_->characters[character(member)].clips;
    Box box = own[clips_[member.clip].index].bounds;
    if (!member.fades) return box;
    // On its way from one pose to the other, a limb can swing outside both.
    box.add(own[background(member).fading.clip].bounds);
    const glm::vec3 swing(glm::length(box.size()) / 2);
    return {box.min - swing, box.max + swing};
}

}  // namespace populace
