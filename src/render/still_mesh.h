#pragma once

#include <vector>

#include "populace/model.h"

namespace populace::render {

struct StillVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
    glm::vec4 color;
};

/// Triangles that lie close together, and are culled as one.
struct Chunk {
    Box box;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
};

/// All of a model that has one material, at rest.
struct StillMesh {
    glm::dvec3 anchor{0.0};  ///< Positions are relative to it.
    std::vector<StillVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Chunk> chunks;
    bool colored = false;  ///< Its vertices have colours.
};

/// One for each material. Triangles that are `in_order` already lie beside their neighbours.
[[nodiscard]] std::vector<StillMesh> still_meshes(const Model& model, bool in_order = false);

}  // namespace populace::render
