#include "samples/town/carpentry.h"

#include <glm/gtc/matrix_transform.hpp>

#include "samples/town/surfaces.h"

namespace populace::samples::town {

void Carpentry::face(std::span<const glm::vec3> corners, const Finish& finish) {
    constexpr float texture_side = 4.0F;
    std::vector<glm::vec3> points;
    for (const glm::vec3& corner : corners) points.emplace_back(frame * glm::vec4(corner, 1.0F));
    glm::vec3 normal(0.0F);
    for (std::size_t p = 2; p < points.size(); ++p)
        normal += glm::cross(points[p - 1] - points[0], points[p] - points[0]);
    if (glm::length(normal) < 1e-7F) return;
    normal = glm::normalize(normal);
    const glm::mat2x3 plane = nature::across(normal);
    const auto stuff = static_cast<std::size_t>(finish.stuff);
    used_[stuff] = true;
    std::uint32_t first = 0;
    for (std::uint32_t p = 0; p < points.size(); ++p) {
        // Damp darkens the foot of a wall.
        const float light = glm::mix(0.72F, 1.0F, glm::smoothstep(-0.5F, 2.5F, points[p].y));
        const std::uint32_t added =
            parts_[stuff].add({points[p], normal, nature::linear(finish.color) * light,
                               points[p] * plane * glm::vec2(1, -1) / texture_side});
        if (p == 0) first = added;
        if (p >= 2) parts_[stuff].triangle(first, added - 1, added);
    }
}

void Carpentry::slab(std::span<const glm::vec3> corners, float depth, const Finish& finish) {
    const glm::vec3 back =
        -depth * glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    std::vector<glm::vec3> behind;
    for (std::size_t p = corners.size(); p-- > 0;) {
        const glm::vec3& next = corners[(p + 1) % corners.size()];
        face(std::array{corners[p], corners[p] + back, next + back, next}, finish);
        behind.push_back(corners[p] + back);
    }
    face(corners, finish);
    face(behind, finish);
}

void Carpentry::box(const glm::vec3& low, const glm::vec3& high, const Finish& finish) {
    slab(
        std::array<glm::vec3, 4>{
            {{low.x, low.y, high.z}, {high.x, low.y, high.z}, high, {low.x, high.y, high.z}}},
        high.z - low.z, finish);
}

void Carpentry::beam(const glm::vec3& from, const glm::vec3& to, float width,
                     const Finish& finish) {
    const glm::mat2x3 plane = nature::across(glm::normalize(to - from)) * (width / 2);
    slab(std::array{to - plane[0] - plane[1], to + plane[0] - plane[1], to + plane[0] + plane[1],
                    to - plane[0] + plane[1]},
         glm::distance(from, to), finish);
}

void Carpentry::turned(std::span<const glm::vec2> rings, int sides, const Finish& finish) {
    const auto at = [&](std::size_t ring, int side) {
        return nature::heading(-nature::full_turn * nature::share(side, sides)) * rings[ring].x +
               nature::up * rings[ring].y;
    };
    for (std::size_t ring = 1; ring < rings.size(); ++ring) {
        for (int side = 0; side < sides; ++side) {
            const int next = (side + 1) % sides;
            face(std::array{at(ring - 1, side), at(ring - 1, next), at(ring, next), at(ring, side)},
                 finish);
        }
    }
}

Model Carpentry::model(const char* name) && {
    static const std::array images{plaster_image(), masonry_image(), roof_image(), Image()};
    const std::array<Material, 4> materials{{{.name = "paint", .roughness = 0.9F},
                                             {.name = "stone"},
                                             {.name = "roof", .roughness = 0.8F},
                                             {.name = "glow", .emissive = {1.0F, 0.62F, 0.2F}}}};
    Model model{.name = name, .nodes = {{.name = name}}};
    for (std::size_t stuff = 0; stuff < parts_.size(); ++stuff) {
        if (used_[stuff]) std::move(parts_[stuff]).add_to(model, materials[stuff], images[stuff]);
    }
    return model;
}

glm::mat4 wall_frame(float quarters, float out) {
    return glm::translate(
        glm::rotate(glm::mat4(1.0F), quarters * glm::half_pi<float>(), nature::up),
        {0.0F, 0.0F, out});
}

}  // namespace populace::samples::town
