#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "populace/space.h"

namespace populace {

struct IndexRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    bool operator==(const IndexRange&) const = default;
};

/// Offsets that are added to a mesh's vertices, in proportion to a weight.
struct Morph {
    std::string name;
    std::vector<glm::vec3> positions;  ///< One for each vertex.
    std::vector<glm::vec3> normals;    ///< One for each vertex, or empty.
};

/// Indexed triangles of one material. An optional attribute is empty, or covers every vertex.
struct Mesh {
    std::string name;
    std::uint32_t node = 0;     ///< Places the mesh unless it is skinned, and weights its morphs.
    std::uint32_t skin = none;  ///< Skinned meshes ignore the transform of their node.
    std::uint32_t material = 0;

    std::vector<std::uint32_t> indices;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;           ///< Required, and of unit length.
    std::vector<glm::vec4> tangents;          ///< Optional. `w` is the bitangent's sign.
    std::vector<std::vector<glm::vec2>> uvs;  ///< Any number of sets.
    std::vector<glm::vec4> colors;            ///< Optional. Linear; multiplies the base colour.

    std::uint32_t influences = 0;       ///< Joints and weights for each vertex; 0 without a skin.
    std::vector<std::uint16_t> joints;  ///< Indices into the skin's joints.
    std::vector<float> weights;         ///< Each vertex's sum to 1.

    std::vector<Morph> morphs;
};

}  // namespace populace
