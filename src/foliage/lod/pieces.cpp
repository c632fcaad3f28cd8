#include "foliage/lod/pieces.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/sort_unique.h"
#include "foliage/lod/mips.h"
#include "geometry/disjoint_sets.h"

namespace populace::foliage {
namespace {

/// Whether its open edges are long enough to be the outline of a sheet of that area.
bool is_sheet(const PlantMesh& mesh, const Piece& piece, std::span<const std::uint32_t> welded,
              std::uint32_t first_vertex) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t i = 0; i < piece.indices.size(); ++i) {
        const std::uint32_t a = welded[piece.indices[i] - first_vertex];
        const std::uint32_t b = welded[piece.indices[i - i % 3 + (i + 1) % 3] - first_vertex];
        edges.emplace_back(std::min(a, b) + first_vertex, std::max(a, b) + first_vertex);
    }
    std::ranges::sort(edges);
    float outline = 0.0F;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if ((i > 0 && edges[i - 1] == edges[i]) ||
            (i + 1 < edges.size() && edges[i + 1] == edges[i])) {
            continue;
        }
        outline += glm::distance(mesh.vertices[edges[i].first].position,
                                 mesh.vertices[edges[i].second].position);
    }
    return outline > 3.0F * std::sqrt(piece.area) && outline > 1.2F * piece.length();
}

}  // namespace

std::vector<std::uint32_t> weld(std::span<const glm::vec3> positions) {
    std::vector<std::uint32_t> order(positions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t i) {
        return std::tuple(positions[i].x, positions[i].y, positions[i].z, i);
    });
    std::vector<std::uint32_t> firsts(positions.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool same = i > 0 && positions[order[i]] == positions[order[i - 1]];
        firsts[order[i]] = same ? firsts[order[i - 1]] : order[i];
    }
    return firsts;
}

float area_of(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    return 0.5F * glm::length(glm::cross(b - a, c - a));
}

void find_pieces(const PlantMesh& mesh, std::uint32_t surface, std::uint32_t first_vertex,
                 std::span<const std::uint32_t> indices, std::vector<Piece>& pieces) {
    std::vector<glm::vec3> positions;
    for (const PlantVertex& vertex : std::span(mesh.vertices).subspan(first_vertex))
        positions.push_back(vertex.position);
    const std::vector<std::uint32_t> welded = weld(positions);
    DisjointSets joined(positions.size());
    for (std::uint32_t v = 0; v < welded.size(); ++v) joined.join(v, welded[v]);
    for (std::size_t i = 0; i < indices.size(); ++i)
        joined.join(indices[i] - first_vertex, indices[i - i % 3] - first_vertex);
    std::vector<Piece> found;
    std::vector<std::uint32_t> piece_of(positions.size(), none);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const glm::uvec3 t = glm::uvec3(indices[i], indices[i + 1], indices[i + 2]) - first_vertex;
        std::uint32_t& index = piece_of[joined.of(t.x)];
        if (index == none) {
            index = static_cast<std::uint32_t>(found.size());
            found.push_back({surface});
        }
        Piece& piece = found[index];
        piece.indices.insert(piece.indices.end(), &indices[i], &indices[i] + 3);
        piece.area += area_of(positions[t.x], positions[t.y], positions[t.z]);
        for (int k = 0; k < 3; ++k) piece.box.add(positions[t[k]]);
    }
    for (Piece& piece : found) {
        if (!std::isnormal(piece.area)) continue;
        piece.vertices = piece.indices;
        sort_unique(piece.vertices);
        piece.thin = is_sheet(mesh, piece, welded, first_vertex);
        pieces.push_back(std::move(piece));
    }
}

void add_specks(const PlantMesh& mesh, Piece& piece) {
    const PlantSurface& surface = mesh.surfaces[piece.surface];
    float solid = 0.0F;
    for (std::size_t i = 0; i < piece.indices.size(); i += 3) {
        const PlantVertex& a = mesh.vertices[piece.indices[i]];
        const PlantVertex& b = mesh.vertices[piece.indices[i + 1]];
        const PlantVertex& c = mesh.vertices[piece.indices[i + 2]];
        const float area = area_of(a.position, b.position, c.position);
        const auto count = static_cast<int>(std::ceil(48.0F * area / piece.area));
        for (int k = 0; k < count; ++k) {
            const auto n = static_cast<float>(k);
            const float reach = std::sqrt((n + 0.45F) / static_cast<float>(count));
            const float side = glm::fract(0.5F + 0.618034F * n);
            const glm::vec3 w(1.0F - reach, reach * side, reach * (1.0F - side));
            glm::vec4 color = texel_at(surface, w.x * a.uv + w.y * b.uv + w.z * c.uv);
            color = {glm::vec3(color) * (w.x * a.color + w.y * b.color + w.z * c.color),
                     color.a >= surface.alpha_cutoff ? 1.0F : 0.0F};
            const Speck speck{w.x * a.position + w.y * b.position + w.z * c.position,
                              area / static_cast<float>(count), color};
            piece.specks.push_back(speck);
            piece.center += speck.position * (speck.area / piece.area);
            solid += speck.area * color.a;
        }
    }
    piece.opacity = solid / piece.area;
    piece.thin = piece.thin || piece.opacity < 0.9F;
}

}  // namespace populace::foliage
