#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "geometry/humanoid.h"
#include "geometry/joint_fit.h"
#include "geometry/joint_match.h"

// What the stages of `match_joints` share.
namespace populace {

/// One of the two rigs, with its names read.
struct NamedRig {
    explicit NamedRig(const RestRig& rest);

    /// The node's name as a map entry gives it: `End#2` if the name is repeated.
    [[nodiscard]] std::string label(std::uint32_t node) const;

    const RestRig& rig;
    std::vector<JointName> names;
    std::vector<Role> roles;
};

/// A node of the skeleton that a joint might be.
struct Candidate {
    std::uint32_t node = none;
    double distance = 0.0;  ///< In the skeleton's model space.
};

/// A match in the making.
struct Pairing {
    Pairing(const RestRig& skeleton_rig, const RestRig& part_rig,
            std::span<const std::size_t> moved);

    void pair(std::uint32_t joint, std::uint32_t node, MatchedBy by);

    [[nodiscard]] bool is_open(std::uint32_t joint) const {
        return match.by[joint] == MatchedBy::nothing;
    }

    /// Whether a node of the skeleton can still be matched. One that only holds a mesh cannot.
    [[nodiscard]] bool is_free(std::uint32_t node) const {
        return owners[node] == none && (!skeleton.rig.prop(node) || skeleton.rig.moving[node]);
    }

    /// The nearest ancestor of a joint that is matched, or `none`.
    [[nodiscard]] std::uint32_t anchor_of(std::uint32_t joint) const;

    /// The error for a joint that could equally be any of `candidates`.
    [[nodiscard]] tl::unexpected<Error> tie(std::uint32_t joint,
                                            std::span<const Candidate> candidates) const;

    NamedRig skeleton;
    NamedRig part;
    std::vector<std::size_t> loads;     ///< The vertices that each joint and those below it move.
    std::vector<bool> matters;          ///< Whether a tie at that joint is an error.
    std::vector<std::uint32_t> owners;  ///< For each node of the skeleton, the joint matched to it.
    JointMatch match;
};

/// How far from `node` the joint would lie, once its matched ancestor is on the skeleton.
[[nodiscard]] double distance_on_skeleton(const Pairing& pairing, const JointFit& fit,
                                          std::uint32_t joint, std::uint32_t node);

/// Sorts `candidates` by distance, and keeps the nearest with any that are as near.
void keep_nearest(std::vector<Candidate>& candidates);

/// Matches the joints that the entries name, as the first stage.
[[nodiscard]] Result<void> match_by_map(std::span<const std::string> map, Pairing& pairing);

/// Matches spines by their chain, and then other joints by their parent and place.
[[nodiscard]] Result<void> match_by_position(Pairing& pairing);

}  // namespace populace
