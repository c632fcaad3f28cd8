#include "project/pieces.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "geometry/rest_rig.h"
#include "project/casting.h"

namespace populace::project {
namespace {

/// The place in `kept` of `all[index]`, which is copied there on its first use.
template <class Item>
std::uint32_t keep(std::uint32_t index, const std::vector<Item>& all, std::vector<Item>& kept,
                   std::map<std::uint32_t, std::uint32_t>& places) {
    const auto [place, fresh] = places.try_emplace(index, static_cast<std::uint32_t>(kept.size()));
    if (fresh) kept.push_back(all[index]);
    return place->second;
}

/// A joint of the rig for scenery that hangs on none, or else `none`. Binding takes a rigid mesh
/// for scenery only if its file shows that it was made for the skeleton.
std::uint32_t token_joint(const Model& model, std::uint32_t node) {
    const RestRig rig(model);
    for (; node != none; node = rig.parent(node)) {
        if (rig.live(node)) return none;
    }
    for (std::uint32_t n = 0; n < rig.size(); ++n) {
        if (rig.live(n)) return n;
    }
    return none;
}

/// Copies `node`, the joints of `piece`'s skins and all their ancestors, and renumbers the joints.
/// Returns the new index of `node`.
std::uint32_t keep_nodes(const Model& model, std::uint32_t node, Model& piece) {
    std::vector<std::uint32_t> places(model.nodes.size(), none);
    const auto mark = [&](std::uint32_t n) {
        for (; n != none && places[n] == none; n = model.nodes[n].parent) places[n] = 0;
    };
    mark(node);
    if (piece.skins.empty()) mark(token_joint(model, node));
    for (const Skin& skin : piece.skins)
        std::for_each(skin.joints.begin(), skin.joints.end(), mark);
    for (std::uint32_t n = 0; n < places.size(); ++n) {
        if (places[n] == none) continue;
        places[n] = static_cast<std::uint32_t>(piece.nodes.size());
        Node& kept = piece.nodes.emplace_back(model.nodes[n]);
        if (kept.parent != none) kept.parent = places[kept.parent];
        if (n != node) kept.weights.clear();
    }
    for (Skin& skin : piece.skins) {
        for (std::uint32_t& joint : skin.joints) joint = places[joint];
    }
    return places[node];
}

/// What the skinned meshes make of each node.
struct Flesh {
    std::vector<bool> skinned;  ///< It has skinned meshes.
    std::vector<bool> joint;    ///< A skin lists it.
    std::vector<bool> covered;  ///< It, or an ancestor, moves skinned vertices.
};

Flesh flesh_of(const Model& model) {
    const std::vector<bool> no(model.nodes.size());
    Flesh flesh{no, no, no};
    for (const Skin& skin : model.skins) {
        for (const std::uint32_t joint : skin.joints) flesh.joint[joint] = true;
    }
    for (const Mesh& mesh : model.meshes) {
        if (mesh.skin == none) continue;
        flesh.skinned[mesh.node] = true;
        const std::vector<std::uint32_t>& joints = model.skins[mesh.skin].joints;
        for (std::size_t i = 0; i < mesh.joints.size(); ++i) {
            if (mesh.weights[i] > 0) flesh.covered[joints[mesh.joints[i]]] = true;
        }
    }
    for (std::size_t n = 0; n < model.nodes.size(); ++n) {
        const std::uint32_t parent = model.nodes[n].parent;
        if (parent != none && flesh.covered[parent]) flesh.covered[n] = true;
    }
    return flesh;
}

/// A prop is a rigid part that hangs on the skinned body. So the limbs of a robot are not props,
/// and every random outfit has them.
void make_props_optional(const Model& model, std::span<const std::uint32_t> parts,
                         Wardrobe& wardrobe) {
    const Flesh flesh = flesh_of(model);
    std::vector<Part> held(parts.size());
    for (std::size_t p = 0; p < parts.size(); ++p) {
        if (flesh.skinned[parts[p]]) continue;
        std::uint32_t holder = parts[p];
        while (!flesh.joint[holder] && model.nodes[holder].parent != none) {
            holder = model.nodes[holder].parent;
        }
        held[p].holder = model.nodes[holder].name;
        wardrobe.slots[p].optional = flesh.covered[parts[p]];
    }
    for (const std::vector<std::uint32_t>& hand : props_by_hand(held)) {
        for (const std::uint32_t prop : hand) {
            wardrobe.slots[prop].optional = true;
            (prop == hand[0] ? wardrobe.slots[prop].empty_weight : wardrobe.garments[prop].weight) =
                0;
        }
    }
}

}  // namespace

std::vector<std::uint32_t> part_nodes(const Model& model) {
    std::vector<bool> seen(model.nodes.size());
    std::vector<std::uint32_t> nodes;
    for (const Mesh& mesh : model.meshes) {
        if (!seen[mesh.node]) nodes.push_back(mesh.node);
        seen[mesh.node] = true;
    }
    return nodes;
}

Model piece_of(const Model& model, std::uint32_t node) {
    Model piece{model.name};
    std::map<std::uint32_t, std::uint32_t> skins;
    std::map<std::uint32_t, std::uint32_t> materials;
    for (const Mesh& source : model.meshes) {
        if (source.node != node) continue;
        Mesh& mesh = piece.meshes.emplace_back(source);
        mesh.material = keep(mesh.material, model.materials, piece.materials, materials);
        if (mesh.skin != none) mesh.skin = keep(mesh.skin, model.skins, piece.skins, skins);
    }
    const std::uint32_t own = keep_nodes(model, node, piece);
    for (Mesh& mesh : piece.meshes) mesh.node = own;
    for (const Clip& clip : model.clips) {
        for (const Track& track : clip.tracks) {
            if (track.node != node || track.property != Property::weights) continue;
            piece.clips.push_back({clip.name, clip.duration, {track}});
            piece.clips.back().tracks[0].node = own;
            break;
        }
    }
    return piece;
}

Wardrobe wardrobe_of(const Model& model, std::span<const std::uint32_t> parts) {
    Wardrobe wardrobe{.bodies = {{model.name}}};
    const std::string prefix = model.name + '_';
    std::map<std::string, int> uses;
    for (const std::uint32_t node : parts) {
        const std::string& name = model.nodes[node].name;
        const bool prefixed = name.size() > prefix.size() && name.starts_with(prefix);
        const std::string plain = name.substr(prefixed ? prefix.size() : 0);
        std::string slot = plain;
        while (!uses.try_emplace(slot, 1).second) slot = fmt::format("{}_{}", plain, ++uses[plain]);
        wardrobe.garments.push_back({name, static_cast<std::uint32_t>(wardrobe.slots.size())});
        wardrobe.slots.push_back({slot});
    }
    make_props_optional(model, parts, wardrobe);
    return wardrobe;
}

}  // namespace populace::project
