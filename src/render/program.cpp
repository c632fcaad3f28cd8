#include "render/program.h"

#include <array>

#include <glm/gtc/type_ptr.hpp>

#include "core/fail.h"
#include "render/shader_source.h"

namespace populace::render {
namespace {

constexpr std::array sampler_names{"u_base_color_map",  "u_normal_map",
                                   "u_rough_metal_map", "u_emissive_map",
                                   "u_occlusion_map",   "u_face_sheet",
                                   "u_shadow_map",      "populace_animation",
                                   "populace_poses",    "populace_instances",
                                   "u_locals",          "u_palettes",
                                   "u_plants",          "u_noise",
                                   "u_ground_map",      "u_cover_map"};
static_assert(sampler_names.size() == static_cast<std::size_t>(Unit::cover_map) + 1);

Result<void> refused(std::string_view name, const char* log) {
    return fail(fmt::format("the OpenGL driver refused shader {}: {}", name, log),
                "update the driver; if the error stays, report it");
}

Result<void> attach(GLuint program, GLenum stage, std::string_view name, std::string_view defines) {
    const std::string source = shader_source(name, defines);
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_TRUE) return {};
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    return refused(name, log.data());
}

}  // namespace

void bind_texture(Unit unit, GLuint texture, GLenum target) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(target, texture);
}

Result<Program> Program::link(std::string_view vertex, std::string_view fragment,
                              std::string_view defines,
                              std::initializer_list<const char*> captured) {
    Program program;
    program.id_ = glCreateProgram();
    POPULACE_TRY(attach(program.id_, GL_VERTEX_SHADER, vertex, defines));
    POPULACE_TRY(attach(program.id_, GL_FRAGMENT_SHADER, fragment, defines));
    if (captured.size() > 0) {
        glTransformFeedbackVaryings(program.id_, static_cast<GLsizei>(captured.size()),
                                    captured.begin(), GL_INTERLEAVED_ATTRIBS);
    }
    glLinkProgram(program.id_);
    GLint linked = GL_FALSE;
    glGetProgramiv(program.id_, GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(program.id_, log.size(), nullptr, log.data());
        POPULACE_TRY(refused(vertex, log.data()));
    }
    program.use();
    for (std::size_t unit = 0; unit < sampler_names.size(); ++unit) {
        glUniform1i(program.find(sampler_names[unit]), static_cast<GLint>(unit));
    }
    return program;
}

void Program::set(const char* name, float value) const {
    glUniform1f(find(name), value);
}

void Program::set(const char* name, std::uint32_t value) const {
    glUniform1ui(find(name), value);
}

void Program::set(const char* name, const glm::uvec2& value) const {
    glUniform2uiv(find(name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::vec2& value) const {
    glUniform2fv(find(name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::vec3& value) const {
    glUniform3fv(find(name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::vec4& value) const {
    glUniform4fv(find(name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::mat3& value) const {
    glUniformMatrix3fv(find(name), 1, GL_FALSE, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::mat4& value) const {
    glUniformMatrix4fv(find(name), 1, GL_FALSE, glm::value_ptr(value));
}

Result<Program> Programs::link(std::string_view vertex, std::string_view fragment,
                               std::string_view defines) {
    const std::string key = fmt::format("{} {} {}", vertex, fragment, defines);
    if (const auto found = linked_.find(key); found != linked_.end()) return found->second;
    Result<Program> program = Program::link(vertex, fragment, shared_ + std::string(defines));
    if (program) linked_.emplace(key, *program);
    return program;
}

std::string define(std::string_view name, bool wanted) {
    return wanted ? fmt::format("#define {}\n", name) : std::string();
}

}  // namespace populace::render
