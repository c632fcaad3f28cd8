#include <cstring>
#include <set>
#include <sstream>

#include "godot/reader.h"

namespace populace::test::godot {
namespace {

void require(bool holds, const std::string& what) {
    if (!holds) throw std::runtime_error("Godot would refuse it: " + what);
}

/// From the class reference: each class, its parent, and then properties and their types.
const char* const reference = R"(
Node - script Object
Node3D Node transform Transform3D
GeometryInstance3D Node3D cast_shadow int gi_mode int custom_aabb AABB visibility_range_end float
MultiMeshInstance3D GeometryInstance3D multimesh Object
MeshInstance3D GeometryInstance3D mesh Object
Camera3D Node3D current bool fov float far float
DirectionalLight3D Node3D light_color Color light_energy float shadow_enabled bool
DirectionalLight3D Node3D directional_shadow_max_distance float
WorldEnvironment Node environment Object
Environment - background_mode int sky Object ambient_light_source int ambient_light_color Color
Environment - ambient_light_sky_contribution float
Environment - fog_enabled bool fog_mode int fog_light_color Color fog_density float
Environment - fog_sky_affect float fog_depth_begin float fog_depth_end float
Sky - sky_material Object
ProceduralSkyMaterial - sky_top_color Color sky_horizon_color Color ground_bottom_color Color
ProceduralSkyMaterial - ground_horizon_color Color
StandardMaterial3D - albedo_color Color
PlaneMesh - material Object size Vector2
MultiMesh - transform_format int use_colors bool use_custom_data bool instance_count int
MultiMesh - mesh Object buffer PackedFloat32Array
ArrayMesh - _surfaces Array
ShaderMaterial - shader Object
Shader - code String
Image - data Dictionary
ImageTexture - image Object
PackedScene - _bundled Dictionary
)";

std::string type_of_property(const std::string& type, const std::string& key) {
    static const auto types = [] {
        std::map<std::pair<std::string, std::string>, std::string> all;
        std::istringstream lines(reference);
        for (std::string line, name, property; std::getline(lines, line);) {
            std::istringstream words(line);
            if (words >> name) words >> all[{name, ""}];
            while (words >> property) words >> all[{name, property}];
        }
        return all;
    }();
    for (std::string at = type; types.contains({at, ""}); at = types.at({at, ""})) {
        if (types.contains({at, key})) return types.at({at, key});
    }
    return "nothing";
}

template <class T>
T read_at(const std::string& bytes, std::size_t at) {
    require(at + sizeof(T) <= bytes.size(), "an array is short");
    T value;
    std::memcpy(static_cast<void*>(&value), &bytes[at], sizeof value);
    return value;
}

std::vector<std::uint32_t> indices_in(const std::string& bytes, std::size_t vertices) {
    const std::size_t size = vertices <= 65536 ? 2 : 4;
    require(!bytes.empty() && bytes.size() % (3 * size) == 0, "a level has no whole triangles");
    std::vector<std::uint32_t> indices;
    for (std::size_t at = 0; at < bytes.size(); at += size) {
        indices.push_back(size == 2 ? read_at<std::uint16_t>(bytes, at)
                                    : read_at<std::uint32_t>(bytes, at));
        require(indices.back() < vertices, "an index is out of range");
    }
    return indices;
}

std::vector<MeshVertex> vertices_in(const Variant& surface) {
    const auto format = static_cast<std::uint64_t>(surface["format"].number());
    require(format >> 25U == 1024 && (format & 0x1C3FU) == 0x1017U, "the format is unexpected");
    int customs = 0;
    for (; customs < 4 && (format >> (6 + customs) & 1U) != 0; ++customs)
        require((format >> (13 + 3 * customs) & 7U) == 7, "a custom array is not four floats");
    const auto count = static_cast<std::size_t>(surface["vertex_count"].number());
    const std::string& points = surface["vertex_data"].bytes;
    const std::string& rest = surface["attribute_data"].bytes;
    const std::size_t stride = 8 + 16 * customs;
    require(points.size() == 20 * count && rest.size() == stride * count, "an array's size is off");
    std::vector<MeshVertex> vertices;
    for (std::size_t v = 0; v < count; ++v) {
        const glm::vec2 e(read_at<glm::u16vec2>(points, 12 * count + 8 * v));
        glm::vec3 n(e / 32767.5F - 1.0F, 0.0F);
        n.z = 1 - std::abs(n.x) - std::abs(n.y);
        for (int k = 0; k < 2; ++k) n[k] -= std::copysign(std::max(-n.z, 0.0F), n[k]);
        vertices.push_back({read_at<glm::vec3>(points, 12 * v), glm::normalize(n),
                            read_at<glm::vec2>(rest, stride * v)});
        for (int c = 0; c < customs; ++c)
            vertices[v].custom[c] = read_at<glm::vec4>(rest, stride * v + 8 + 16 * std::size_t(c));
    }
    return vertices;
}

}  // namespace

glm::dvec3 Variant::vec3(std::size_t first) const {
    return {numbers.at(first), numbers.at(first + 1), numbers.at(first + 2)};
}

const Variant& Variant::operator[](const std::string& key) const {
    for (std::size_t i = 0; i < items.size(); i += 2) {
        if (items[i].bytes == key) return items[i + 1];
    }
    throw std::runtime_error("no key " + key);
}

void Object::set(const std::string& key, Variant value) {
    const bool open = key.starts_with("metadata/") || (key.starts_with("wind_") && has("script")) ||
                      (key.starts_with("shader_parameter/") && has("shader"));
    require(open || type_of_property(type, key) == value.type,
            type + " has no " + value.type + " " + key);
    if (key == "transform_format" || key.starts_with("use_"))
        require(!has("instance_count"), key + " comes after the count");
    if (key == "buffer") require(has("instance_count") && has("mesh"), "the buffer comes early");
    require(properties.emplace(key, std::move(value)).second, key + " is set twice");
}

const Variant& Object::operator[](const std::string& key) const {
    require(has(key), type + " lacks " + key);
    return properties.at(key);
}

const Object& Object::child(const std::string& wanted) const {
    for (const auto& one : children) {
        if (one->name == wanted) return *one;
    }
    throw std::runtime_error(name + " has no child " + wanted);
}

std::vector<Placed> find_all(const Object& root, const std::string& type,
                             const glm::dmat4& parent) {
    glm::dmat4 own(1.0);
    if (root.has("transform")) {
        const Variant& t = root["transform"];
        own = glm::dmat4(glm::transpose(glm::dmat3(t.vec3(0), t.vec3(3), t.vec3(6))));
        own[3] = {t.vec3(9), 1.0};
    }
    std::vector<Placed> found;
    if (root.type == type) found.push_back({&root, parent * own});
    std::set<std::string> names;
    for (const auto& child : root.children) {
        require(!child->name.empty() && names.insert(child->name).second &&
                    child->name.find_first_of(".:@/\"%") == std::string::npos,
                "a node is named " + child->name);
        for (const Placed& one : find_all(*child, type, parent * own)) found.push_back(one);
    }
    return found;
}

std::vector<Instance> instances_of(const Object& multimesh) {
    require(multimesh["transform_format"].number() == 1, "it is two-dimensional");
    const auto on = [&](const char* key) {
        return multimesh.has(key) && multimesh[key].number() > 0;
    };
    const std::size_t colors = on("use_colors") ? 4 : 0;
    const std::size_t customs = on("use_custom_data") ? 4 : 0;
    std::vector<Instance> instances(static_cast<std::size_t>(multimesh["instance_count"].number()));
    const std::vector<float>& buffer = multimesh["buffer"].floats;
    require(buffer.size() == instances.size() * (12 + colors + customs),
            "the buffer's size is off");
    const float* at = buffer.data();
    for (Instance& instance : instances) {
        std::memcpy(static_cast<void*>(&instance), at, 4 * (12 + colors));
        std::memcpy(static_cast<void*>(&instance.custom), at + 12 + colors, 4 * customs);
        at += 12 + colors + customs;
    }
    return instances;
}

std::vector<MeshSurface> surfaces_of(const Object& mesh) {
    std::vector<MeshSurface> surfaces;
    for (const Variant& stored : mesh["_surfaces"].items) {
        require(stored["primitive"].number() == 3 && stored["aabb"].type == "AABB", "no triangles");
        MeshSurface surface{vertices_in(stored), {}, {0.0}, stored["material"].object};
        surface.levels = {indices_in(stored["index_data"].bytes, surface.vertices.size())};
        require(static_cast<double>(surface.levels[0].size()) == stored["index_count"].number(),
                "the index count is off");
        const std::vector<Variant>& lods = stored["lods"].items;
        for (std::size_t i = 0; i < lods.size(); i += 2) {
            surface.edges.push_back(lods[i].number());
            surface.levels.push_back(indices_in(lods.at(i + 1).bytes, surface.vertices.size()));
        }
        surfaces.push_back(std::move(surface));
    }
    return surfaces;
}

}  // namespace populace::test::godot
