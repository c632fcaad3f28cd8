#include "io/engines/godot_resource.h"
#include "io/unicode.h"

#include <set>

#include <glm/gtc/color_space.hpp>

namespace populace::io::godot {
namespace {

struct Walk {
    Through through;
    std::vector<Ref> found;
    std::set<const Resource*> seen;

    void look(const Properties& properties) {
        for (const auto& [name, value] : properties) look(value);
    }

    void look(const Value& value) {
        if (const auto* ref = std::get_if<Ref>(&value)) look(*ref);
        if (const auto* members = std::get_if<Properties>(&value)) look(*members);
        if (const auto* items = std::get_if<Array>(&value)) {
            for (const Value& item : *items) look(item);
        }
    }

    void look(const Ref& ref) {
        if (!ref || !seen.insert(ref.get()).second) return;
        if (ref->file.empty() || through(*ref)) look(ref->properties);
        found.push_back(ref);
    }

    void look(const Node& node) {
        look(node.instance);
        look(node.properties);
        for (const Node& child : node.children) look(child);
    }
};

}  // namespace

Value vector(const glm::vec2& v) {
    return Numbers{"Vector2", 10, {v.x, v.y}};
}

Value vector(const glm::vec3& v) {
    return Numbers{"Vector3", 12, {v.x, v.y, v.z}};
}

Value vector(const glm::vec4& v) {
    return Numbers{"Vector4", 50, {v.x, v.y, v.z, v.w}};
}

Value aabb(const Box& box) {
    const glm::vec3 size = box.size();
    return Numbers{"AABB", 15, {box.min.x, box.min.y, box.min.z, size.x, size.y, size.z}};
}

Value transform(const glm::mat3& basis, const glm::dvec3& origin) {
    Numbers numbers{"Transform3D", 17};
    for (int i = 0; i < 9; ++i) numbers.values.push_back(basis[i % 3][i / 3]);
    for (int i = 0; i < 3; ++i) numbers.values.push_back(origin[i]);
    return numbers;
}

Value color(const glm::vec3& linear) {
    const glm::vec3 c = glm::convertLinearToSRGB(linear);
    return Numbers{"Color", 20, {c.r, c.g, c.b, 1.0}};
}

Ref resource(std::string type, Properties properties, std::string file) {
    return std::make_shared<const Resource>(
        Resource{std::move(type), std::move(properties), std::move(file)});
}

std::string well_formed(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        out += size > 0 && text[0] != '\0' ? text.substr(0, size) : "_";
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return out;
}

std::vector<Ref> used_by(const Properties& properties, Through through) {
    Walk walk{through};
    walk.look(properties);
    return std::move(walk.found);
}

std::vector<Ref> used_by(const Node& root, Through through) {
    Walk walk{through};
    walk.look(root);
    return std::move(walk.found);
}

}  // namespace populace::io::godot
