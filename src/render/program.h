#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include <epoxy/gl.h>

#include "populace/result.h"
#include "populace/space.h"

namespace populace::render {

/// The texture unit of each sampler in shaders/. The material maps are in the order of `map_slots`.
enum class Unit {
    base_color_map,
    normal_map,
    rough_metal_map,
    emissive_map,
    occlusion_map,
    face_sheet,
    shadow_map,
    animation,
    poses,
    instances,
    locals,
    palettes,
    plants,
    noise,
    ground_map,
    cover_map,
};

void bind_texture(Unit unit, GLuint texture, GLenum target = GL_TEXTURE_2D);

/// A linked pair of shaders, with its samplers on their units.
class Program {
public:
    /// `captured` names the outputs that transform feedback records.
    [[nodiscard]] static Result<Program> link(std::string_view vertex, std::string_view fragment,
                                              std::string_view defines,
                                              std::initializer_list<const char*> captured = {});

    void use() const { glUseProgram(id_); }

    /// Needed only for a program that should go before its context does.
    void destroy() { glDeleteProgram(std::exchange(id_, 0)); }

    /// Each sets a uniform of the program in use. One that the compiler removed is skipped.
    void set(const char* name, float value) const;
    void set(const char* name, std::uint32_t value) const;
    void set(const char* name, const glm::uvec2& value) const;
    void set(const char* name, const glm::vec2& value) const;
    void set(const char* name, const glm::vec3& value) const;
    void set(const char* name, const glm::vec4& value) const;
    void set(const char* name, const glm::mat3& value) const;
    void set(const char* name, const glm::mat4& value) const;

private:
    [[nodiscard]] GLint find(const char* name) const { return glGetUniformLocation(id_, name); }

    GLuint id_ = 0;
};

/// Links each combination of shaders and defines once.
class Programs {
public:
    /// `shared` goes before the defines of each.
    explicit Programs(std::string shared) : shared_(std::move(shared)) {}

    [[nodiscard]] Result<Program> link(std::string_view vertex, std::string_view fragment,
                                       std::string_view defines);

private:
    std::string shared_;
    std::map<std::string, Program> linked_;
};

/// The line that defines `name`, if it is wanted.
[[nodiscard]] std::string define(std::string_view name, bool wanted = true);

}  // namespace populace::render
