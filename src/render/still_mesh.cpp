#include "render/still_mesh.h"

#include <algorithm>
#include <span>

#include <glm/gtc/matrix_inverse.hpp>

#include "core/maps.h"

namespace populace::render {
namespace {

constexpr std::size_t chunk_triangles = 2048;

struct Facet {
    glm::vec3 center;
    std::uint32_t index;
};

glm::dmat4 node_to_world(const Model& model, std::uint32_t node) {
    glm::dmat4 matrix(1.0);
    for (; node != none; node = model.nodes[node].parent)
        matrix = glm::dmat4(model.nodes[node].rest.matrix()) * matrix;
    return matrix;
}

void append_still(const Model& model, const Mesh& mesh, StillMesh& out) {
    const glm::dmat4 matrix = mesh.skin == none ? node_to_world(model, mesh.node) : glm::dmat4(1.0);
    const glm::mat3 turn = glm::inverseTranspose(glm::dmat3(matrix));
    if (out.vertices.empty() && !mesh.positions.empty())
        out.anchor =
            glm::round(matrix * glm::dvec4(mesh.positions[mesh.positions.size() / 2], 1.0));
    // All maps are read with the UVs of the first.
    const Texture* map = nullptr;
    for (const MapSlot& slot : map_slots) {
        const std::optional<Texture>& some = model.materials[mesh.material].*slot.map;
        if (map == nullptr && some && some->uv_set < mesh.uvs.size()) map = &*some;
    }
    const glm::mat3 to_image = map != nullptr ? map->uv_matrix() : glm::mat3(1.0F);
    const auto first = static_cast<std::uint32_t>(out.vertices.size());
    for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
        out.vertices.push_back(
            {glm::dvec3(matrix * glm::dvec4(mesh.positions[v], 1.0)) - out.anchor,
             glm::normalize(turn * mesh.normals[v]),
             to_image * glm::vec3(map != nullptr ? mesh.uvs[map->uv_set][v] : glm::vec2(0), 1.0F),
             mesh.colors.empty() ? glm::vec4(1.0F) : mesh.colors[v]});
    }
    const bool mirrored = glm::determinant(glm::dmat3(matrix)) < 0.0;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i)
        out.indices.push_back(first + mesh.indices[mirrored ? i + 2 - 2 * (i % 3) : i]);
    out.colored = out.colored || !mesh.colors.empty();
}

void add_chunk(std::size_t first, std::size_t count, StillMesh& out) {
    Chunk chunk{{}, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)};
    for (const std::uint32_t v : std::span(out.indices).subspan(first, count))
        chunk.box.add(out.vertices[v].position);
    out.chunks.push_back(chunk);
}

/// Halves the facets across their longest side until they fit a chunk.
void add_chunks(std::span<Facet> facets, std::span<const std::uint32_t> indices, StillMesh& out) {
    if (facets.size() > chunk_triangles) {
        Box box;
        for (const Facet& facet : facets) box.add(facet.center);
        const glm::vec3 size = box.size();
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.z >= size.y ? 2 : 1;
        const std::size_t half = facets.size() / 2;
        std::ranges::nth_element(facets, facets.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis](const Facet& facet) { return facet.center[axis]; });
        add_chunks(facets.first(half), indices, out);
        add_chunks(facets.subspan(half), indices, out);
        return;
    }
    // In their first order, neighbours share vertices.
    std::ranges::sort(facets, {}, &Facet::index);
    const std::size_t first = out.indices.size();
    for (const Facet& facet : facets)
        std::ranges::copy(indices.subspan(facet.index, 3), std::back_inserter(out.indices));
    add_chunk(first, 3 * facets.size(), out);
}

StillMesh still_mesh(const Model& model, std::uint32_t material, bool in_order) {
    StillMesh out;
    for (const Mesh& mesh : model.meshes) {
        if (mesh.material == material) append_still(model, mesh, out);
    }
    if (in_order) {
        for (std::size_t i = 0; i < out.indices.size(); i += 3 * chunk_triangles)
            add_chunk(i, std::min(3 * chunk_triangles, out.indices.size() - i), out);
        return out;
    }
    const std::vector<std::uint32_t> indices = std::exchange(out.indices, {});
    std::vector<Facet> facets;
    facets.reserve(indices.size() / 3);
    for (std::uint32_t i = 0; i < indices.size(); i += 3) {
        const auto corner = [&](std::uint32_t k) { return out.vertices[indices[i + k]].position; };
        facets.push_back({corner(0) + corner(1) + corner(2), i});
    }
    if (!facets.empty()) add_chunks(facets, indices, out);
    return out;
}

}  // namespace

std::vector<StillMesh> still_meshes(const Model& model, bool in_order) {
    std::vector<StillMesh> meshes;
    meshes.reserve(model.materials.size());
    for (std::uint32_t m = 0; m < model.materials.size(); ++m)
        meshes.push_back(still_mesh(model, m, in_order));
    return meshes;
}

}  // namespace populace::render
