#include "geometry/joint_match.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/fail.h"
#include "geometry/joint_fit.h"
#include "geometry/joint_pairing.h"

namespace populace {
namespace {

using Nodes = std::vector<std::uint32_t>;

/// The only match in a file without skins is the handle of a prop, not a joint of a rig.
void release_lone_handle(Pairing& pairing) {
    JointMatch& match = pairing.match;
    const Model& part = *pairing.part.rig.model;
    if (!part.skins.empty() || part.meshes.empty()) return;
    for (std::uint32_t j = 0; j < match.targets.size(); ++j) {
        const std::uint32_t target = match.targets[j];
        if (target != none && match.by[j] != MatchedBy::map && pairing.skeleton.rig.live(target))
            return;
    }
    if (std::count(match.by.begin(), match.by.end(), MatchedBy::map) != 1) return;
    for (std::uint32_t j = 0; j < match.targets.size(); ++j) {
        if (match.by[j] != MatchedBy::map) match.by[j] = MatchedBy::nothing;
        if (match.by[j] == MatchedBy::map && match.hosts[j] == none)
            match.hosts[j] = match.targets[j];
        match.targets[j] = none;
    }
}

enum class Stage { name, spelling, stem, alias };

/// Nodes with equal keys are the same joint at that stage. An empty key matches nothing.
std::string key_of(Stage stage, const NamedRig& side, std::uint32_t n) {
    if (stage == Stage::name) return '=' + side.rig.name(n);
    const JointName& name = side.names[n];
    const Role& role = side.roles[n];
    const int limb = static_cast<int>(role.limb);
    const int hand = static_cast<int>(name.side);
    if (side.rig.prop(n) || name.stem.empty()) return {};
    if (stage == Stage::alias) {
        const bool unique = role.limb > Limb::helper && role.limb != Limb::spine;
        return unique ? fmt::format("{} {} {}", limb, hand, role.segment) : std::string();
    }
    // `spine` is the hips to Rigify, and `Spine1` the first or second joint above them to others.
    const bool trunk = name.words == "spine";
    return fmt::format("{} {} {} {}", name.stem, hand, stage == Stage::spelling ? name.copy : "",
                       trunk ? 100 * role.segment + limb : 0);
}

/// Joints and nodes that share a key.
struct Group {
    Nodes joints;
    Nodes nodes;
    MatchedBy by = MatchedBy::nothing;
};

/// Pairs what has a key to itself, and returns the groups where only the parents can tell.
std::vector<Group> match_by_keys(Pairing& pairing) {
    std::vector<Group> repeated;
    std::vector<bool> waiting(pairing.part.rig.size());
    std::vector<bool> held(pairing.skeleton.rig.size());
    for (const Stage stage : {Stage::name, Stage::spelling, Stage::stem, Stage::alias}) {
        std::map<std::string, Group> groups;
        for (std::uint32_t j = 0; j < waiting.size(); ++j) {
            if (!pairing.is_open(j) || waiting[j] || pairing.part.rig.prop(j)) continue;
            groups[key_of(stage, pairing.part, j)].joints.push_back(j);
        }
        groups.erase("");
        for (std::uint32_t n = 0; n < held.size() && !groups.empty(); ++n) {
            if (!pairing.is_free(n) || held[n]) continue;
            const auto found = groups.find(key_of(stage, pairing.skeleton, n));
            if (found != groups.end()) found->second.nodes.push_back(n);
        }
        for (auto& [key, group] : groups) {
            if (group.nodes.empty()) continue;
            // `hair.001` may be `hair`, but is not `hair.002`.
            if (stage == Stage::stem && !pairing.part.names[group.joints[0]].copy.empty() &&
                !pairing.skeleton.names[group.nodes[0]].copy.empty()) {
                continue;
            }
            group.by = stage == Stage::name    ? MatchedBy::name
                       : stage == Stage::alias ? MatchedBy::alias
                                               : MatchedBy::spelling;
            if (group.joints.size() == 1 && group.nodes.size() == 1) {
                pairing.pair(group.joints[0], group.nodes[0], group.by);
                continue;
            }
            for (const std::uint32_t j : group.joints) waiting[j] = true;
            for (const std::uint32_t n : group.nodes) held[n] = true;
            repeated.push_back(std::move(group));
        }
    }
    return repeated;
}

/// The free nodes of `group` that hang from the same matched joint as `joint`; its own children
/// if there are any.
std::vector<Candidate> under_same_parent(const Pairing& pairing, const JointFit& fit,
                                         const Group& group, std::uint32_t joint) {
    const RestRig& skeleton = pairing.skeleton.rig;
    const RestRig& part = pairing.part.rig;
    const std::uint32_t anchor = pairing.anchor_of(joint);
    const std::uint32_t target = anchor == none ? none : pairing.match.targets[anchor];
    std::vector<Candidate> near;
    std::vector<Candidate> far;
    for (const std::uint32_t n : group.nodes) {
        std::uint32_t above = skeleton.parent(n);
        const bool child = above == target;
        while (above != none && pairing.owners[above] == none) above = skeleton.parent(above);
        if (!pairing.is_free(n) || (anchor != none && above != target)) continue;
        (child && part.parent(joint) == anchor ? near : far)
            .push_back({n, distance_on_skeleton(pairing, fit, joint, n)});
    }
    return near.empty() ? far : near;
}

Result<void> settle_repeated(Pairing& pairing, const JointFit& fit, const Group& group,
                             std::uint32_t joint) {
    const RestRig& part = pairing.part.rig;
    std::vector<Candidate> candidates = under_same_parent(pairing, fit, group, joint);
    keep_nearest(candidates);
    if (candidates.empty()) return {};
    const std::uint32_t node = candidates[0].node;
    std::size_t twins = 0;
    for (const std::uint32_t other : group.joints) {
        if (!pairing.is_open(other) || part.parent(other) != part.parent(joint)) continue;
        const double distance = distance_on_skeleton(pairing, fit, other, node);
        if (distance < 0.9 * candidates[0].distance - 1e-5) return {};
        if (distance <= 1.05 * candidates[0].distance + 1e-5) ++twins;
    }
    // Twins on one spot, as many on both rigs, can only be told apart by their order.
    if (candidates.size() == 1 || (twins == candidates.size() && candidates[0].distance < 1e-5)) {
        pairing.pair(joint, node, group.by);
    } else if (pairing.matters[joint]) {
        return pairing.tie(joint, candidates);
    }
    return {};
}

/// A mesh node follows its namesake only if that moves and has the same parent: files often name
/// a mesh after the joint that carries it.
void match_prop(Pairing& pairing, std::uint32_t prop) {
    const RestRig& skeleton = pairing.skeleton.rig;
    const std::uint32_t anchor = pairing.anchor_of(prop);
    const std::uint32_t target = anchor == none ? none : pairing.match.targets[anchor];
    for (std::uint32_t n = 0; n < skeleton.size(); ++n) {
        if (!pairing.is_free(n) || !skeleton.live(n)) continue;
        if (skeleton.name(n) != pairing.part.rig.name(prop)) continue;
        std::uint32_t above = skeleton.parent(n);
        while (above != none && above != target && !skeleton.live(above))
            above = skeleton.parent(above);
        if (above == target || (anchor == none && !skeleton.joint[n])) {
            pairing.pair(prop, n, MatchedBy::name);
            return;
        }
    }
}

Result<void> match_by_parents(Pairing& pairing, std::span<const Group> repeated) {
    const RestRig& part = pairing.part.rig;
    std::vector<const Group*> groups(part.size());
    for (const Group& group : repeated) {
        for (const std::uint32_t j : group.joints) groups[j] = &group;
    }
    JointFit fit;
    if (!repeated.empty()) fit = fit_joints(pairing.skeleton.rig, part, pairing.match.targets);
    for (std::uint32_t j = 0; j < part.size(); ++j) {
        if (!pairing.is_open(j)) continue;
        if (groups[j] != nullptr) POPULACE_TRY(settle_repeated(pairing, fit, *groups[j], j));
        if (part.prop(j)) match_prop(pairing, j);
    }
    return {};
}

}  // namespace

std::uint32_t JointMatch::joint_as(Limb limb, Side side) const {
    for (std::uint32_t j = 0; j < roles.size(); ++j) {
        if (targets[j] != none && roles[j].limb == limb && roles[j].side == side) return j;
    }
    return none;
}

Result<JointMatch> match_joints(const RestRig& skeleton, const RestRig& part,
                                std::span<const std::size_t> loads,
                                std::span<const std::string> map) {
    Pairing pairing(skeleton, part, loads);
    POPULACE_TRY(match_by_map(map, pairing));
    const std::vector<Group> repeated = match_by_keys(pairing);
    POPULACE_TRY(match_by_parents(pairing, repeated));
    POPULACE_TRY(match_by_position(pairing));
    // Position may have settled the parents that repeated names were waiting for.
    POPULACE_TRY(match_by_parents(pairing, repeated));
    if (!loads.empty()) release_lone_handle(pairing);
    return std::move(pairing.match);
}

void report_matches(const RestRig& skeleton, const RestRig& part, const JointMatch& match,
                    Warnings& warnings) {
    constexpr std::array ways{std::pair{MatchedBy::map, "the map"},
                              std::pair{MatchedBy::spelling, "normalised name"},
                              std::pair{MatchedBy::alias, "humanoid alias"},
                              std::pair{MatchedBy::position, "parent and position"}};
    for (const auto& [by, way] : ways) {
        std::vector<std::string> pairs;
        for (std::uint32_t j = 0; j < part.size(); ++j) {
            if (match.by[j] != by) continue;
            const std::uint32_t node = match.targets[j] != none ? match.targets[j] : match.hosts[j];
            pairs.push_back(fmt::format("{}={}", part.name(j), skeleton.name(node)));
        }
        if (pairs.empty()) continue;
        warnings.push_back(fmt::format("{}: matched to {} by {}: {}", part.model->name,
                                       skeleton.model->name, way, fmt::join(pairs, ", ")));
    }
}

}  // namespace populace
