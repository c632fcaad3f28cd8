#include "geometry/joint_map.h"

#include <algorithm>
#include <set>

#include "core/fail.h"
#include "core/names.h"
#include "geometry/joint_pairing.h"

namespace populace {
namespace {

using Nodes = std::vector<std::uint32_t>;

/// The nodes that one side of a map entry means: by their name, by `NAME#N`, or else by spelling.
Nodes nodes_named(const NamedRig& side, std::string_view name, bool any_spelling) {
    Nodes found;
    for (std::uint32_t n = 0; n < side.rig.size(); ++n) {
        if (side.rig.name(n) == name) found.push_back(n);
    }
    if (!found.empty()) return found;
    const JointName wanted = parse_joint_name(name);
    const std::string_view repeated = name.substr(0, name.rfind('#'));
    for (std::uint32_t n = 0; n < side.rig.size(); ++n) {
        if (side.rig.name(n) == repeated && side.label(n) == name) return {n};
        const JointName& own = side.names[n];
        if (own.stem == wanted.stem && own.side == wanted.side && own.copy == wanted.copy) {
            found.push_back(n);
        }
    }
    return any_spelling && found.size() == 1 ? found : Nodes{};
}

/// Of a joint and a mesh node with one name, a map entry means the joint.
void prefer_joints(const RestRig& rig, Nodes& nodes) {
    const auto prop = [&](std::uint32_t n) { return rig.prop(n); };
    if (!std::all_of(nodes.begin(), nodes.end(), prop)) std::erase_if(nodes, prop);
}

Result<void> apply_entry(std::string_view entry, Pairing& pairing) {
    const RestRig& part = pairing.part.rig;
    const RestRig& skeleton = pairing.skeleton.rig;
    entry = unscoped(entry, *part.model);
    const std::size_t equals = entry.find('=');
    if (equals == 0 || equals == std::string_view::npos || equals + 1 == entry.size()) {
        return fail(fmt::format("the map entry '{}' does not name two joints", entry),
                    "write it as PART_JOINT=SKELETON_JOINT, such as Spine3=spine_02");
    }
    Nodes joints = nodes_named(pairing.part, entry.substr(0, equals), false);
    if (joints.empty()) return {};
    const std::string_view wanted = entry.substr(equals + 1);
    Nodes nodes = nodes_named(pairing.skeleton, wanted, true);
    if (nodes.empty()) {
        return tl::unexpected(
            no_such_name(skeleton.model->name, "joint", wanted, names_of(skeleton.model->nodes)));
    }
    prefer_joints(part, joints);
    prefer_joints(skeleton, nodes);
    if (nodes.size() > 1) {
        std::vector<Candidate> candidates;
        for (const std::uint32_t n : nodes) {
            candidates.push_back(
                {n, glm::distance(part.position(joints[0]), skeleton.position(n))});
        }
        return pairing.tie(joints[0], candidates);
    }
    for (const std::uint32_t joint : joints) {
        pairing.match.hosts[joint] = nodes[0];
        pairing.match.by[joint] = MatchedBy::map;
    }
    return {};
}

/// A mapped joint takes its node over, unless another joint has that node's own name. Then, like a
/// prop, it only rides on it.
void claim_hosts(Pairing& pairing) {
    const RestRig& part = pairing.part.rig;
    for (std::uint32_t j = 0; j < part.size(); ++j) {
        const std::uint32_t host = pairing.match.hosts[j];
        if (host == none || part.prop(j) || pairing.owners[host] != none) continue;
        const Nodes rivals = nodes_named(pairing.part, pairing.skeleton.rig.name(host), true);
        const bool only_one =
            nodes_named(pairing.skeleton, pairing.skeleton.rig.name(host), false).size() == 1;
        const auto open = [&](std::uint32_t n) { return pairing.is_open(n) && !part.prop(n); };
        if (only_one && std::any_of(rivals.begin(), rivals.end(), open)) continue;
        pairing.match.hosts[j] = none;
        pairing.pair(j, host, MatchedBy::map);
    }
}

}  // namespace

std::string_view unscoped(std::string_view entry, const Model& model) {
    // A joint's own name may start with its file's, as a namespace.
    const bool whole_name = index_of(model.nodes, entry.substr(0, entry.find('='))) != none;
    return !whole_name && entry.starts_with(model.name + ':') ? entry.substr(model.name.size() + 1)
                                                              : entry;
}

bool is_about(std::string_view entry, const Model& model) {
    entry = unscoped(entry, model);
    const std::string_view joint = entry.substr(0, entry.find('='));
    return index_of(model.nodes, joint) != none ||
           index_of(model.nodes, joint.substr(0, joint.rfind('#'))) != none;
}

Result<void> check_map(std::span<const std::string> map, std::span<const Model* const> models) {
    for (const std::string& entry : map) {
        const auto about = [&](const Model* model) { return is_about(entry, *model); };
        // Matching reports an entry that is not of the right form.
        if (entry.find('=') == std::string::npos ||
            std::any_of(models.begin(), models.end(), about))
            continue;
        std::set<std::string> names;
        for (const Model* model : models) {
            for (const Node& node : model->nodes) names.insert(node.name);
        }
        return tl::unexpected<Error>(no_such_name(
            models.size() == 1 ? models[0]->name : "--map " + entry, "joint",
            entry.substr(0, entry.find('=')), std::vector(names.begin(), names.end())));
    }
    return {};
}

Result<void> match_by_map(std::span<const std::string> map, Pairing& pairing) {
    for (const std::string& entry : map) POPULACE_TRY(apply_entry(entry, pairing));
    claim_hosts(pairing);
    return {};
}

}  // namespace populace
