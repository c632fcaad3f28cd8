#include "samples/nature/growth.h"

#include <utility>

#include <glm/gtc/color_space.hpp>

namespace populace::samples::nature {

glm::vec3 linear(std::uint32_t hex) {
    return glm::convertSRGBToLinear(glm::vec3(hex >> 16U, (hex >> 8U) & 255U, hex & 255U) / 255.0F);
}

glm::vec3 Arc::at(float t) const {
    return glm::mix(glm::mix(from, bend, t), glm::mix(bend, to, t), t);
}

glm::vec3 Arc::direction(float t) const {
    return glm::normalize(glm::mix(bend - from, to - bend, t));
}

glm::mat2x3 across(const glm::vec3& axis) {
    const glm::vec3 aside = std::abs(axis.y) < 0.95F ? up : glm::vec3(1.0F, 0.0F, 0.0F);
    const glm::vec3 first = glm::normalize(glm::cross(aside, axis));
    return {first, glm::cross(axis, first)};
}

std::uint32_t Growth::add(const Point& point) {
    mesh_.positions.push_back(point.position);
    mesh_.normals.push_back(glm::normalize(point.normal));
    mesh_.colors.emplace_back(glm::clamp(point.color, 0.0F, 1.0F), 1.0F);
    mesh_.uvs[0].push_back(point.uv);
    return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
}

void Growth::triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const std::vector<glm::vec3>& p = mesh_.positions;
    if (p[a] == p[b] || p[b] == p[c] || p[c] == p[a]) return;
    const glm::vec3 normal = mesh_.normals[a] + mesh_.normals[b] + mesh_.normals[c];
    if (glm::dot(glm::cross(p[b] - p[a], p[c] - p[a]), normal) < 0.0F) std::swap(b, c);
    mesh_.indices.insert(mesh_.indices.end(), {a, b, c});
}

void Growth::grid(int columns, int rows, const std::function<Point(int, int)>& point_at) {
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const std::uint32_t here = add(point_at(column, row));
            if (row == 0 || column == 0) continue;
            triangle(here - columns - 1, here - columns, here);
            triangle(here - columns - 1, here, here - 1);
        }
    }
}

void Growth::blade(const Blade& blade, std::span<const float> outline) {
    glm::uvec2 last(0);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(outline.size() - 1);
        const glm::vec3 face = glm::normalize(glm::cross(blade.side, blade.spine.direction(t)));
        const glm::vec3 normal = up + (face.y < 0.0F ? -0.4F : 0.4F) * face;
        const glm::vec3 color = glm::mix(blade.root_color, blade.tip_color, t);
        glm::uvec2 edge(add({blade.spine.at(t) - blade.side * outline[i], normal, color}));
        if (outline[i] > 0.0F)
            edge.y = add({blade.spine.at(t) + blade.side * outline[i], normal, color});
        if (i > 0) {
            triangle(last.x, last.y, edge.y);
            triangle(last.x, edge.y, edge.x);
        }
        last = edge;
    }
}

void Growth::tube(const Arc& spine, int sides, std::span<const float> radii,
                  const glm::vec3& root_color, const glm::vec3& tip_color) {
    const float length = glm::distance(spine.from, spine.to);
    const float repeats = length / (3.0F * full_turn * radii[radii.size() / 2]);
    glm::vec3 first = across(spine.direction(0.0F))[0];
    grid(sides + 1, static_cast<int>(radii.size()), [&](int side, int ring) {
        const float t = static_cast<float>(ring) / static_cast<float>(radii.size() - 1);
        const glm::vec3 axis = spine.direction(t);
        if (side == 0) first = glm::normalize(first - axis * glm::dot(first, axis));
        const float angle =
            full_turn * static_cast<float>(side % sides) / static_cast<float>(sides);
        const glm::vec3 out = first * std::cos(angle) + glm::cross(axis, first) * std::sin(angle);
        return Point{spine.at(t) + out * radii[ring],
                     out,
                     glm::mix(root_color, tip_color, t),
                     {static_cast<float>(side) / static_cast<float>(sides), t * repeats}};
    });
}

void Growth::add_to(Model& model, Material material, Image image) && {
    if (image.pixels.empty()) {
        mesh_.uvs.clear();
    } else {
        const Wrap wrap = material.alpha_mode == AlphaMode::mask ? Wrap::clamp : Wrap::repeat;
        material.base_color_map = {static_cast<std::uint32_t>(model.images.size()), 0, wrap, wrap};
        image.name = material.name;
        model.images.push_back(std::move(image));
    }
    model.nodes.resize(1);
    mesh_.name = material.name;
    mesh_.material = static_cast<std::uint32_t>(model.materials.size());
    model.materials.push_back(std::move(material));
    model.meshes.push_back(std::move(mesh_));
}

Model herb(Growth growth) {
    Model model;
    std::move(growth).add_to(model, {.name = "herb", .double_sided = true});
    return model;
}

}  // namespace populace::samples::nature
