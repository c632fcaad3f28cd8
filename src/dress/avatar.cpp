#include "populace/avatar.h"

#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "core/fingerprint.h"
#include "core/limits.h"
#include "core/names.h"
#include "core/playback.h"
#include "core/wardrobe_rules.h"
#include "dress/avatar_poser.h"
#include "dress/bare_skin.h"
#include "dress/morph_leaders.h"
#include "dress/to_model.h"

namespace populace {

using dress::PartAccess;
using dress::PartData;
using dress::Worn;

struct Avatar::State {
    State(const Model& bones, DressMode first_mode)
        : skeleton(bones), skeleton_print(dress::print_of(bones)), mode(first_mode), poser(bones) {}

    const Model& skeleton;
    std::uint64_t skeleton_print;
    DressMode mode;
    Placement placement;
    Playback playback{none};

    std::vector<std::unique_ptr<Worn>> places;  ///< The body, then each slot. Null until used.
    std::vector<Worn*> worn;                    ///< Those that hold a part, in order.
    std::size_t joints = 0;                     ///< In all their skins.
    std::size_t vertices = 0;
    std::size_t morphs = 0;
    dress::BareSkin bare;
    dress::MorphLeaders leaders;

    bool merged = false;  ///< Whether `merger` holds this outfit.
    dress::Merger merger;
    dress::AvatarPoser poser;
    std::vector<Piece> pieces;
    const FittedPart nothing;

    [[nodiscard]] const FittedPart& part_in(std::size_t place) const {
        return place < places.size() && places[place] ? places[place]->part : nothing;
    }

    Result<void> check(const PartData& part, const PartData* old) const {
        if (part.skeleton_print != skeleton_print) {
            return fail(
                fmt::format("it was not fitted to the joints and clips of {}", skeleton.name),
                "create the avatar from the skeleton that fit_part was given, or the closet's");
        }
        std::size_t new_joints = joints + part.skin.joints.size();
        std::size_t new_vertices = vertices + part.mesh.positions.size();
        if (old != nullptr) {
            new_joints -= old->skin.joints.size();
            new_vertices -= old->mesh.positions.size();
        }
        constexpr std::size_t most_joints = 65536;  // What 16-bit indices reach.
        if (new_joints <= most_joints && new_vertices <= limits::vertices) return {};
        return fail(
            fmt::format("the outfit would have {} joints and {} vertices; the limits are {} and {}",
                        new_joints, new_vertices, most_joints, limits::vertices),
            "take something off first");
    }

    void count_in(std::uint32_t place, const PartData& part) {
        joints += part.skin.joints.size();
        vertices += part.mesh.positions.size();
        morphs += part.drivers.size();
        leaders.add(place, part.drivers);
        if (place > 0) return bare.count(part, 1);
        bare.reset(&part);
        for (const Worn* garment : std::span(worn).subspan(1)) bare.count(garment->data(), 1);
    }

    void count_out(std::uint32_t place, const PartData& part) {
        joints -= part.skin.joints.size();
        vertices -= part.mesh.positions.size();
        morphs -= part.drivers.size();
        leaders.remove(place, part.drivers);
        place > 0 ? bare.count(part, -1) : bare.reset(nullptr);
    }

    [[nodiscard]] auto position_of(std::uint32_t place) {
        return std::partition_point(worn.begin(), worn.end(),
                                    [place](const Worn* one) { return one->place < place; });
    }

    void empty(std::uint32_t place) {
        if (part_in(place).empty()) return;
        count_out(place, places[place]->data());
        worn.erase(position_of(place));
        places[place]->part = {};
        merged = false;
    }

    /// Lists a place that is about to be filled.
    void open(std::uint32_t place) {
        if (place >= places.size()) places.resize(place + 1);
        if (!places[place]) places[place] = std::make_unique<Worn>();
        places[place]->place = place;
        worn.insert(position_of(place), places[place].get());
    }

    Result<void> fill(std::uint32_t place, const FittedPart& part) {
        if (part.empty()) empty(place);
        if (part == part_in(place)) return {};
        const PartData& fresh = *PartAccess::data(part);
        const PartData* old = PartAccess::data(part_in(place));
        const bool same_data = old == &fresh;
        if (!same_data) {
            POPULACE_TRY(in_file(fresh.name, check(fresh, old)));
            old != nullptr ? count_out(place, *old) : open(place);
        }
        places[place]->put_on(part);
        if (!same_data) count_in(place, fresh);
        merged = false;
        return {};
    }

    /// Numbers the grafts and finds what each morph follows. Returns the count of nodes.
    std::uint32_t link_parts() {
        auto nodes = static_cast<std::uint32_t>(skeleton.nodes.size());
        for (Worn* one : worn) {
            const PartData& part = one->data();
            one->first_graft = nodes;
            nodes += static_cast<std::uint32_t>(part.grafts.size());
            for (std::size_t m = 0; m < part.drivers.size(); ++m)
                one->drivers[m] = leaders.leader_of(part.drivers[m], one->place);
        }
        return nodes;
    }

    /// In the shared mode, only a change of hidden skin makes this do more than in any other frame.
    void refresh() {
        if (bare.refresh()) {
            Worn& body = *places[0];
            body.indices = bare.indices();
            body.submeshes = bare.submeshes();
            body.index_stamp = Fingerprint().add_all(body.indices).value();
        }
        const std::uint32_t nodes = link_parts();
        if (mode == DressMode::merged && !std::exchange(merged, true))
            merger.merge(worn, static_cast<std::uint32_t>(skeleton.nodes.size()), nodes);
    }
};

Result<Avatar> Avatar::create(const Model& skeleton, DressMode mode) {
    POPULACE_TRY(validate(skeleton));
    return Avatar(std::make_unique<State>(skeleton, mode));
}

Avatar::Avatar(std::unique_ptr<State> state) : state_(std::move(state)) {}
Avatar::Avatar(Avatar&&) noexcept = default;
Avatar& Avatar::operator=(Avatar&&) noexcept = default;
Avatar::~Avatar() = default;

Result<void> Avatar::set_body(const FittedPart& body) {
    return state_->fill(0, body);
}

FittedPart Avatar::body() const {
    return state_->part_in(0);
}

Result<void> Avatar::wear(std::uint32_t slot, const FittedPart& part) {
    if (slot >= most_slots) {
        return fail(fmt::format("slot {} is out of range", slot),
                    fmt::format("number slots below {}", most_slots));
    }
    if (const PartData* data = PartAccess::data(part); data != nullptr && data->coverable) {
        return in_file<void>(data->name, fail("it is a body, which garments cannot hide in a slot",
                                              "give it to set_body"));
    }
    return state_->fill(slot + 1, part);
}

void Avatar::take_off(std::uint32_t slot) {
    if (slot < most_slots) state_->empty(slot + 1);
}

FittedPart Avatar::worn(std::uint32_t slot) const {
    return slot < most_slots ? state_->part_in(slot + 1) : FittedPart();
}

void Avatar::set_mode(DressMode mode) {
    state_->mode = mode;
}

DressMode Avatar::mode() const {
    return state_->mode;
}

Result<void> Avatar::move(const Placement& placement) {
    return checked(placement).map([this](const Placement& sound) { state_->placement = sound; });
}

const Placement& Avatar::placement() const {
    return state_->placement;
}

Result<void> Avatar::play(const Playback& playback) {
    const std::vector<Clip>& clips = state_->skeleton.clips;
    if (playback.clip != none && playback.clip >= clips.size()) {
        return fail(
            fmt::format("clip index {} is out of range; there are {}", playback.clip, clips.size()),
            "pass an index into the skeleton's clips, or `none` for the rest pose");
    }
    const float duration = playback.clip == none ? 0.0F : clips[playback.clip].duration;
    return checked(playback, duration).map([this](const Playback& sound) {
        state_->playback = sound;
    });
}

const Playback& Avatar::playback() const {
    return state_->playback;
}

void Avatar::advance(float seconds) {
    Playback& playback = state_->playback;
    if (playback.clip == none || !std::isfinite(seconds)) return;
    advance_clip(playback, state_->skeleton.clips[playback.clip].duration, seconds);
}

Result<std::uint32_t> Avatar::find_socket(std::string_view wanted) const {
    return find_name(state_->skeleton.name, "socket", wanted, state_->skeleton.nodes);
}

Result<glm::mat4> Avatar::socket(std::uint32_t socket) {
    State& s = *state_;
    if (socket >= s.skeleton.nodes.size()) {
        return in_file<glm::mat4>(s.skeleton.name,
                                  fail(fmt::format("socket index {} is out of range; there are {}",
                                                   socket, s.skeleton.nodes.size()),
                                       "get an index from find_socket"));
    }
    return s.placement.matrix() * s.poser.node(socket, {s.playback.clip, s.playback.time});
}

std::span<const Piece> Avatar::pose() {
    State& s = *state_;
    s.refresh();
    s.poser.pose(s.worn, s.placement, {s.playback.clip, s.playback.time}, s.joints, s.morphs);
    s.pieces.clear();
    if (s.mode == DressMode::shared) {
        for (const Worn* one : s.worn) {
            s.pieces.push_back({one->place == 0 ? none : one->place - 1, &one->mesh(), one->indices,
                                one->submeshes, s.poser.skin(one->data().skin, one),
                                s.poser.weigh(one->drivers), one->vertex_stamp, one->index_stamp});
        }
    } else if (!s.worn.empty()) {
        const dress::Merger& whole = s.merger;
        s.pieces.push_back({none, &whole.mesh(), whole.mesh().indices, whole.submeshes(),
                            s.poser.skin(whole.skin(), nullptr), s.poser.weigh(whole.drivers()),
                            whole.vertex_stamp(), whole.index_stamp()});
    }
    return s.pieces;
}

Model Avatar::to_model() {
    State& s = *state_;
    s.refresh();
    return s.mode == DressMode::shared ? dress::shared_model(s.skeleton, s.worn)
                                       : dress::merged_model(s.skeleton, s.worn, s.merger);
}

}  // namespace populace
