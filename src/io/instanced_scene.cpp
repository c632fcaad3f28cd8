#include "io/instanced_scene.h"

#include <algorithm>

#include "core/fail.h"
#include "geometry/join.h"
#include "io/files.h"

namespace populace::io {
namespace {

constexpr const char* instancing_extension = "EXT_mesh_gpu_instancing";

bool same_still_mesh(const Mesh* a, const Mesh* b) {
    return a->material == b->material && a->positions == b->positions && a->indices == b->indices &&
           a->normals == b->normals && a->uvs == b->uvs && a->colors == b->colors;
}

}  // namespace

InstancedScene::Piece InstancedScene::add_piece(const Mesh& mesh, std::uint32_t material) {
    return {out_.add_attributes(mesh),
            out_.add_indices(out_.add_index_view(mesh.indices), 0, mesh.indices.size()), material};
}

std::uint32_t InstancedScene::add_mesh(const std::string& name, std::span<const Piece> pieces) {
    nlohmann::json primitives;
    for (const Piece& piece : pieces) {
        primitives.push_back({{"attributes", piece.attributes},
                              {"indices", piece.indices},
                              {"material", piece.material}});
    }
    return out_.append("meshes", {{"name", name}, {"primitives", std::move(primitives)}});
}

template <int Width>
std::uint32_t InstancedScene::add_values(const std::vector<glm::vec<Width, float>>& values) {
    constexpr int float_component = 5126;
    return out_.append("accessors",
                       {{"bufferView", out_.add_view(std::as_bytes(std::span(values)))},
                        {"componentType", float_component},
                        {"count", values.size()},
                        {"type", fmt::format("VEC{}", Width)}});
}

void InstancedScene::add_instances(const std::string& name, std::uint32_t mesh,
                                   const Instances& instances) {
    nlohmann::json attributes{{"TRANSLATION", add_values(instances.translations)},
                              {"ROTATION", add_values(instances.rotations)},
                              {"SCALE", add_values(instances.scales)}};
    if (!instances.tints.empty()) attributes["_COLOR_0"] = add_values(instances.tints);
    const glm::dvec3& origin = instances.origin;
    roots_.push_back(out_.append(
        "nodes",
        {{"name", fmt::format("{}_{}", name, roots_.size())},
         {"mesh", mesh},
         {"translation", {origin.x, origin.y, origin.z}},
         {"extensions", {{instancing_extension, {{"attributes", std::move(attributes)}}}}}}));
    instanced_ = true;
}

void InstancedScene::add_node(const std::string& name, std::uint32_t mesh, nlohmann::json extras) {
    roots_.push_back(
        out_.append("nodes", {{"name", name}, {"mesh", mesh}, {"extras", std::move(extras)}}));
}

void InstancedScene::add_model(const Model& model) {
    const std::vector<std::uint32_t> materials = adopt_materials(model, looks_);
    std::vector<std::vector<const Mesh*>> carried(model.nodes.size());
    for (const Mesh& mesh : model.meshes) carried[mesh.node].push_back(&mesh);
    std::vector<std::pair<std::size_t, std::uint32_t>> stored;  // A node, and its glTF mesh.
    std::vector<std::uint32_t> places;
    for (std::size_t n = 0; n < model.nodes.size(); ++n) {
        const auto& [t, r, s] = model.nodes[n].rest;
        nlohmann::json node{{"name", model.nodes[n].name},
                            {"translation", {t.x, t.y, t.z}},
                            {"rotation", {r.x, r.y, r.z, r.w}},
                            {"scale", {s.x, s.y, s.z}}};
        const auto twin = std::ranges::find_if(stored, [&](const auto& other) {
            return std::ranges::equal(carried[other.first], carried[n], same_still_mesh);
        });
        if (twin != stored.end()) {
            node["mesh"] = twin->second;
        } else if (!carried[n].empty()) {
            std::vector<Piece> pieces;
            for (const Mesh* mesh : carried[n])
                pieces.push_back(add_piece(*mesh, materials[mesh->material]));
            node["mesh"] = stored.emplace_back(n, add_mesh(model.nodes[n].name, pieces)).second;
        }
        places.push_back(out_.append("nodes", std::move(node)));
        if (const std::uint32_t parent = model.nodes[n].parent; parent == none) {
            roots_.push_back(places.back());
        } else {
            out_.json()["nodes"][places[parent]]["children"].push_back(places.back());
        }
    }
}

Result<std::vector<std::byte>> InstancedScene::encode(const std::filesystem::path& path) {
    POPULACE_TRY(in_file(path.string(), out_.add_materials(looks_.materials, looks_.images)));
    nlohmann::json scene{{"name", path.stem().string()}};
    if (!roots_.empty()) scene["nodes"] = roots_;
    if (instanced_) {
        out_.use_extension(instancing_extension);
        // Without it a reader would show one copy for each node, and say nothing.
        out_.json()["extensionsRequired"].push_back(instancing_extension);
    }
    out_.json()["scene"] = out_.append("scenes", std::move(scene));
    return in_file(path.string(), out_.encode(path));
}

Result<void> InstancedScene::write(const std::filesystem::path& path) {
    return encode(path).and_then(
        [&](const std::vector<std::byte>& bytes) { return write_file(path, bytes); });
}

}  // namespace populace::io
