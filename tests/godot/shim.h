#pragma once

#include <memory>

#include "godot/reader.h"
#include "populace/image.h"

// Runs a scene's shaders on OpenGL, with the built-ins that Godot gives them. They are compiled as
// GLSL ES, which like Godot's language converts nothing by itself.
namespace populace::test::godot {

struct ShadedVertex {
    glm::vec3 position;  ///< In the world.
    glm::vec3 normal;
    glm::vec3 color;  ///< The varying `v_color`.
    glm::vec2 uv;
};

class Shim {
public:
    Shim();
    ~Shim();

    double time = 0.0;
    glm::vec3 eye{0.0F};

    /// Every vertex of a surface, for each instance in turn.
    std::vector<ShadedVertex> run(const MeshSurface& surface,
                                  const std::vector<Instance>& instances,
                                  const glm::dmat4& to_world);

    /// Through one of the scene's cameras, with its culling, levels of detail, thinning, sun and
    /// fog, but no shadows.
    Image picture(const Object& root, std::uint32_t width, std::uint32_t height,
                  std::size_t camera = 0);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace populace::test::godot
