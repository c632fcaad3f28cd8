#include "godot/shim.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/color_space.hpp>

#include "godot/program.h"
#include "populace/image_io.h"
#include "populace/model_io.h"
#include "populace/skinner.h"
#include "render/context.h"
#include "render/framebuffer.h"
#include "support/testing.h"

namespace populace::test::godot {
namespace {

/// What Godot's importer would make of a `.glb`'s material, more or less.
const char* const scenery_shader = R"(shader_type spatial;
uniform sampler2D map : source_color, filter_linear_mipmap;
varying vec3 v_color;
void vertex() {
    v_color = CUSTOM0.rgb;
}
void fragment() {
    ALBEDO = v_color * texture(map, UV).rgb;
}
)";

Variant holding(const Object& object) {
    return {.type = "Object", .object = std::make_shared<Object>(object)};
}

Variant texture_of(const Image& image) {
    const auto text = [](const std::string& bytes) { return Variant{"String", {}, bytes}; };
    const auto number = [](double value) { return Variant{"int", {value}}; };
    const std::string bytes(reinterpret_cast<const char*>(image.pixels.data()),
                            4 * image.pixels.size());
    const Variant data{.items = {text("data"), text(bytes), text("format"), text("RGBA8"),
                                 text("width"), number(image.width), text("height"),
                                 number(image.height), text("mipmaps"), number(0)}};
    return holding({.properties = {{"image", holding({.properties = {{"data", data}}})}}});
}

std::vector<MeshSurface> scenery_surfaces(const std::filesystem::path& file) {
    Warnings warnings;
    const Model model = must(freeze(must(read_model(file, warnings)), {}));
    std::vector<MeshSurface> surfaces(model.materials.size());
    for (const Mesh& mesh : model.meshes) {
        const Material& material = model.materials[mesh.material];
        MeshSurface& surface = surfaces[mesh.material];
        if (!surface.material) {
            const Variant code{"String", {}, scenery_shader};
            surface = {{}, {{}}, {0.0}, std::make_shared<Object>()};
            surface.material->properties["shader"] = holding({.properties = {{"code", code}}});
            if (const auto& map = material.base_color_map)
                surface.material->properties["shader_parameter/map"] =
                    texture_of(model.images[map->image]);
        }
        for (std::size_t i = mesh.indices.size(); i-- > 0;)
            surface.levels[0].push_back(mesh.indices[i] + surface.vertices.size());
        for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
            surface.vertices.push_back({mesh.positions[v], mesh.normals[v],
                                        mesh.uvs.empty() ? glm::vec2(0) : mesh.uvs[0][v]});
            surface.vertices.back().custom[0] =
                material.base_color * (mesh.colors.empty() ? glm::vec4(1) : mesh.colors[v]);
        }
    }
    std::erase_if(surfaces, [](const MeshSurface& surface) { return !surface.material; });
    return surfaces;
}

void upload_texture(const Object& texture, const std::string& hints) {
    const auto hinted = [&](const char* hint) { return hints.find(hint) != std::string::npos; };
    const Variant loaded =
        texture.file.empty() ? Variant{} : texture_of(must(read_image(texture.file)));
    const Variant& data = (*(loaded.object ? *loaded.object : texture)["image"].object)["data"];
    const bool floats = data["format"].bytes == "RGBAFloat";
    if (!floats && data["format"].bytes != "RGBA8") throw std::runtime_error("no such format");
    const GLint format = floats ? GL_RGBA32F : hinted("source_color") ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    glm::ivec2 size(data["width"].number(), data["height"].number());
    const bool has_mips = data["mipmaps"].number() > 0;
    const std::string& bytes = data["data"].bytes;
    std::size_t at = 0;
    for (int level = 0;; ++level, size = glm::max(size / 2, 1)) {
        const std::size_t end = at + std::size_t(floats ? 16 : 4) * size.x * size.y;
        if (end > bytes.size()) throw std::runtime_error("an image is short");
        glTexImage2D(GL_TEXTURE_2D, level, format, size.x, size.y, 0, GL_RGBA,
                     floats ? GL_FLOAT : GL_UNSIGNED_BYTE, &bytes[std::exchange(at, end)]);
        if (!has_mips || size == glm::ivec2(1)) break;
    }
    if (at != bytes.size()) throw std::runtime_error("an image is long");
    if (hinted("mipmap") && !has_mips) glGenerateMipmap(GL_TEXTURE_2D);
    const GLint filter = hinted("nearest") ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    hinted("mipmap") ? GL_LINEAR_MIPMAP_LINEAR : filter);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis,
                        hinted("repeat_disable") ? GL_CLAMP_TO_EDGE : GL_REPEAT);
}

void set_numbers(GLint place, const Uniform& uniform, const Variant* given) {
    const std::map<std::string, std::string> types{{"float", "float"},
                                                   {"int", "int"},
                                                   {"vec2", "Vector2"},
                                                   {"vec3", "Vector3"},
                                                   {"vec4", "Vector4"}};
    if (given != nullptr && given->type != types.at(uniform.type))
        throw std::runtime_error("a " + uniform.type + " is given a " + given->type);
    std::vector<float> v = uniform.fallback;
    if (given != nullptr) v.assign(given->numbers.begin(), given->numbers.end());
    v.resize(4);
    if (uniform.type == "int") glUniform1i(place, static_cast<GLint>(v[0]));
    if (uniform.type == "float") glUniform1f(place, v[0]);
    if (uniform.type == "vec2") glUniform2fv(place, 1, v.data());
    if (uniform.type == "vec3") glUniform3fv(place, 1, v.data());
    if (uniform.type == "vec4") glUniform4fv(place, 1, v.data());
}

template <class T>
void feed(GLuint buffer, const std::vector<T>& items, GLuint first,
          const std::vector<int>& widths) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(items) * sizeof(T), items.data(), GL_STREAM_DRAW);
    std::uintptr_t offset = 0;
    GLuint location = first;
    for (const int width : widths) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, width, GL_FLOAT, GL_FALSE, sizeof(T),
                              std::bit_cast<const void*>(offset));
        glVertexAttribDivisor(location++, first > 0 ? 1 : 0);
        offset += sizeof(float) * width;
    }
}

glm::vec3 linear(const Variant& color) {
    return glm::convertSRGBToLinear(glm::vec3(color.vec3()));
}

}  // namespace

struct Shim::State {
    std::unique_ptr<render::Context> context = must(render::Context::create());
    std::map<std::string, Program> programs;
    std::map<std::shared_ptr<Object>, GLuint> textures;
    std::array<GLuint, 4> buffers{};
    Variant white = texture_of({{}, 1, 1, {glm::u8vec4(255)}});

    glm::mat4 camera{1.0F}, projection{1.0F};
    glm::vec3 to_sun{}, sun{}, ambient{};
    glm::vec4 fog{};
    float pixel_angle = 0.0F;  ///< If set, what plants.gd would give the materials.

    const Program& use(const Object& material) {
        const std::string& code = (*material["shader"].object)["code"].bytes;
        if (!programs.contains(code)) programs[code] = Program::link(code);
        const Program& program = programs[code];
        glUseProgram(program.name);
        for (const auto& [key, value] : material.properties) {
            if (key != "shader" && !program.uniforms.contains(key.substr(key.find('/') + 1)))
                throw std::runtime_error("the shader lacks " + key);
        }
        GLint unit = 0;
        for (const auto& [name, uniform] : program.uniforms) {
            const std::string key = "shader_parameter/" + name;
            const GLint place = glGetUniformLocation(program.name, name.c_str());
            if (uniform.type != "sampler2D") {
                set_numbers(place, uniform, material.has(key) ? &material[key] : nullptr);
                if (name == "pixel_angle" && pixel_angle > 0) glUniform1f(place, pixel_angle);
                continue;
            }
            const std::shared_ptr<Object>& texture =
                (material.has(key) ? material[key] : white).object;
            const auto [found, fresh] = textures.try_emplace(texture);
            if (fresh) glGenTextures(1, &found->second);
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, found->second);
            if (fresh) upload_texture(*texture, uniform.hints);
            glUniform1i(place, unit++);
        }
        return program;
    }

    void prepare(const MeshSurface& surface, const std::vector<Instance>& instances,
                 const glm::mat4& to_world, double seconds) {
        const Program& program = use(*surface.material);
        const auto at = [&](const char* name) { return glGetUniformLocation(program.name, name); };
        const glm::mat4 view = glm::inverse(camera);
        glUniform1f(at("TIME"), static_cast<float>(seconds));
        glUniformMatrix4fv(at("VIEW_MATRIX"), 1, GL_FALSE, &view[0].x);
        glUniformMatrix4fv(at("MAIN_CAM_INV_VIEW_MATRIX"), 1, GL_FALSE, &camera[0].x);
        glUniformMatrix4fv(at("shim_node"), 1, GL_FALSE, &to_world[0].x);
        glUniformMatrix4fv(at("shim_projection"), 1, GL_FALSE, &projection[0].x);
        glUniform3fv(at("shim_to_sun"), 1, &to_sun.x);
        glUniform3fv(at("shim_sun"), 1, &sun.x);
        glUniform3fv(at("shim_ambient"), 1, &ambient.x);
        glUniform4fv(at("shim_fog"), 1, &fog.x);
        program.two_sided ? glDisable(GL_CULL_FACE) : glEnable(GL_CULL_FACE);
        feed(buffers[0], surface.vertices, 0, {3, 3, 2, 4, 4, 4, 4});
        feed(buffers[1], instances, 7, {4, 4, 4, 4, 4});
    }

    /// `pixel` is how many metres a pixel covers at the nearest point of its box.
    void draw(const std::vector<MeshSurface>& surfaces, const std::vector<Instance>& instances,
              const glm::mat4& to_world, double pixel, double seconds) {
        for (const MeshSurface& surface : surfaces) {
            std::size_t level = 0;
            while (level + 1 < surface.edges.size() && surface.edges[level + 1] <= pixel) ++level;
            const std::vector<std::uint32_t>& indices = surface.levels[level];
            prepare(surface, instances, to_world, seconds);
            glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[2]);
            glBufferData(GL_ELEMENT_ARRAY_BUFFER, 4 * std::ssize(indices), indices.data(),
                         GL_STREAM_DRAW);
            glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(indices.size()),
                                    GL_UNSIGNED_INT, nullptr,
                                    static_cast<GLsizei>(instances.size()));
        }
    }

    void draw_multimeshes(const Object& root, double seconds) {
        std::map<const Object*, std::vector<MeshSurface>> meshes;
        for (const auto& [node, to_world] : find_all(root, "MultiMeshInstance3D")) {
            const glm::dvec3 lens(glm::inverse(to_world) * glm::dvec4(camera[3]));
            const glm::dvec3 low = (*node)["custom_aabb"].vec3(),
                             size = (*node)["custom_aabb"].vec3(3);
            const double away = glm::distance(lens, glm::clamp(lens, low, low + size));
            const Object& multimesh = *(*node)["multimesh"].object;
            std::vector<Instance> instances = instances_of(multimesh);
            if (node->has("metadata/counts")) {
                if (glm::distance(lens, low + size / 2.0) >
                    (*node)["visibility_range_end"].number())
                    continue;
                const std::vector<double>& counts = (*node)["metadata/counts"].numbers;
                const auto step =
                    static_cast<std::size_t>(away / (*node)["metadata/step"].number());
                instances.resize(
                    static_cast<std::size_t>(counts[std::min(step, counts.size() - 1)]));
            }
            const Object* mesh = multimesh["mesh"].object.get();
            if (!meshes.contains(mesh)) meshes[mesh] = surfaces_of(*mesh);
            draw(meshes[mesh], instances, to_world, away * pixel_angle, seconds);
        }
    }

    void set_light(const Object& root) {
        const auto [light, turn] = find_all(root, "DirectionalLight3D").at(0);
        const Object& air = *(*find_all(root, "WorldEnvironment").at(0).node)["environment"].object;
        to_sun = turn[2];
        sun =
            linear((*light)["light_color"]) * static_cast<float>((*light)["light_energy"].number());
        ambient = linear(air["ambient_light_color"]);
        fog = {linear(air["fog_light_color"]), air["fog_depth_end"].number()};
    }
};

Shim::Shim() : state_(std::make_unique<State>()) {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(4, state_->buffers.data());
    render::Framebuffer::create().attach_storage(GL_COLOR_ATTACHMENT0, 0, 1, 1);
}

Shim::~Shim() = default;

std::vector<ShadedVertex> Shim::run(const MeshSurface& surface,
                                    const std::vector<Instance>& instances,
                                    const glm::dmat4& to_world) {
    state_->camera[3] = {eye, 1.0F};
    state_->prepare(surface, instances, to_world, time);
    std::vector<ShadedVertex> out(surface.vertices.size() * instances.size());
    const auto bytes = static_cast<GLsizeiptr>(out.size() * sizeof(ShadedVertex));
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, state_->buffers[3]);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArraysInstanced(GL_POINTS, 0, static_cast<GLsizei>(surface.vertices.size()),
                          static_cast<GLsizei>(instances.size()));
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, out.data());
    must(render::check_gl("running a vertex shader"));
    return out;
}

Image Shim::picture(const Object& root, std::uint32_t width, std::uint32_t height,
                    std::size_t camera) {
    State& s = *state_;
    const glm::ivec2 size(width, height);
    const auto [lens, place] = find_all(root, "Camera3D").at(camera);
    const double fov = glm::radians((*lens)["fov"].number());
    s.camera = place;
    s.projection = glm::perspective(fov, 1.0 * width / height, 0.5, (*lens)["far"].number());
    s.pixel_angle = static_cast<float>(2 * std::tan(fov / 2) / height);
    s.set_light(root);
    render::Framebuffer target = render::Framebuffer::create();
    for (const GLenum kind : {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT})
        target.attach_storage(kind, 0, size.x, size.y);
    glViewport(0, 0, size.x, size.y);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_DEPTH_TEST);
    glFrontFace(GL_CW);
    glClearColor(s.fog.r, s.fog.g, s.fog.b, 1.0F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const auto& [node, to_world] : find_all(root, "PackedScene"))
        s.draw(scenery_surfaces(node->file), {{glm::mat3x4(1.0F)}}, to_world, 0.0, time);
    s.draw_multimeshes(root, time);
    Image image{{}, width, height, std::vector<glm::u8vec4>(std::size_t{width} * height)};
    for (int y = 0; y < size.y; ++y) {
        glReadPixels(0, size.y - 1 - y, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &image.pixels[std::size_t{width} * y]);
    }
    must(render::check_gl("drawing a scene"));
    return image;
}

}  // namespace populace::test::godot
