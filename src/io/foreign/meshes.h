#pragma once

#include <string>
#include <vector>

#include "io/foreign/scene.h"

namespace populace::io {

/// How one of assimp's meshes joins a model.
struct Placement {
    struct Shape {
        std::string name;
        std::uint32_t source = none;  ///< Among the mesh's own; `none` moves nothing.
    };

    std::uint32_t node = 0;
    glm::dmat4 to_node{1.0};    ///< Applied to the vertices.
    Skin skin;                  ///< A joint for each of the mesh's bones, in order.
    std::vector<Shape> shapes;  ///< One for each weight of the node.
};

/// Adds the triangles of `source` to the model, with identical vertices joined. The mesh keeps
/// assimp's material index. Vertices that no bone weights follow the mesh's node.
[[nodiscard]] Result<void> add_mesh(const SceneMesh& source, Placement placement, Model& model);

}  // namespace populace::io
