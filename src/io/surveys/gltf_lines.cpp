#include <numeric>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/names.h"
#include "io/gltf/accessors.h"
#include "io/gltf/stages.h"
#include "io/surveys/points.h"
#include "io/surveys/segments.h"

namespace populace::io::surveys {
namespace {

/// In doubles, since a survey far from the origin keeps its offset in a node.
glm::dmat4 node_matrix(const tinygltf::Node& node) {
    if (!node.matrix.empty()) return glm::make_mat4(node.matrix.data());
    glm::dmat4 matrix(1.0);
    if (!node.translation.empty()) {
        matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    }
    if (const auto& q = node.rotation; !q.empty()) {
        matrix *= glm::mat4_cast(glm::normalize(glm::dquat(q[3], q[0], q[1], q[2])));
    }
    return node.scale.empty() ? matrix : glm::scale(matrix, glm::make_vec3(node.scale.data()));
}

/// By index in `model.nodes`.
std::vector<glm::dmat4> world_matrices(const tinygltf::Model& file, const Model& model,
                                       std::span<const gltf::Placement> placements) {
    std::vector<glm::dmat4> matrices(model.nodes.size());
    for (std::size_t i = 0; i < placements.size(); ++i) {
        if (placements[i].node != none) matrices[placements[i].node] = node_matrix(file.nodes[i]);
    }
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        const std::uint32_t parent = model.nodes[i].parent;
        if (parent != none) matrices[i] = matrices[parent] * matrices[i];
    }
    return matrices;
}

class GltfLineReader {
public:
    GltfLineReader(std::string_view glob, Findings& findings) : glob_(glob), findings_(findings) {}

    Result<Curves> read(Bytes bytes, const std::filesystem::path& path) {
        POPULACE_TRY(gltf::open_document(bytes, path, document_));
        Model model;
        const auto placements = gltf::read_nodes(document_, model);
        POPULACE_TRY(placements);
        const std::vector<glm::dmat4> world = world_matrices(document_.gltf, model, *placements);
        for (std::size_t i = 0; i < placements->size(); ++i) {
            const tinygltf::Node& node = document_.gltf.nodes[i];
            const gltf::Placement& placement = (*placements)[i];
            const std::string label = gltf::label(node.name, i);
            if (node.mesh == -1) continue;
            if (placement.shown) {
                POPULACE_TRY(
                    gltf::within("node", label, add_node(node, label, world[placement.node])));
            } else {
                findings_.add("meshes outside the default scene are left out", label);
            }
        }
        return std::move(curves_);
    }

private:
    Result<void> add_node(const tinygltf::Node& node, const std::string& label,
                          const glm::dmat4& matrix) {
        POPULACE_TRY(gltf::check_index(node.mesh, document_.gltf.meshes.size(), "mesh"));
        const tinygltf::Mesh& mesh = document_.gltf.meshes[node.mesh];
        if (!glob_match(glob_, node.name) && !glob_match(glob_, mesh.name)) return {};
        std::vector<glm::dvec3> ends;
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            if (primitive.mode < TINYGLTF_MODE_LINE || primitive.mode > TINYGLTF_MODE_LINE_STRIP) {
                findings_.add("faces and points are left out", label);
                continue;
            }
            POPULACE_TRY(add_primitive(primitive, label, ends));
            if (node.skin != -1 || !primitive.targets.empty() ||
                node.extensions.contains("EXT_mesh_gpu_instancing")) {
                findings_.add("skins, morphs and instancing are not applied to lines", label);
            }
        }
        for (glm::dvec3& end : ends) {
            end = matrix * glm::dvec4(end, 1.0);
            if (is_measurement(glm::length(end))) continue;
            return fail("a point of its lines is NaN, infinite or too large", gltf::export_again);
        }
        chain_segments(ends, node.name.empty() ? mesh.name : node.name, curves_);
        return {};
    }

    /// Checks the limit before anything is allocated for the accessor.
    Result<void> check_size(int accessor, std::size_t per_point) {
        POPULACE_TRY(gltf::check_index(accessor, document_.gltf.accessors.size(), "accessor"));
        return check_point_count(document_.gltf.accessors[accessor].count / per_point);
    }

    Result<void> add_primitive(const tinygltf::Primitive& primitive, const std::string& label,
                               std::vector<glm::dvec3>& ends) {
        const auto& attributes = primitive.attributes;
        const std::size_t step = primitive.mode == TINYGLTF_MODE_LINE ? 2 : 1;
        const auto position = attributes.find("POSITION");
        if (position == attributes.end())
            return fail("its lines have no POSITION", gltf::export_again);
        std::vector<glm::vec3> positions;
        POPULACE_TRY(check_size(position->second, step));
        POPULACE_TRY(gltf::read_floats(document_, position->second, positions));

        std::vector<std::uint32_t> indices;
        if (const auto given = attributes.find(gltf::indices_attribute);
            given != attributes.end()) {
            POPULACE_TRY(check_size(given->second, step));
            auto read = gltf::read_indices(document_, given->second);
            POPULACE_TRY(read);
            indices = std::move(*read);
        } else {
            indices.resize(positions.size());
            std::iota(indices.begin(), indices.end(), 0U);
        }
        POPULACE_TRY(check_point_count(points_ += indices.size() / step));
        if (indices.size() % step != 0) findings_.add("an unfinished last line is left out", label);
        if (primitive.mode == TINYGLTF_MODE_LINE_LOOP && !indices.empty()) {
            indices.push_back(indices[0]);
        }
        for (const std::uint32_t index : indices) {
            POPULACE_TRY(gltf::check_index(static_cast<int>(index), positions.size(), "vertex"));
        }
        for (std::size_t i = 0; i + 1 < indices.size(); i += step) {
            ends.emplace_back(positions[indices[i]]);
            ends.emplace_back(positions[indices[i + 1]]);
        }
        return {};
    }

    std::string_view glob_;
    Findings& findings_;
    gltf::Document document_;
    Curves curves_;
    std::size_t points_ = 0;
};

}  // namespace

Result<Curves> gltf_curves(std::span<const std::byte> bytes, const std::filesystem::path& path,
                           std::string_view glob, Findings& findings) {
    return GltfLineReader(glob, findings).read(bytes, path);
}

}  // namespace populace::io::surveys
