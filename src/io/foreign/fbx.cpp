#include <algorithm>
#include <span>
#include <unordered_map>

#include <glm/gtc/type_ptr.hpp>

#include "io/foreign/damaged.h"
#include "io/foreign/fbx_checks.h"
#include "io/foreign/fbx_takes.h"
#include "io/foreign/formats.h"
#include "io/foreign/materials.h"
#include "io/foreign/meshes.h"

namespace populace::io {
namespace {

using fbx::Object;

std::vector<const Object*> clusters_of(const Object& model) {
    std::vector<const Object*> clusters;
    for (const Object* geometry : model.parts("Geometry", "Mesh")) {
        for (const Object* skin : geometry->parts("Deformer", "Skin")) {
            const auto more = skin->parts("Deformer", "Cluster");
            clusters.insert(clusters.end(), more.begin(), more.end());
        }
    }
    return clusters;
}

/// assimp names a shape after its channel or its geometry, and does not promise their order.
std::vector<Placement::Shape> match_shapes(const SceneMesh& mesh,
                                           std::span<const fbx::Target> targets) {
    std::vector<Placement::Shape> shapes;
    std::vector<bool> used(mesh.shapes.size());
    for (const fbx::Target& target : targets) {
        const std::string both = fmt::format("{}.{}", target.channel->name, target.shape->name);
        std::uint32_t source = none;
        for (std::uint32_t i = 0; i < used.size() && source == none; ++i) {
            const std::string_view name = mesh.shapes[i].name;
            const bool named =
                name == target.channel->name || name == target.shape->name || name == both;
            if (named && !used[i]) source = i;
        }
        if (source == none && used.size() == targets.size()) {
            source = static_cast<std::uint32_t>(shapes.size());
        }
        if (source != none) used[source] = true;
        shapes.push_back({target.name, source});
    }
    return shapes;
}

/// Walks assimp's hierarchy beside the file's, putting each mesh on its node.
class MeshPlacer {
public:
    MeshPlacer(const Scene& scene, const fbx::Rig& rig, Model& model)
        : scene_(scene), rig_(rig), model_(model), children_(scene.nodes.size()) {
        for (std::uint32_t i = 1; i < scene.nodes.size(); ++i)
            children_[scene.nodes[i].parent].push_back(i);
        for (std::uint32_t i = 0; i < rig.nodes.size(); ++i) indices_[rig.nodes[i].object] = i;
    }

    /// `twin` is `none` for what assimp skips, such as IK effectors.
    Result<void> place_children(const Object& parent, std::uint32_t twin) {
        const auto models = parent.parts("Model");
        std::span<const std::uint32_t> twins;
        if (twin != none) twins = children_[twin];
        const bool all_there = models.size() == twins.size();
        std::size_t next = 0;
        for (const Object* model : models) {
            const bool there =
                all_there || (next < twins.size() && model->name == scene_.nodes[twins[next]].name);
            const std::uint32_t child = there ? twins[next++] : none;
            POPULACE_TRY(place_meshes(*model, there ? scene_.shown[child] : Meshes()));
            POPULACE_TRY(place_children(*model, child));
        }
        return {};
    }

private:
    using Meshes = std::span<const std::uint32_t>;

    Result<void> place_meshes(const Object& model, Meshes meshes) {
        // assimp passes over what it cannot parse, without failing.
        for (const Object* geometry : model.parts("Geometry", "Mesh")) {
            if (meshes.empty() && geometry->record->child("PolygonVertexIndex").value().count > 0) {
                return damaged(fmt::format("the mesh of '{}' cannot be read", model.name));
            }
        }
        const std::uint32_t node = indices_.at(&model);
        const auto clusters = clusters_of(model);
        for (const std::uint32_t index : meshes) {
            const SceneMesh& mesh = scene_.meshes[index];
            const auto& targets = rig_.nodes[node].targets;
            if ((!clusters.empty() && mesh.bones.empty()) || mesh.shapes.size() < targets.size()) {
                return damaged(
                    fmt::format("the skin or blend shapes of '{}' cannot be read", model.name));
            }
            Placement placement{node, rig_.geometry_to_node(node), {}, match_shapes(mesh, targets)};
            auto unclaimed = clusters;
            for (const SceneBone& bone : mesh.bones) {
                POPULACE_TRY(add_joint(bone.name, unclaimed, placement));
            }
            POPULACE_TRY(add_mesh(mesh, std::move(placement), model_));
        }
        return {};
    }

    /// Looks among the mesh's own clusters, since other nodes may have the joint's name.
    Result<void> add_joint(std::string_view name, std::vector<const Object*>& clusters,
                           Placement& placement) {
        for (auto cluster = clusters.begin(); cluster != clusters.end(); ++cluster) {
            const auto links = (*cluster)->parts("Model");
            if (links.empty() || links[0]->name != name) continue;
            const auto joint = indices_.find(links[0]);
            const auto bind = fbx::numbers((*cluster)->record->child("Transform").value());
            if (joint == indices_.end() || bind.size() != 16) break;
            placement.skin.joints.push_back(joint->second);
            placement.skin.inverse_binds.emplace_back(rig_.to_node(joint->second) *
                                                      glm::make_mat4(bind.data()) *
                                                      glm::inverse(rig_.to_node(placement.node)));
            clusters.erase(cluster);
            return {};
        }
        return fail(fmt::format("joint '{}' of '{}' is not in the scene, or has no bind pose", name,
                                model_.nodes[placement.node].name),
                    "export the skeleton together with the mesh");
    }

    const Scene& scene_;
    const fbx::Rig& rig_;
    Model& model_;
    std::vector<std::vector<std::uint32_t>> children_;  ///< Of each of the scene's nodes.
    std::unordered_map<const Object*, std::uint32_t> indices_;
};

void warn_of_omissions(const fbx::Document& document, Warnings& warnings) {
    bool surfaces = false;
    bool dual = false;
    for (const Object& object : document.objects()) {
        surfaces = surfaces || (object.kind == "Geometry" && object.subkind.starts_with("Nurbs"));
        if (object.subkind != "Skin") continue;
        const std::string_view type = object.record->child("SkinningType").value().text;
        dual = dual || type == "DualQuaternion" || type == "Blend";
    }
    if (surfaces) warnings.emplace_back("its NURBS are left out; convert them to polygons");
    if (dual) warnings.emplace_back("its dual-quaternion skinning is read as linear");
}

}  // namespace

Result<Model> read_fbx(std::string_view file, const std::filesystem::path& path,
                       Warnings& warnings) {
    const auto records = fbx::parse_records(file);
    POPULACE_TRY(records);
    POPULACE_TRY(fbx::check_version(*records));
    const fbx::Document document(*records);
    const auto rig = fbx::read_rig(document);
    POPULACE_TRY(rig);
    POPULACE_TRY(fbx::check_size(*rig));
    POPULACE_TRY(fbx::check_arrays(*records));
    POPULACE_TRY(fbx::check_joints(document));
    POPULACE_TRY(fbx::check_deformers(document));
    auto clips = fbx::read_takes(document, *rig, warnings);
    POPULACE_TRY(clips);
    warn_of_omissions(document, warnings);

    Model model;
    model.nodes = rig->rest_nodes();
    model.clips = std::move(*clips);
    const auto is_geometry = [](const Object& object) { return object.kind == "Geometry"; };
    if (std::ranges::none_of(document.objects(), is_geometry)) return model;

    const std::string still = fbx::without_takes(file, *records);
    const auto scene = import_scene(still, still.size() + fbx::hidden_bulk(*records, *rig),
                                    Format::fbx, path, warnings);
    POPULACE_TRY(scene);
    POPULACE_TRY(MeshPlacer(*scene, *rig, model).place_children(document.root(), 0));
    add_materials(*scene, model, warnings);
    return model;
}

}  // namespace populace::io
