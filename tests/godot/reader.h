#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "populace/space.h"

// Loads scenes as Godot 4 does, from its formats alone: it shares no code with the exporter. It
// throws at a class, property, type or order that Godot's reference does not allow.
namespace populace::test::godot {

struct Object;

struct Variant {
    std::string type;             ///< Godot's name for it.
    std::vector<double> numbers;  ///< One for a `bool`, `int` or `float`.
    std::string bytes;            ///< Of a `String` or a `PackedByteArray`.
    std::vector<float> floats;
    std::vector<Variant> items;  ///< A dictionary's keys and values take turns.
    std::shared_ptr<Object> object;

    [[nodiscard]] double number() const { return numbers.at(0); }
    [[nodiscard]] glm::dvec3 vec3(std::size_t first = 0) const;
    [[nodiscard]] const Variant& operator[](const std::string& key) const;
};

/// A resource or a node.
struct Object {
    std::string type;
    std::string name;
    std::map<std::string, Variant> properties;
    std::vector<std::shared_ptr<Object>> children;
    std::filesystem::path file;  ///< Of something that Godot would import, or of a script.

    void set(const std::string& key, Variant value);
    [[nodiscard]] bool has(const std::string& key) const { return properties.contains(key); }
    [[nodiscard]] const Variant& operator[](const std::string& key) const;
    [[nodiscard]] const Object& child(const std::string& wanted) const;
};

/// The root node. A `.glb` that it instances is a node with a `file`.
std::shared_ptr<Object> load_scene(const std::filesystem::path& path);

struct Placed {
    const Object* node;
    glm::dmat4 to_world;
};

/// The nodes of a class at or below `root`.
std::vector<Placed> find_all(const Object& root, const std::string& type,
                             const glm::dmat4& parent = glm::dmat4(1.0));

struct Instance {
    glm::mat3x4 rows;
    glm::vec4 color{1.0F};
    glm::vec4 custom{0.0F};

    [[nodiscard]] glm::mat4 matrix() const { return glm::transpose(glm::mat4(rows)); }
};

std::vector<Instance> instances_of(const Object& multimesh);

struct MeshVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
    glm::mat4 custom{0.0F};
};

struct MeshSurface {
    std::vector<MeshVertex> vertices;
    std::vector<std::vector<std::uint32_t>> levels;  ///< Clockwise.
    std::vector<double> edges;                       ///< For each level; the first is zero.
    std::shared_ptr<Object> material;
};

std::vector<MeshSurface> surfaces_of(const Object& mesh);

}  // namespace populace::test::godot
