#include "populace/crowd.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/limits.h"
#include "core/playback.h"
#include "crowd/collector.h"
#include "crowd/decode.h"
#include "crowd/indices.h"
#include "crowd/motion.h"
#include "crowd/wearing.h"

namespace populace {
namespace {

Result<void> check_tint(const glm::vec3& tint) {
    if (glm::clamp(tint, 0.0F, 15.0F) == tint) return {};
    return fail(fmt::format("the tint is ({}, {}, {})", tint.x, tint.y, tint.z),
                "give linear factors from 0 to 15");
}

Result<void> check_face(const BakedCrowd& baked, std::uint32_t face) {
    const std::uint32_t cells = baked.faces ? baked.faces->columns * baked.faces->rows : 0;
    if (face == none || face < cells) return {};
    return fail(fmt::format("face {} is out of range; the crowd has {}", face, cells),
                "give a cell of the sheet that was baked with --faces, or `none`");
}

Result<Playback> checked(const BakedCrowd& baked, std::uint32_t character,
                         const Playback& playback) {
    POPULACE_TRY(check_clip(baked, character, playback.clip));
    return checked(playback, baked.characters[character].clips[playback.clip].duration);
}

}  // namespace

struct Crowd::State {
    const BakedCrowd& baked;
    Roster roster;
    Attire attire;
    Collector collector;
    RigPoser poser;
    LaneSet lanes;

    /// Calls `change(member, character)` unless the id is stale.
    template <class Change>
    auto with(MemberId id, const Change& change) {
        return roster.find(id).and_then([&](Living* member) {
            return change(*member, baked.characters[roster.character(*member)]);
        });
    }
};

Result<Crowd> Crowd::create(const BakedCrowd& baked, std::uint32_t capacity) {
    if (capacity > limits::characters) {
        return fail(fmt::format("a crowd of {} was asked for; the limit is {}", capacity,
                                limits::characters),
                    "use fewer members");
    }
    POPULACE_TRY(validate(baked));
    std::vector<Outfit> outfits;
    std::size_t joints = 0;
    for (const Character& character : baked.characters) {
        Result<Outfit> outfit = first_outfit(baked, character);
        POPULACE_TRY(outfit);
        outfits.push_back(std::move(*outfit));
        joints = std::max<std::size_t>(joints, baked.joint_count(character));
    }
    Roster roster(baked, capacity);
    Attire attire(baked, capacity, std::move(outfits));
    Collector collector(baked, roster, attire);
    return Crowd(std::make_unique<State>(State{baked, std::move(roster), std::move(attire),
                                               std::move(collector), RigPoser(joints, 0)}));
}

Crowd::Crowd(std::unique_ptr<State> state) : state_(std::move(state)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

const BakedCrowd& Crowd::baked() const {
    return state_->baked;
}

std::size_t Crowd::size() const {
    return state_->roster.members().size();
}

Result<MemberId> Crowd::add(const Member& member) {
    if (size() == state_->roster.capacity()) {
        return fail(fmt::format("the crowd is full, with {} members", size()),
                    "remove one, or create the crowd with a larger capacity");
    }
    const Result<Playback> playback = checked(baked(), member.character, member.playback);
    POPULACE_TRY(playback);
    const Result<Placement> placement = checked(member.placement);
    POPULACE_TRY(placement);
    POPULACE_TRY(check_tint(member.tint));
    POPULACE_TRY(check_face(baked(), member.face));
    const MemberId id =
        state_->roster.add({member.character, *placement, *playback, member.tint, member.face});
    state_->attire.reset(id.slot, member.character);
    return id;
}

Result<void> Crowd::remove(MemberId id) {
    return state_->roster.find(id).map([&](Living* member) { state_->roster.remove(*member); });
}

Result<Member> Crowd::get(MemberId id) const {
    return state_->roster.find(id).map(
        [&](const Living* member) { return state_->roster.get(*member); });
}

Result<void> Crowd::move(MemberId id, const Placement& placement) {
    return state_->with(id, [&](Living& member, const Character&) {
        return checked(placement).map([&](const Placement& sound) {
            member.placement = sound;
            member.spot = {};
        });
    });
}

Result<void> Crowd::set_speed(MemberId id, float speed) {
    return state_->with(id, [&](Living& member, const Character&) {
        return checked(Playback{.speed = speed}, 0.0F).map([&](const Playback&) {
            member.speed = speed;
        });
    });
}

Result<void> Crowd::set_tint(MemberId id, const glm::vec3& tint) {
    return state_->with(id, [&](Living& member, const Character&) {
        return check_tint(tint).map([&] {
            state_->roster.set_looks(member, tint, state_->roster.complexion(member).face);
        });
    });
}

Result<void> Crowd::set_face(MemberId id, std::uint32_t face) {
    return state_->with(id, [&](Living& member, const Character&) {
        return check_face(baked(), face).map([&] {
            state_->roster.set_looks(member, state_->roster.background(member).tint, face);
        });
    });
}

Result<void> Crowd::show_part(MemberId id, std::uint32_t part, bool shown) {
    return state_->with(id, [&](const Living& member, const Character& who) {
        return check_index(who, "part", part, who.parts.size()).map([&] {
            state_->attire.hide(member.slot, state_->roster.character(member), part, !shown);
        });
    });
}

Result<void> Crowd::dress(MemberId id, const Outfit& outfit) {
    return state_->with(id, [&](const Living& member, const Character& who) -> Result<void> {
        const Result<std::uint32_t> wearer = baked().find_wearer(outfit);
        POPULACE_TRY(wearer);
        if (*wearer != state_->roster.character(member)) {
            return fail(fmt::format("the body '{}' is on the skeleton of {}, and the member is {}",
                                    baked().wardrobe.bodies[outfit.body.index].name,
                                    baked().characters[*wearer].name, who.name),
                        "add a member of that character, or give the wardrobe one skeleton");
        }
        state_->attire.dress(member.slot, state_->roster.character(member), outfit);
        return {};
    });
}

Result<void> Crowd::get_outfit(MemberId id, Outfit& out) const {
    return state_->with(id, [&](const Living& member, const Character& who) -> Result<void> {
        if (who.bodies.empty()) {
            return in_file<void>(who.name,
                                 fail("it has no outfits", "bake it from a wardrobe.json"));
        }
        state_->attire.get(member.slot, out);
        return {};
    });
}

Result<void> Crowd::play(MemberId id, const Playback& playback, float fade_seconds) {
    return state_->with(id, [&](Living& member, const Character&) -> Result<void> {
        Roster& roster = state_->roster;
        const Result<Playback> sound = checked(baked(), roster.character(member), playback);
        POPULACE_TRY(sound);
        if (!(fade_seconds >= 0.0F) || !std::isfinite(fade_seconds)) {
            return fail(fmt::format("the fade lasts {} seconds", fade_seconds),
                        "give zero or more");
        }
        Background& old = roster.background(member);
        if (old.fade <= 0.5F) old.fading = roster.playback(member);
        roster.set_playback(member, roster.character(member), *sound);
        member.fades = std::isnormal(fade_seconds);
        old.fade = member.fades ? 1.0F : 0.0F;
        old.fade_rate = member.fades ? 1.0F / fade_seconds : 0.0F;
        return {};
    });
}

Result<float> Crowd::fade_left(MemberId id) const {
    return state_->roster.find(id).map([&](const Living* member) {
        const Background& old = state_->roster.background(*member);
        return member->fades ? old.fade / old.fade_rate : 0.0F;
    });
}

Result<std::uint32_t> Crowd::add_lane(std::span<const glm::vec3> points, bool closed) {
    return state_->lanes.add(points, closed);
}

Result<void> Crowd::follow(MemberId id, std::uint32_t lane, double distance) {
    return state_->with(id, [&](Living& member, const Character&) -> Result<void> {
        if (lane >= state_->lanes.size() || !std::isfinite(distance)) {
            return fail(fmt::format("there is no place {} m along lane {}; the crowd has {} lanes",
                                    distance, lane, state_->lanes.size()),
                        "give a finite distance, and a number that add_lane returned");
        }
        member.spot = state_->lanes.find(lane, distance);
        advance_members({&member, 1}, state_->roster, state_->lanes, 0.0F);
        return {};
    });
}

void Crowd::advance(float seconds, Executor& executor) {
    if (!std::isfinite(seconds)) return;
    constexpr std::size_t chunk_size = 4096;
    const std::span<Living> members = state_->roster.members();
    executor.for_each((size() + chunk_size - 1) / chunk_size, [&](std::size_t chunk, unsigned) {
        const std::size_t first = chunk * chunk_size;
        advance_members(members.subspan(first, std::min(chunk_size, members.size() - first)),
                        state_->roster, state_->lanes, seconds);
    });
}

Result<glm::mat4> Crowd::socket(MemberId id, std::uint32_t socket) {
    return state_->with(id, [&](const Living& member, const Character& who) -> Result<glm::mat4> {
        POPULACE_TRY(check_index(who, "socket", socket, who.sockets.size()));
        const Socket& found = who.sockets[socket];
        const layout::Word* words = baked().animation.data();
        const auto keys = [&](const Playback& playback) {
            return words + who.clips[playback.clip].keys;
        };
        RigPoser& poser = state_->poser;
        poser.sample(words + who.rig, keys(state_->roster.playback(member)), member.time);
        const Background& old = state_->roster.background(member);
        if (member.fades && who.encoding == Encoding::bone) {
            poser.blend(keys(old.fading), old.fading.time, old.fade);
        }
        glm::mat4 joint = poser.joints()[found.joint].matrix();
        if (member.fades && who.encoding == Encoding::vertex) {
            // Frames blend along straight lines, and so do the matrices of what rides on them.
            poser.sample(words + who.rig, keys(old.fading), old.fading.time);
            joint += (poser.joints()[found.joint].matrix() - joint) * old.fade;
        }
        return member.placement.matrix() * joint * found.offset;
    });
}

Box Crowd::bounds() const {
    Box all;
    for (const Living& member : state_->roster.members()) {
        const Box box = state_->roster.bounds(member);
        const glm::mat4 matrix = member.placement.matrix();
        const glm::vec3 center = matrix * glm::vec4(box.center(), 1.0F);
        glm::vec3 reach(0.0F);
        for (int axis = 0; axis < 3; ++axis) {
            reach += glm::abs(glm::vec3(matrix[axis])) * (box.size()[axis] / 2);
        }
        all.add({center - reach, center + reach});
    }
    return all;
}

Result<void> Crowd::collect(std::span<const glm::mat4> views, DrawList& out, Executor& executor,
                            const CrowdDetail& detail) {
    if (views.size() > max_views) {
        return fail(fmt::format("{} views were given; the limit is {}", views.size(), max_views),
                    "collect the others into a second list");
    }
    if (!(detail.pixel_angle >= 0.0F && detail.tolerance >= 0.0F) ||
        !std::isfinite(glm::length(detail.eye) + detail.pixel_angle + detail.tolerance)) {
        return fail("the detail's eye, pixel angle or tolerance is negative or not finite",
                    "leave it out to draw everybody in full");
    }
    state_->collector.collect({state_->roster, state_->attire, views, detail}, out, executor);
    return {};
}

}  // namespace populace
