#include <algorithm>

#include "core/fail.h"
#include "io/gltf/accessors.h"
#include "io/gltf/primitive.h"
#include "io/gltf/stages.h"
#include "io/gltf/vertex_count.h"

namespace populace::io::gltf {
namespace {

/// One of the file's meshes, read once for all the nodes that show it.
struct Shape {
    std::vector<Mesh> primitives;
    std::size_t morphs = 0;
    std::size_t bytes = 0;  ///< Roughly, of one copy.
    std::size_t users = 0;  ///< Nodes that have yet to take a copy.
    bool held = false;      ///< By any node, shown or not.
};

Result<void> read_shape(Document& document, std::size_t index, Shape& shape) {
    const tinygltf::Mesh& source = document.gltf.meshes[index];
    const tinygltf::Value& names = member(source.extras, "targetNames");
    const std::size_t before = document.unpacked;
    for (const tinygltf::Primitive& primitive : source.primitives) {
        shape.morphs = std::max(shape.morphs, primitive.targets.size());
        Mesh mesh;
        mesh.name = label(source.name, index);
        POPULACE_TRY(read_primitive(document, primitive, mesh));
        if (mesh.indices.empty()) continue;
        mesh.name = source.name;
        for (std::size_t i = 0; i < std::min(mesh.morphs.size(), names.ArrayLen()); ++i) {
            mesh.morphs[i].name = text_of(names.Get(static_cast<int>(i)));
        }
        shape.primitives.push_back(std::move(mesh));
    }
    shape.bytes = document.unpacked - before + shape.primitives.size() * sizeof(Mesh);
    return {};
}

Result<std::vector<Shape>> read_shapes(Document& document, std::span<const Placement> placements) {
    const tinygltf::Model& gltf = document.gltf;
    std::vector<Shape> shapes(gltf.meshes.size());
    for (std::size_t i = 0; i < gltf.nodes.size(); ++i) {
        const tinygltf::Node& node = gltf.nodes[i];
        if (node.mesh == -1) continue;
        const std::string name = label(node.name, i);
        POPULACE_TRY(within("node", name, check_index(node.mesh, shapes.size(), "mesh")));
        shapes[node.mesh].held = true;
        if (placements[i].shown) {
            ++shapes[node.mesh].users;
        } else {
            document.findings.add("meshes outside the default scene are left out", name);
        }
    }
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const std::string name = label(gltf.meshes[i].name, i);
        if (shapes[i].users > 0) {
            POPULACE_TRY(within("mesh", name, read_shape(document, i, shapes[i])));
        } else if (!shapes[i].held) {
            document.findings.add("meshes that no node holds are left out", name);
        }
    }
    return shapes;
}

/// The transforms of EXT_mesh_gpu_instancing, relative to the node.
Result<std::vector<Transform>> read_instances(Document& document,
                                              const tinygltf::Value& attributes) {
    std::optional<std::size_t> count;
    const auto read = [&](const char* name, auto& values) -> Result<void> {
        if (!attributes.Has(name)) return {};
        POPULACE_TRY(read_floats(document, integer_or(attributes.Get(name), -1), values, count));
        count = values.size();
        return {};
    };
    std::vector<glm::vec3> translations;
    std::vector<glm::vec4> rotations;
    std::vector<glm::vec3> scales;
    POPULACE_TRY(read("TRANSLATION", translations));
    POPULACE_TRY(read("ROTATION", rotations));
    POPULACE_TRY(read("SCALE", scales));
    POPULACE_TRY(reserve(document, count.value_or(1), sizeof(Node)));
    std::vector<Transform> instances(count.value_or(1));
    for (std::size_t i = 0; i < translations.size(); ++i)
        instances[i].translation = translations[i];
    for (std::size_t i = 0; i < scales.size(); ++i) instances[i].scale = scales[i];
    for (std::size_t i = 0; i < rotations.size(); ++i) {
        instances[i].rotation = glm::quat(rotations[i].w, glm::vec3(rotations[i]));
    }
    return instances;
}

/// Copies shapes onto the nodes that show them.
class Placer {
public:
    Placer(Document& document, Model& model) : document_(document), model_(model) {}

    Result<void> place(const tinygltf::Node& source, std::uint32_t node, Shape& shape) {
        if (source.skin != -1) POPULACE_TRY(check_index(source.skin, model_.skins.size(), "skin"));
        const std::vector<double>& weights =
            source.weights.empty() ? document_.gltf.meshes[source.mesh].weights : source.weights;
        model_.nodes[node].weights.assign(weights.begin(), weights.end());
        model_.nodes[node].weights.resize(shape.morphs);

        const bool last_user = --shape.users == 0;
        const tinygltf::Value& instancing =
            member(extension(source.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        if (instancing.IsObject()) return place_instances(source, node, shape, instancing);
        if (!last_user) POPULACE_TRY(reserve(document_, 1, shape.bytes));
        for (Mesh& mesh : shape.primitives) add(last_user ? std::move(mesh) : mesh, source, node);
        return {};
    }

private:
    /// Each instance becomes a child of the node, with the same name.
    Result<void> place_instances(const tinygltf::Node& source, std::uint32_t node,
                                 const Shape& shape, const tinygltf::Value& attributes) {
        const auto instances = read_instances(document_, attributes);
        POPULACE_TRY(instances);
        POPULACE_TRY(reserve(document_, instances->size(), shape.bytes + source.name.size()));
        for (const Transform& instance : *instances) {
            const auto child = static_cast<std::uint32_t>(model_.nodes.size());
            model_.nodes.push_back({source.name, node, instance, model_.nodes[node].weights});
            for (const Mesh& mesh : shape.primitives) add(mesh, source, child);
        }
        if (shape.morphs > 0) {
            document_.findings.add("the morphs of instanced meshes keep their rest weights");
        }
        return {};
    }

    void add(Mesh mesh, const tinygltf::Node& source, std::uint32_t node) {
        mesh.node = node;
        if (source.skin == -1) {
            mesh.influences = 0;
            mesh.joints = {};
            mesh.weights = {};
        } else if (mesh.influences == 0) {
            document_.findings.add("meshes with a skin but no weights follow their node instead",
                                   label(source.name, node));
        } else {
            mesh.skin = source.skin;
        }
        model_.meshes.push_back(std::move(mesh));
    }

    Document& document_;
    Model& model_;
};

}  // namespace

Result<void> read_meshes(Document& document, std::span<const Placement> placements, Model& model) {
    POPULACE_TRY(check_vertex_count(document, placements));
    Result<std::vector<Shape>> shapes = read_shapes(document, placements);
    POPULACE_TRY(shapes);
    Placer placer(document, model);
    for (std::size_t i = 0; i < placements.size(); ++i) {
        const tinygltf::Node& source = document.gltf.nodes[i];
        if (source.mesh == -1 || !placements[i].shown) continue;
        POPULACE_TRY(within("node", label(source.name, i),
                            placer.place(source, placements[i].node, (*shapes)[source.mesh])));
    }
    return {};
}

}  // namespace populace::io::gltf
