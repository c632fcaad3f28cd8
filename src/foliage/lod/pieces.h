#pragma once

#include <span>
#include <vector>

#include "populace/plant_mesh.h"

namespace populace::foliage {

/// A speck of a plant's surface.
struct Speck {
    glm::vec3 position;
    float area;
    glm::vec4 color;  ///< Linear. Alpha is zero in a hole, and otherwise one.
};

/// Triangles of one material that hang together: a leaf, a blade, a trunk.
struct Piece {
    std::uint32_t surface = 0;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> vertices;  ///< Each once, ascending. No other piece has them.
    std::vector<Speck> specks;
    Box box;
    glm::vec3 center{0.0F};
    float area = 0.0F;
    float opacity = 1.0F;  ///< The share of the area that is not holes.
    bool thin = false;     ///< It is a sheet, and encloses nothing.

    [[nodiscard]] float length() const { return glm::length(box.size()); }
    [[nodiscard]] float width() const { return area / length(); }
};

/// For each position, the index of the first that equals it.
[[nodiscard]] std::vector<std::uint32_t> weld(std::span<const glm::vec3> positions);

[[nodiscard]] float area_of(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c);

/// Appends the pieces among `indices`, which use the vertices from `first_vertex` on. Those without
/// area are left out, since they show nothing.
void find_pieces(const PlantMesh& mesh, std::uint32_t surface, std::uint32_t first_vertex,
                 std::span<const std::uint32_t> indices, std::vector<Piece>& pieces);

/// Spreads about 50 specks over a small piece, and one over each triangle of a large one. That
/// also gives its centre and opacity.
void add_specks(const PlantMesh& mesh, Piece& piece);

}  // namespace populace::foliage
