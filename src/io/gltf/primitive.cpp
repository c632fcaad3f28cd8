#include "io/gltf/primitive.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/fail.h"
#include "io/gltf/accessors.h"

namespace populace::io::gltf {
namespace {

using Attributes = std::map<std::string, int>;

/// Removes an attribute and returns its accessor, so that what remains is what was not read.
std::optional<int> take(Attributes& attributes, const std::string& name) {
    const auto entry = attributes.extract(name);
    return entry ? std::optional(entry.mapped()) : std::nullopt;
}

template <class T>
Result<void> read_attribute(Document& document, Attributes& attributes, const std::string& name,
                            std::size_t vertices, std::vector<T>& out) {
    const std::optional<int> index = take(attributes, name);
    if (!index) return {};
    return within("attribute", name, read_floats(document, *index, out, vertices));
}

Result<void> read_colors(Document& document, int index, Mesh& mesh) {
    POPULACE_TRY(check_index(index, document.gltf.accessors.size(), "accessor"));
    const std::size_t width = document.gltf.accessors[index].type == TINYGLTF_TYPE_VEC3 ? 3 : 4;
    const Result<Accessor> accessor = open_accessor(document, index, width, mesh.positions.size());
    POPULACE_TRY(accessor);
    mesh.colors.assign(mesh.positions.size(), glm::vec4(1.0F));
    copy_floats(*accessor, reinterpret_cast<float*>(mesh.colors.data()), 4);
    return {};
}

Result<void> read_influences(Document& document, Attributes& attributes, Mesh& mesh) {
    std::vector<std::pair<Accessor, Accessor>> sets;
    for (;;) {
        const auto joints = take(attributes, fmt::format("JOINTS_{}", sets.size()));
        const auto weights = take(attributes, fmt::format("WEIGHTS_{}", sets.size()));
        if (!joints && !weights) break;
        if (!joints || !weights) {
            return fail(fmt::format("it has only one of JOINTS_{0} and WEIGHTS_{0}", sets.size()),
                        export_again);
        }
        auto joint_set = open_accessor(document, *joints, 4, mesh.positions.size());
        auto weight_set = open_accessor(document, *weights, 4, mesh.positions.size());
        POPULACE_TRY(joint_set);
        POPULACE_TRY(weight_set);
        joint_set->dense.normalized = joint_set->sparse_values.normalized = false;
        sets.emplace_back(std::move(*joint_set), std::move(*weight_set));
    }
    mesh.influences = static_cast<std::uint32_t>(4 * sets.size());
    mesh.weights.resize(mesh.positions.size() * mesh.influences);
    std::vector<float> joints(mesh.weights.size());  // Some exporters store them as floats.
    for (std::size_t i = 0; i < sets.size(); ++i) {
        copy_floats(sets[i].first, &joints[4 * i], mesh.influences);
        copy_floats(sets[i].second, &mesh.weights[4 * i], mesh.influences);
    }
    mesh.joints.resize(joints.size());
    // What does not fit stays out of range, which is an error only if it has weight.
    std::transform(joints.begin(), joints.end(), mesh.joints.begin(), [](float joint) {
        return static_cast<std::uint16_t>(joint >= 0.0F && joint < 65535.0F ? joint : 65535.0F);
    });
    return {};
}

Result<void> read_vertices(Document& document, Attributes& attributes, Mesh& mesh) {
    const std::size_t vertices = mesh.positions.size();
    POPULACE_TRY(read_attribute(document, attributes, "NORMAL", vertices, mesh.normals));
    POPULACE_TRY(read_attribute(document, attributes, "TANGENT", vertices, mesh.tangents));
    for (;;) {
        const std::string name = fmt::format("TEXCOORD_{}", mesh.uvs.size());
        if (!attributes.contains(name)) break;
        POPULACE_TRY(read_attribute(document, attributes, name, vertices, mesh.uvs.emplace_back()));
    }
    if (const auto colors = take(attributes, "COLOR_0")) {
        POPULACE_TRY(within("attribute", "COLOR_0", read_colors(document, *colors, mesh)));
    }
    POPULACE_TRY(read_influences(document, attributes, mesh));

    const auto& used = document.gltf.extensionsUsed;
    if (std::find(used.begin(), used.end(), "POPULACE_crowd") != used.end()) return {};
    for (const auto& left : attributes) {
        document.findings.add("vertex attributes are ignored", left.first);
    }
    return {};
}

Result<void> read_morph(Document& document, Attributes& target, std::size_t vertices,
                        Morph& morph) {
    POPULACE_TRY(read_attribute(document, target, "POSITION", vertices, morph.positions));
    POPULACE_TRY(read_attribute(document, target, "NORMAL", vertices, morph.normals));
    if (morph.positions.empty()) {
        POPULACE_TRY(reserve(document, vertices, sizeof(glm::vec3)));
        morph.positions.assign(vertices, glm::vec3(0.0F));
    }
    for (const auto& left : target) {
        document.findings.add("morphs move only positions and normals, and not", left.first);
    }
    return {};
}

std::vector<std::uint32_t> strip_or_fan_triangles(std::span<const std::uint32_t> run, bool fan) {
    std::vector<std::uint32_t> triangles;
    triangles.reserve(run.size() * 3);
    for (std::size_t i = 0; i + 2 < run.size(); ++i) {
        if (fan) {
            triangles.insert(triangles.end(), {run[i + 1], run[i + 2], run[0]});
        } else {
            triangles.insert(triangles.end(), {run[i], run[i + 1 + i % 2], run[i + 2 - i % 2]});
        }
    }
    return triangles;
}

Result<void> read_triangles(Document& document, tinygltf::Primitive& primitive, Mesh& mesh) {
    if (const auto index = take(primitive.attributes, indices_attribute)) {
        auto indices = read_indices(document, *index);
        POPULACE_TRY(indices);
        mesh.indices = std::move(*indices);
    } else {
        mesh.indices.resize(mesh.positions.size());
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    }
    if (primitive.mode != TINYGLTF_MODE_TRIANGLES) {
        mesh.indices =
            strip_or_fan_triangles(mesh.indices, primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN);
    } else if (const std::size_t spare = mesh.indices.size() % 3; spare != 0) {
        mesh.indices.resize(mesh.indices.size() - spare);
        document.findings.add("an unfinished last triangle is left out of", mesh.name);
    }
    return {};
}

}  // namespace

Result<void> read_primitive(Document& document, tinygltf::Primitive primitive, Mesh& mesh) {
    if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
        return fail(fmt::format("{} is not a primitive mode", primitive.mode), export_again);
    }
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
        const bool points = primitive.mode == TINYGLTF_MODE_POINTS;
        document.findings.add(points ? "points are left out of" : "lines are left out of",
                              mesh.name);
        return {};
    }
    const tinygltf::Value& draco = extension(primitive.extensions, "KHR_draco_mesh_compression");
    if (draco.IsObject()) POPULACE_TRY(unpack_draco(document, draco, primitive));

    if (const auto positions = take(primitive.attributes, "POSITION")) {
        POPULACE_TRY(
            within("attribute", "POSITION", read_floats(document, *positions, mesh.positions)));
    }
    if (!mesh.positions.empty()) POPULACE_TRY(read_triangles(document, primitive, mesh));
    if (mesh.indices.empty()) {
        document.findings.add("primitives with no triangles are left out of", mesh.name);
        return {};
    }
    POPULACE_TRY(read_vertices(document, primitive.attributes, mesh));
    for (Attributes& target : primitive.targets) {
        const std::string name = std::to_string(mesh.morphs.size());
        Morph& morph = mesh.morphs.emplace_back();
        POPULACE_TRY(
            within("morph", name, read_morph(document, target, mesh.positions.size(), morph)));
    }
    if (primitive.material != -1) {
        POPULACE_TRY(check_index(primitive.material, document.gltf.materials.size(), "material"));
    }
    mesh.material = static_cast<std::uint32_t>(primitive.material);
    return {};
}

}  // namespace populace::io::gltf
