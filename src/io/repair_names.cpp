#include <cstddef>
#include <string>
#include <unordered_set>

#include <fmt/format.h>

#include "core/names.h"
#include "io/repair.h"
#include "io/unicode.h"

namespace populace::io {
namespace {

template <class Item>
void name_all(std::vector<Item>& items, const char* kind) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        std::string& name = items[i].name;
        name = name.empty() ? fmt::format("{}_{}", kind, i) : composed(name);
    }
}

void separate_clip_names(std::vector<Clip>& clips, Findings& findings) {
    std::vector<std::string> taken = names_of(clips);
    std::unordered_set<std::string> seen;
    for (Clip& clip : clips) {
        if (seen.insert(clip.name).second) continue;
        clip.name = unique_name(clip.name, taken);
        taken.push_back(clip.name);
        findings.add("clips that shared a name were renamed", clip.name);
    }
}

}  // namespace

void repair_names(Model& model, Findings& findings) {
    for (const Mesh& mesh : model.meshes) {
        std::string& name = model.nodes.at(mesh.node).name;
        if (name.empty()) name = mesh.name;
    }
    name_all(model.nodes, "node");
    for (Mesh& mesh : model.meshes) {
        mesh.name = mesh.name.empty() ? model.nodes[mesh.node].name : composed(mesh.name);
        name_all(mesh.morphs, "morph");
    }
    name_all(model.materials, "material");
    name_all(model.images, "image");
    name_all(model.clips, "animation");
    separate_clip_names(model.clips, findings);
}

}  // namespace populace::io
