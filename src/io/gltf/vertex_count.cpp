#include "io/gltf/vertex_count.h"

#include <algorithm>
#include <map>

#include "core/fail.h"
#include "core/limits.h"
#include "core/model_size.h"
#include "io/gltf/primitive.h"

namespace populace::io::gltf {
namespace {

/// In doubles, which no file can overflow.
struct Vertices {
    double stored = 0.0;
    double with_normals = 0.0;  ///< Flat normals take a vertex for each corner.
    double triangles = 0.0;
};

double elements_of(const Document& document, int accessor) {
    const auto& all = document.gltf.accessors;
    const bool known = accessor >= 0 && std::cmp_less(accessor, all.size());
    return known ? static_cast<double>(all[accessor].count) : 0.0;
}

Result<void> add_vertices(Document& document, const tinygltf::Primitive& primitive, Vertices& sum) {
    const auto& attributes = primitive.attributes;
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !attributes.contains("POSITION")) return {};
    double stored = elements_of(document, attributes.at("POSITION"));
    const auto indices = attributes.find(indices_attribute);
    double corners = indices == attributes.end() ? stored : elements_of(document, indices->second);
    if (primitive.mode != TINYGLTF_MODE_TRIANGLES) corners = 3.0 * std::max(corners - 2.0, 0.0);
    const tinygltf::Value& draco = extension(primitive.extensions, "KHR_draco_mesh_compression");
    if (draco.IsObject()) {
        const Result<DracoCounts> counts = draco_counts(document, draco);
        POPULACE_TRY(counts);
        stored = std::max<double>(stored, counts->vertices);
        corners = 3.0 * counts->triangles;
    }
    sum.stored += stored;
    sum.triangles += corners / 3;
    sum.with_normals += attributes.contains("NORMAL") ? stored : corners;
    return {};
}

double copies_of(const Document& document, const tinygltf::Node& node) {
    const tinygltf::Value& attributes =
        member(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    double copies = 1.0;
    for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
        copies = std::max(copies, elements_of(document, integer_or(member(attributes, name), -1)));
    }
    return copies;
}

}  // namespace

Result<void> check_vertex_count(Document& document, std::span<const Placement> placements) {
    const tinygltf::Model& gltf = document.gltf;
    std::map<std::size_t, double> copies;
    for (std::size_t i = 0; i < gltf.nodes.size(); ++i) {
        const auto mesh = static_cast<std::size_t>(gltf.nodes[i].mesh);
        if (!placements[i].shown || mesh >= gltf.meshes.size()) continue;
        copies[mesh] += copies_of(document, gltf.nodes[i]);
    }
    Vertices all;
    for (const auto& [index, count] : copies) {
        const tinygltf::Mesh& mesh = gltf.meshes[index];
        Vertices one;
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            POPULACE_TRY(
                within("mesh", label(mesh.name, index), add_vertices(document, primitive, one)));
        }
        all.stored += count * one.stored;
        all.triangles += count * one.triangles;
        all.with_normals += count * one.with_normals;
    }
    POPULACE_TRY(check_model_size(all.stored, all.triangles));
    if (all.with_normals <= limits::vertices) return {};
    return fail(fmt::format("with normals it has {:.0f} vertices; the limit is {}",
                            all.with_normals, limits::vertices),
                "export it with normals, split it, or simplify it");
}

}  // namespace populace::io::gltf
