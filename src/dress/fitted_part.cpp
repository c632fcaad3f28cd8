#include "dress/fitted_part.h"

#include <algorithm>

#include "core/fail.h"
#include "core/fingerprint.h"
#include "geometry/join.h"
#include "geometry/joint_map.h"
#include "geometry/mesh_edit.h"
#include "geometry/rebind.h"

namespace populace {
namespace dress {
namespace {

/// The morph of the part for that one of a mesh, which is added unless another mesh has its twin.
std::uint32_t add_morph(const Model& rebound, const Mesh& mesh, std::size_t index,
                        std::size_t first_vertex, PartData& part) {
    MorphDriver driver = driver_of(rebound, mesh, index);
    std::uint32_t place = 0;
    while (place < part.drivers.size() && part.drivers[place].print != driver.print) ++place;
    const std::size_t vertices = part.mesh.positions.size();
    if (place == part.drivers.size()) {
        part.mesh.morphs.push_back({driver.name, std::vector(vertices, glm::vec3(0.0F))});
        part.drivers.push_back(std::move(driver));
    }
    const Morph& from = mesh.morphs[index];
    Morph& to = part.mesh.morphs[place];
    if (!from.normals.empty()) to.normals.resize(vertices, glm::vec3(0.0F));
    for (std::size_t v = 0; v < from.positions.size(); ++v)
        to.positions[first_vertex + v] += from.positions[v];
    for (std::size_t v = 0; v < from.normals.size(); ++v)
        to.normals[first_vertex + v] += from.normals[v];
    return place;
}

void add_meshes(const Model& rebound, std::uint32_t first_group, PartData& part) {
    std::vector<const Mesh*> meshes;
    meshes.reserve(rebound.meshes.size());
    for (const Mesh& mesh : rebound.meshes) meshes.push_back(&mesh);
    part.mesh = join_meshes(meshes);
    part.mesh.name = part.name;
    part.mesh.skin = 0;
    std::size_t first_vertex = 0;
    std::uint32_t first_index = 0;
    for (const Mesh& mesh : rebound.meshes) {
        const auto count = static_cast<std::uint32_t>(mesh.indices.size());
        part.submeshes.push_back(
            {&part.looks->materials[mesh.material], part.looks->images, first_index, count});
        part.sources.push_back({mesh.node - first_group, mesh.material});
        std::vector<std::uint32_t>& morphs = part.groups[mesh.node - first_group].morphs;
        for (std::size_t m = 0; m < mesh.morphs.size(); ++m) {
            const std::uint32_t morph = add_morph(rebound, mesh, m, first_vertex, part);
            if (std::count(morphs.begin(), morphs.end(), morph) == 0) morphs.push_back(morph);
        }
        first_vertex += mesh.positions.size();
        first_index += count;
    }
}

std::uint64_t vertex_print_of(const PartData& part) {
    const Mesh& mesh = part.mesh;
    Fingerprint print;
    print.add(part.mesh_print).add_all(mesh.normals).add_all(mesh.tangents).add_all(mesh.colors);
    print.add_all(mesh.joints).add_all(mesh.weights).add(mesh.uvs.size());
    for (const std::vector<glm::vec2>& set : mesh.uvs) print.add_all(set);
    for (const Morph& morph : mesh.morphs) print.add_all(morph.positions).add_all(morph.normals);
    for (const MorphDriver& driver : part.drivers) print.add(driver.print);
    print.add(part.skeleton_print).add_all(part.skin.joints).add_all(part.skin.inverse_binds);
    return print.value();
}

}  // namespace

FittedPart PartAccess::make(std::shared_ptr<const PartData> data, std::uint32_t variant,
                            const glm::vec3& tint) {
    FittedPart part;
    if (data == nullptr) return part;
    part.data_ = std::move(data);
    part.variant_ = variant;
    part.tint_ = tint;
    return part;
}

void finish_part(PartData& part) {
    Mesh& mesh = part.mesh;
    set_influences((mesh.influences + 3) / 4 * 4, mesh);
    if (mesh.tangents.empty()) {
        generate_tangents(mesh);
        part.spare_tangents = std::exchange(mesh.tangents, {});
    }
    part.index_print = Fingerprint().add_all(mesh.indices).value();
    part.mesh_print = Fingerprint().add(part.index_print).add_all(mesh.positions).value();
    part.vertex_print = vertex_print_of(part);
}

std::uint64_t print_of(const Model& skeleton) {
    Fingerprint print;
    for (const Node& node : skeleton.nodes)
        print.add_all(node.name).add(node.parent).add(node.rest);
    for (const Clip& clip : skeleton.clips) print.add_all(clip.name).add(clip.duration);
    return print.value();
}

std::shared_ptr<PartData> make_part(const Model& skeleton, const Model& rebound,
                                    std::shared_ptr<const Looks> looks) {
    auto part = std::make_shared<PartData>();
    part->name = rebound.name;
    part->skeleton_print = print_of(skeleton);
    part->looks = std::move(looks);
    part->skin = rebound.skins[0];
    std::uint32_t first_group = none;
    for (const Mesh& mesh : rebound.meshes) first_group = std::min(first_group, mesh.node);
    for (std::size_t n = skeleton.nodes.size(); n < rebound.nodes.size(); ++n) {
        if (n < first_group) part->grafts.push_back(rebound.nodes[n]);
        if (n >= first_group) part->groups.push_back({rebound.nodes[n].name});
    }
    for (const Clip& clip : rebound.clips) {
        std::vector<Track>& tracks = part->graft_tracks.emplace_back();
        std::copy_if(clip.tracks.begin(), clip.tracks.end(), std::back_inserter(tracks),
                     [](const Track& track) { return track.property != Property::weights; });
    }
    add_meshes(rebound, first_group, *part);
    finish_part(*part);
    return part;
}

Result<Model> rebind_part(const Model& skeleton, const Model& part,
                          std::span<const std::string> map, Warnings& warnings) {
    if (part.meshes.empty()) {
        return in_file<Model>(part.name,
                              fail("it has no triangles to wear",
                                   "if it holds only animation, give it with --animations"));
    }
    return in_file(part.name, rebind(skeleton, part, map, warnings));
}

}  // namespace dress

std::string_view FittedPart::name() const {
    return empty() ? std::string_view() : data_->name;
}

Result<FittedPart> fit_part(const Model& skeleton, const Model& part, Warnings& warnings,
                            std::span<const std::string> map) {
    const Model* mapped = &part;
    POPULACE_TRY(check_map(map, {&mapped, 1}));
    Result<Model> rebound = dress::rebind_part(skeleton, part, map, warnings);
    POPULACE_TRY(rebound);
    auto looks =
        std::make_shared<dress::Looks>(std::move(rebound->materials), std::move(rebound->images));
    return dress::PartAccess::make(dress::make_part(skeleton, *rebound, std::move(looks)));
}

}  // namespace populace
