#include <algorithm>
#include <map>
#include <set>

#include "core/fail.h"
#include "core/maps.h"
#include "core/names.h"
#include "core/track.h"
#include "populace/file_options.h"
#include "populace/internal/inspect.h"
#include "project/casting.h"

namespace populace {
namespace {

/// Collects the items that have each kind of trouble.
class Troubles {
public:
    void add(const char* advice, const std::string& item) {
        if (items_[advice].empty()) order_.push_back(advice);
        items_[advice].insert(item);
    }

    void write(std::vector<std::string>& lines) const {
        for (const char* advice : order_) {
            const std::vector<std::string> names(items_.at(advice).begin(),
                                                 items_.at(advice).end());
            lines.push_back(fmt::format("{}: {}", advice, quoted_list(names)));
        }
    }

private:
    std::vector<const char*> order_;
    std::map<const char*, std::set<std::string>> items_;
};

bool tiles_widely(const Mesh& mesh, const Texture& texture) {
    if (texture.uv_set >= mesh.uvs.size()) return false;
    const glm::mat3 matrix = texture.uv_matrix();
    Box box;
    for (const glm::vec2& uv : mesh.uvs[texture.uv_set]) box.add(matrix * glm::vec3(uv, 1.0F));
    return (texture.wrap_u != Wrap::clamp && box.size().x > 4.01F) ||
           (texture.wrap_v != Wrap::clamp && box.size().y > 4.01F);
}

void check_meshes(const Model& model, Troubles& troubles) {
    for (const Mesh& mesh : model.meshes) {
        const Material& material = model.materials[mesh.material];
        const std::string& part = model.nodes[mesh.node].name;
        if (mesh.influences > 8) {
            troubles.add("more than 8 influences a vertex may need the vertex encoding", part);
        }
        if (material.alpha_mode == AlphaMode::blend) {
            troubles.add("blended materials take a second draw call, and are not sorted",
                         material.name);
        }
        if (model.images.empty() && !mesh.uvs.empty() && mesh.colors.empty() &&
            model.materials.size() == 1) {
            troubles.add("UVs but no texture; supply one with --texture", part);
        }
        for (const MapSlot& slot : map_slots) {
            const std::optional<Texture>& map = material.*slot.map;
            if (map && tiles_widely(mesh, *map)) {
                troubles.add("textures that repeat more than 4 times stay out of the atlas",
                             material.name);
            }
        }
    }
}

void check_clips(const Model& model, Troubles& troubles) {
    for (const Clip& clip : model.clips) {
        if (clip.duration == 0.0F)
            troubles.add("clips of no length bake as still poses", clip.name);
        for (const Track& track : clip.tracks) {
            const Node& node = model.nodes[track.node];
            if (track.property == Property::weights && !track_holds(track, node.weights)) {
                troubles.add("clips that move morphs need the large vertex encoding", clip.name);
            }
        }
    }
}

void check_nodes(const Model& model, Troubles& troubles) {
    std::set<std::string> seen;
    for (const Node& node : model.nodes) {
        if (!seen.insert(node.name).second) {
            troubles.add("repeated node names make sockets and --animations ambiguous", node.name);
        }
    }
    std::vector<Part> parts;
    for (const Mesh& mesh : model.meshes) {
        const Node& node = model.nodes[mesh.node];
        if (!parts.empty() && parts.back().name == node.name) continue;
        const bool held = mesh.skin == none && node.parent != none;
        parts.push_back({node.name, held ? model.nodes[node.parent].name : ""});
    }
    for (const std::vector<std::uint32_t>& hand : props_by_hand(parts)) {
        for (const std::uint32_t prop : hand) {
            troubles.add(
                "props that share a hand all show unless hidden or left out with --exclude",
                parts[prop].name);
        }
    }
}

}  // namespace

std::vector<std::string> find_troubles(const Model& model) {
    const Result<Model> rest = freeze(model, {});
    if (!rest) return {rest.error().cause};
    std::vector<std::string> lines;
    Box box;
    for (const Mesh& mesh : rest->meshes) {
        for (const glm::vec3& position : mesh.positions) box.add(position);
    }
    const float longest = std::max({box.size().x, box.size().y, box.size().z});
    if (model.meshes.empty()) {
        lines.emplace_back("it has no triangles; give its clips to a character with --animations");
    } else if (model.clips.empty()) {
        lines.emplace_back("it has no animation; to bake it, add clips with --animations");
    } else if (longest > 30.0F || longest < 0.05F) {
        lines.push_back(
            fmt::format("it is {:.3g} m long, so its unit may not be the metre", longest));
    }
    Troubles troubles;
    check_meshes(model, troubles);
    check_clips(model, troubles);
    check_nodes(model, troubles);
    troubles.write(lines);
    return lines;
}

}  // namespace populace
