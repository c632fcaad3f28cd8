#include "godot/program.h"

#include <array>
#include <set>
#include <sstream>
#include <stdexcept>

namespace populace::test::godot {
namespace {

// The built-ins have the names and types of servers/rendering/shader_types.cpp. Those that a shader
// may only read are inputs or uniforms here.
const char* const shim_common = R"(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
uniform float TIME;
uniform mat4 VIEW_MATRIX;
const bool OUTPUT_IS_SRGB = false;
)";

const char* const shim_vertex_start = R"(
layout(location = 0) in vec3 shim_position;
layout(location = 1) in vec3 shim_normal;
layout(location = 2) in vec2 shim_uv;
layout(location = 3) in vec4 CUSTOM0;
layout(location = 4) in vec4 CUSTOM1;
layout(location = 5) in vec4 CUSTOM2;
layout(location = 6) in vec4 CUSTOM3;
layout(location = 7) in mat3x4 shim_rows;
layout(location = 10) in vec4 shim_color;
layout(location = 11) in vec4 INSTANCE_CUSTOM;
uniform mat4 MAIN_CAM_INV_VIEW_MATRIX, shim_node, shim_projection;
mat4 MODEL_MATRIX;
vec3 NORMAL;
vec4 COLOR;
out vec3 VERTEX, shim_world, shim_facing, shim_tint;
out vec2 UV;
#define dFdx(v) (v)
#define dFdy(v) (v)
)";

const char* const shim_vertex_end = R"(
void main() {
    MODEL_MATRIX = shim_node * transpose(mat4(shim_rows));
    VERTEX = shim_position, NORMAL = shim_normal, UV = shim_uv, COLOR = shim_color;
    vertex();
    shim_world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
    shim_facing = normalize(mat3(MODEL_MATRIX) * NORMAL);
    shim_tint = v_color.rgb;
    VERTEX = (VIEW_MATRIX * vec4(shim_world, 1.0)).xyz;
    gl_Position = shim_projection * vec4(VERTEX, 1.0);
})";

const char* const shim_fragment_start = R"(
in vec3 VERTEX, shim_facing;
in vec2 UV;
uniform vec3 shim_to_sun, shim_sun, shim_ambient;
uniform vec4 shim_fog;
vec3 NORMAL, ALBEDO = vec3(1.0), EMISSION = vec3(0.0), BACKLIGHT = vec3(0.0);
float ALPHA = 1.0, ALPHA_SCISSOR_THRESHOLD = 0.0, AO = 1.0, AO_LIGHT_AFFECT = 0.0;
float ROUGHNESS, METALLIC, SPECULAR;
out vec4 shim_out;
)";

const char* const shim_fragment_end = R"(
void main() {
    NORMAL = normalize(mat3(VIEW_MATRIX) * (gl_FrontFacing ? shim_facing : -shim_facing));
    fragment();
    if (ALPHA < ALPHA_SCISSOR_THRESHOLD) discard;
    float lit = max(dot(NORMAL, mat3(VIEW_MATRIX) * shim_to_sun), 0.0);
    vec3 sun = shim_sun * (lit + (1.0 - lit) * BACKLIGHT) * mix(1.0, AO, AO_LIGHT_AFFECT);
    vec3 color = ALBEDO * (sun + shim_ambient * AO) + EMISSION;
    shim_out = vec4(mix(color, shim_fog.rgb, smoothstep(0.0, shim_fog.a, length(VERTEX))), 1.0);
})";

/// Notes a declaration such as `uniform vec2 name : hints = vec2(1.0, 2.0);`, and gives its GLSL.
std::string declare(std::string line, const std::string& sampling, Program& program) {
    line.erase(line.find(';'));
    const std::size_t equals = std::min(line.find(" = "), line.size());
    const std::size_t colon = std::min(line.find(" : "), equals);
    const std::size_t name = line.rfind(' ', colon - 1) + 1;
    const std::size_t type = line.rfind(' ', name - 2) + 1;
    Uniform& uniform = program.uniforms[line.substr(name, colon - name)];
    uniform = {line.substr(type, name - type - 1), line.substr(colon, equals - colon)};
    if (uniform.hints.ends_with("SAMPLING")) uniform.hints += sampling;
    if (equals < line.size()) {
        std::istringstream values(line.substr(line.find_last_of("=(") + 1));
        char separator = 0;
        for (float value = 0; values >> value; values >> separator)
            uniform.fallback.push_back(value);
        uniform.fallback.resize(4, uniform.fallback.at(0));
    }
    return line.substr(0, colon) + ";\n";
}

/// One stage's GLSL, without the other's function.
std::string translate(const std::string& code, bool vertex, Program& program) {
    std::string out = std::string(shim_common) + (vertex ? shim_vertex_start : shim_fragment_start);
    std::string sampling;
    bool skipping = false;
    std::istringstream lines(code);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("#define SAMPLING")) sampling = line;
        if (skipping || line == (vertex ? "void fragment() {" : "void vertex() {")) {
            skipping = line != "}";
        } else if (line.starts_with("uniform ")) {
            out += declare(line, sampling, program);
        } else if (line.starts_with("varying ")) {
            const bool flat = line.starts_with("varying flat ");
            out += std::string(flat ? "flat " : "") + (vertex ? "out " : "in ") +
                   line.substr(flat ? 13 : 8) + '\n';
        } else if (line.starts_with("render_mode cull_disabled")) {
            program.two_sided = code.find("#define TWO_SIDED") != std::string::npos;
        } else if (!line.starts_with("render_mode cull_back") && line != "shader_type spatial;") {
            out += line + '\n';
        }
    }
    return out + (vertex ? shim_vertex_end : shim_fragment_end);
}

/// Unlike GLSL, Godot's language has no oblong matrices, and lets no name hide another.
void check_dialect(const std::string& code) {
    const std::set<std::string> types{"bool", "int",   "uint",  "float", "vec2", "vec3",
                                      "vec4", "ivec2", "uvec2", "uvec4", "mat3", "sampler2D"};
    std::set<std::string> globals, locals;
    std::istringstream lines(code);
    for (std::string line; std::getline(lines, line);) {
        line.erase(std::min(line.find("//"), line.size()));
        bool global = !line.starts_with(' ');
        if (global && !line.starts_with('#')) locals.clear();
        std::string spaced;
        for (const char c : line)
            spaced += std::string_view("(),;").find(c) == std::string::npos
                          ? std::string{c}
                          : std::string{' ', c, ' '};
        std::istringstream words(spaced);
        for (std::string last, word; words >> word; last = word) {
            if (word.starts_with("mat") && word.size() == 6 && word[4] == 'x')
                throw std::runtime_error("Godot has no " + word);
            if (!types.contains(last) || word == "(") continue;
            if (globals.contains(word) || !(global ? globals : locals).insert(word).second)
                throw std::runtime_error("Godot would not let it define " + word + " again");
            global = false;
        }
    }
}

}  // namespace

Program Program::link(const std::string& code) {
    check_dialect(code);
    if (!code.starts_with("shader_type spatial;")) throw std::runtime_error("it has no type");
    Program program{glCreateProgram()};
    std::array<char, 4096> log{};
    std::string logs;
    for (const bool vertex : {true, false}) {
        const GLuint shader = glCreateShader(vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        const std::string source = translate(code, vertex, program);
        const char* text = source.c_str();
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        logs += log.data();
        glAttachShader(program.name, shader);
    }
    const std::array captured{"shim_world", "shim_facing", "shim_tint", "UV"};
    glTransformFeedbackVaryings(program.name, 4, captured.data(), GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program.name);
    GLint linked = 0;
    glGetProgramiv(program.name, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program.name, log.size(), nullptr, log.data());
    if (linked == 0) throw std::runtime_error(logs + log.data());
    return program;
}

}  // namespace populace::test::godot
