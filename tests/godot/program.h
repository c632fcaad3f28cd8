#pragma once

#include <map>
#include <string>
#include <vector>

#include <epoxy/gl.h>

namespace populace::test::godot {

struct Uniform {
    std::string type;
    std::string hints;
    std::vector<float> fallback;  ///< Its default value, if it has one.
};

/// A spatial shader, between a vertex and a fragment stage that stand in for Godot's.
struct Program {
    GLuint name = 0;
    std::map<std::string, Uniform> uniforms;
    bool two_sided = false;

    /// Throws with the compiler's log.
    static Program link(const std::string& code);
};

}  // namespace populace::test::godot
