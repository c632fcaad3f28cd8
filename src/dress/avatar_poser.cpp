#include "dress/avatar_poser.h"

#include "core/track.h"

namespace populace::dress {

AvatarPoser::AvatarPoser(const Model& skeleton)
    : base_(static_cast<std::uint32_t>(skeleton.nodes.size())),
      playback_(skeleton, ExactPlayback::Scope::nodes),
      scratch_(playback_.make_scratch()) {
    playback_.pose_nodes(moment_, scratch_);
}

void AvatarPoser::pose_grafts(const Worn& worn) {
    const PartData& part = worn.data();
    locals_.clear();
    for (const Node& graft : part.grafts) locals_.push_back(graft.rest);
    if (moment_.clip != none) {
        for (const Track& track : part.graft_tracks[moment_.clip]) {
            apply_track(track, moment_.time, locals_[track.node - base_]);
        }
    }
    for (std::size_t g = 0; g < locals_.size(); ++g) {
        const std::uint32_t parent = worn.node(part.grafts[g].parent, base_);
        const Affine local = Affine::from(locals_[g].matrix());
        world_.push_back(parent == none ? local : world_[parent] * local);
    }
}

void AvatarPoser::pose(std::span<const Worn* const> worn, const Placement& placement,
                       const Moment& moment, std::size_t matrices, std::size_t weights) {
    moment_ = moment;
    playback_.pose_nodes(moment, scratch_);
    world_.assign(scratch_.world.begin(), scratch_.world.begin() + base_);
    for (const Worn* one : worn) pose_grafts(*one);
    const Affine to_world = Affine::from(placement.matrix());
    for (Affine& node : world_) node = to_world * node;
    matrices_.clear();
    matrices_.reserve(matrices);
    weights_.clear();
    weights_.reserve(weights);
}

[[gnu::flatten]] std::span<const glm::mat4> AvatarPoser::skin(const Skin& skin, const Worn* worn) {
    for (std::size_t j = 0; j < skin.joints.size(); ++j) {
        const std::uint32_t node =
            worn != nullptr ? worn->node(skin.joints[j], base_) : skin.joints[j];
        matrices_.push_back(world_[node].matrix() * skin.inverse_binds[j]);
    }
    return std::span(matrices_).last(skin.joints.size());
}

glm::mat4 AvatarPoser::node(std::uint32_t index, const Moment& moment) {
    if (moment.clip != moment_.clip || moment.time != moment_.time) {
        moment_ = moment;
        playback_.pose_nodes(moment, scratch_);
    }
    return scratch_.world[index].matrix();
}

std::span<const float> AvatarPoser::weigh(std::span<const MorphDriver* const> drivers) {
    for (const MorphDriver* driver : drivers) weights_.push_back(driver->weight(moment_));
    return std::span(weights_).last(drivers.size());
}

}  // namespace populace::dress
