#include "io/foreign/meshes.h"

#include <algorithm>
#include <span>

#include <meshoptimizer.h>
#include <glm/gtc/color_space.hpp>

#include "core/fail.h"
#include "core/limits.h"

namespace populace::io {
namespace {

glm::vec3 unit_or_zero(const glm::vec3& v) {
    const float length = glm::length(v);
    return length > 0.0F ? v / length : glm::vec3(0.0F);
}

/// Moves directions and points into the node's space.
struct Mover {
    explicit Mover(const glm::dmat4& matrix)
        : points(matrix), mirrors(glm::determinant(matrix) < 0.0) {
        const glm::mat3 m(points);
        normals =
            glm::mat3(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])) *
            (mirrors ? -1.0F : 1.0F);
    }

    [[nodiscard]] glm::vec3 point(const glm::vec3& v) const { return points * glm::vec4(v, 1.0F); }
    [[nodiscard]] glm::vec3 offset(const glm::vec3& v) const { return points * glm::vec4(v, 0.0F); }
    [[nodiscard]] glm::vec3 normal(const glm::vec3& v) const { return unit_or_zero(normals * v); }

    glm::mat4 points;
    glm::mat3 normals{};
    bool mirrors;
};

template <class Function>
auto for_vertices(const SceneMesh& source, const Function& function) {
    std::vector<decltype(function(0U))> values(source.positions.size());
    for (unsigned v = 0; v < source.positions.size(); ++v) values[v] = function(v);
    return values;
}

void read_attributes(const SceneMesh& source, const Mover& move, Mesh& mesh) {
    mesh.positions =
        for_vertices(source, [&](unsigned v) { return move.point(source.positions[v]); });
    if (!source.normals.empty()) {
        mesh.normals =
            for_vertices(source, [&](unsigned v) { return move.normal(source.normals[v]); });
    }
    if (!source.normals.empty() && !source.tangents.empty()) {
        mesh.tangents = for_vertices(source, [&](unsigned v) {
            const glm::vec3 tangent = unit_or_zero(move.offset(source.tangents[v]));
            const float side =
                glm::dot(glm::cross(mesh.normals[v], tangent), move.offset(source.bitangents[v]));
            return glm::vec4(tangent, side < 0.0F ? -1.0F : 1.0F);
        });
    }
    mesh.uvs = source.uvs;
    if (!source.colors.empty()) {
        mesh.colors = for_vertices(source, [&](unsigned v) {
            return glm::convertSRGBToLinear(glm::clamp(source.colors[v], 0.0F, 1.0F));
        });
    }
}

Morph read_morph(const SceneMesh& source, const Placement::Shape& shape, const Mover& move) {
    Morph morph{shape.name};
    const SceneShape* target = shape.source == none ? nullptr : &source.shapes[shape.source];
    if (target == nullptr || target->positions.empty()) {
        morph.positions.assign(source.positions.size(), glm::vec3(0.0F));
        return morph;
    }
    morph.positions = for_vertices(source, [&](unsigned v) {
        return move.offset(target->positions[v] - source.positions[v]);
    });
    if (source.normals.empty() || target->normals.empty()) return morph;
    morph.normals = for_vertices(source, [&](unsigned v) {
        return move.normal(target->normals[v]) - move.normal(source.normals[v]);
    });
    const auto noise = [](const glm::vec3& change) { return glm::length(change) < 1e-5F; };
    if (std::ranges::all_of(morph.normals, noise)) morph.normals = {};
    return morph;
}

/// Calls `visit(vertex, bone, weight)` for each weight that has an effect.
template <class Visit>
void for_weights(const SceneMesh& source, const Visit& visit) {
    for (unsigned b = 0; b < source.bones.size(); ++b) {
        for (const SceneBone::Weight& entry : source.bones[b].weights) {
            if (entry.vertex >= source.positions.size() || entry.weight <= 0.0F) continue;
            visit(entry.vertex, b, entry.weight);
        }
    }
}

Result<void> read_weights(const SceneMesh& source, Skin& skin, Mesh& mesh) {
    if (source.bones.size() > limits::joints) {
        return fail(fmt::format("mesh '{}' has {} joints; the limit is {}", mesh.name,
                                source.bones.size(), limits::joints),
                    "export only the joints that deform the mesh");
    }
    std::vector<std::uint32_t> counts(source.positions.size());
    for_weights(source, [&](unsigned vertex, unsigned, float) { ++counts[vertex]; });
    mesh.influences = std::max(1U, std::ranges::max(counts));
    if (counts.size() * mesh.influences * sizeof(float) > limits::file_bytes) {
        return fail(fmt::format("mesh '{}' has {} vertices with up to {} weights each", mesh.name,
                                counts.size(), mesh.influences),
                    "limit the influences of a vertex in the tool that made it");
    }
    mesh.joints.resize(counts.size() * mesh.influences);
    mesh.weights.resize(mesh.joints.size());
    std::ranges::fill(counts, 0U);
    const auto add = [&](std::size_t vertex, unsigned bone, float weight) {
        const std::size_t slot = vertex * mesh.influences + counts[vertex]++;
        mesh.joints[slot] = static_cast<std::uint16_t>(bone);
        mesh.weights[slot] = weight;
    };
    for_weights(source, add);
    if (std::ranges::count(counts, 0U) == 0) return {};
    skin.joints.push_back(mesh.node);
    skin.inverse_binds.emplace_back(1.0F);
    for (std::size_t v = 0; v < counts.size(); ++v) {
        if (counts[v] == 0) add(v, source.bones.size(), 1.0F);
    }
    return {};
}

/// Calls `visit(values, values_per_vertex)` for each attribute that the mesh has.
template <class Visit>
void for_attributes(Mesh& mesh, const Visit& visit) {
    const auto present = [&](auto& values, std::size_t width = 1) {
        if (!values.empty()) visit(values, width);
    };
    present(mesh.positions);
    present(mesh.normals);
    present(mesh.tangents);
    present(mesh.colors);
    for (auto& set : mesh.uvs) present(set);
    present(mesh.joints, mesh.influences);
    present(mesh.weights, mesh.influences);
    for (Morph& morph : mesh.morphs) {
        present(morph.positions);
        present(morph.normals);
    }
}

/// Joins the vertices that are equal in every attribute, and drops those of no triangle.
void join_vertices(Mesh& mesh) {
    constexpr std::size_t most_streams = 16;  // meshoptimizer's limits.
    constexpr std::size_t most_bytes = 256;
    std::vector<meshopt_Stream> streams;
    for_attributes(mesh, [&](auto& values, std::size_t width) {
        const std::size_t stride = width * sizeof(values[0]);
        for (std::size_t at = 0; at < stride; at += most_bytes) {
            streams.push_back({reinterpret_cast<const char*>(values.data()) + at,
                               std::min(most_bytes, stride - at), stride});
        }
    });
    // Each round splits the groups of the round before by further streams.
    std::vector<unsigned> remap(mesh.positions.size());
    std::size_t kept = 0;
    for (std::size_t next = 0; next < streams.size();) {
        const std::vector<unsigned> groups = remap;
        std::vector<meshopt_Stream> round{{groups.data(), sizeof(unsigned), sizeof(unsigned)}};
        while (next < streams.size() && round.size() < most_streams)
            round.push_back(streams[next++]);
        kept =
            meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                             remap.size(), round.data(), round.size());
    }
    for_attributes(mesh, [&](auto& values, std::size_t width) {
        std::remove_reference_t<decltype(values)> joined(kept * width);
        for (std::size_t v = 0; v < remap.size(); ++v) {
            if (remap[v] != none) std::copy_n(&values[v * width], width, &joined[remap[v] * width]);
        }
        values = std::move(joined);
    });
    for (std::uint32_t& index : mesh.indices) index = remap[index];
}

std::uint32_t add_skin(Skin skin, Model& model) {
    const auto same = std::ranges::find_if(model.skins, [&](const Skin& other) {
        return other.joints == skin.joints && other.inverse_binds == skin.inverse_binds;
    });
    const auto index = static_cast<std::uint32_t>(same - model.skins.begin());
    if (same == model.skins.end()) model.skins.push_back(std::move(skin));
    return index;
}

}  // namespace

Result<void> add_mesh(const SceneMesh& source, Placement placement, Model& model) {
    const Mover move(placement.to_node);
    Mesh mesh{source.name, placement.node, none, source.material};
    if (source.indices.empty()) return {};
    mesh.indices = source.indices;
    for (std::size_t i = 0; move.mirrors && i < mesh.indices.size(); i += 3) {
        std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    }
    read_attributes(source, move, mesh);
    for (const auto& shape : placement.shapes)
        mesh.morphs.push_back(read_morph(source, shape, move));
    if (!source.bones.empty()) {
        POPULACE_TRY(read_weights(source, placement.skin, mesh));
        mesh.skin = add_skin(std::move(placement.skin), model);
    }
    join_vertices(mesh);
    model.meshes.push_back(std::move(mesh));
    return {};
}

}  // namespace populace::io
