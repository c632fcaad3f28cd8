#include <map>

#include "core/fail.h"
#include "core/model_size.h"
#include "io/foreign/collada_outline.h"
#include "io/foreign/formats.h"
#include "io/foreign/materials.h"
#include "io/foreign/meshes.h"

namespace populace::io {
namespace {

/// The index of each node, by its id.
using NodeIds = std::map<std::string_view, std::uint32_t>;

Result<void> check_instances(const Scene& scene) {
    double vertices = 0.0;
    double corners = 0.0;
    for (const std::vector<std::uint32_t>& meshes : scene.shown) {
        for (const std::uint32_t mesh : meshes) {
            vertices += scene.meshes[mesh].positions.size();
            corners += scene.meshes[mesh].indices.size();
        }
    }
    return check_model_size(vertices, corners / 3);
}

Result<void> place_mesh(const SceneMesh& mesh, std::uint32_t node, const NodeIds& ids,
                        Model& model) {
    Placement placement{node};
    for (const SceneBone& bone : mesh.bones) {
        const auto joint = ids.find(bone.name);
        if (joint == ids.end()) {
            return fail(fmt::format("joint '{}' of '{}' is not in the scene", bone.name,
                                    model.nodes[node].name),
                        "export the skeleton together with the mesh");
        }
        placement.skin.joints.push_back(joint->second);
        placement.skin.inverse_binds.push_back(bone.inverse_bind);
    }
    for (std::uint32_t i = 0; i < mesh.shapes.size(); ++i) {
        placement.shapes.push_back({mesh.shapes[i].name, i});
    }
    return add_mesh(mesh, std::move(placement), model);
}

}  // namespace

Result<Model> read_collada(std::string_view file, const std::filesystem::path& path,
                           Warnings& warnings) {
    const auto outline = outline_collada(file);
    POPULACE_TRY(outline);
    const std::string text = tidy_collada(file);
    constexpr std::size_t node_bytes = 20;
    const std::size_t bulk = text.size() + outline->instanced_nodes * node_bytes;
    auto scene = import_scene(text, bulk, Format::collada, path, warnings);
    POPULACE_TRY(scene);
    POPULACE_TRY(check_instances(*scene));

    // assimp puts the file's unit and up axis in the root's transform.
    Model model{.nodes = scene->nodes, .clips = std::move(scene->clips)};
    NodeIds ids;
    for (std::uint32_t node = 0; node < model.nodes.size(); ++node) {
        const std::string& id = scene->nodes[node].name;
        ids.emplace(id, node);
        const auto named = outline->names.find(id);
        if (named != outline->names.end()) model.nodes[node].name = named->second;
    }
    for (std::uint32_t node = 0; node < model.nodes.size(); ++node) {
        for (const std::uint32_t mesh : scene->shown[node]) {
            POPULACE_TRY(place_mesh(scene->meshes[mesh], node, ids, model));
        }
    }
    add_materials(*scene, model, warnings);
    return model;
}

}  // namespace populace::io
