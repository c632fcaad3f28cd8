#include "foliage/lod/shading.h"

#include <algorithm>
#include <array>

namespace populace::foliage {
namespace {

/// Of its area, on average over all directions.
float shown_share(const Piece& piece) {
    return piece.thin ? 0.5F : 0.25F;
}

/// The plant as a cloud: how much light each part of its bounds stops.
class Cloud {
public:
    Cloud(std::span<const Piece> pieces, const Box& bounds)
        : step_(std::max({bounds.size().x, bounds.size().y, bounds.size().z}) / (side - 1)),
          corner_(bounds.center() - 0.5F * side * step_),
          depths_(std::size_t{side} * side * side) {
        for (const Piece& piece : pieces) {
            const float shown = shown_share(piece) / (step_ * step_);
            for (const Speck& speck : piece.specks) {
                const int cell = cell_at(speck.position);
                if (cell >= 0) depths_[cell] += shown * speck.area * speck.color.a;
            }
        }
    }

    /// The optical depth from just off `point` outward.
    [[nodiscard]] float depth(const glm::vec3& point, const glm::vec3& direction) const {
        float sum = 0.0F;
        for (int i = 1;; ++i) {
            const int cell = cell_at(point + direction * (step_ * (static_cast<float>(i) + 0.5F)));
            if (cell < 0) return sum;
            sum += depths_[cell];
        }
    }

private:
    static constexpr int side = 14;

    [[nodiscard]] int cell_at(const glm::vec3& point) const {
        const glm::vec3 at = (point - corner_) / step_;
        for (int k = 0; k < 3; ++k) {
            if (!(at[k] >= 0.0F && at[k] < side)) return -1;
        }
        const glm::ivec3 cell(at);
        return (cell.z * side + cell.y) * side + cell.x;
    }

    float step_;
    glm::vec3 corner_;
    std::vector<float> depths_;
};

/// How much of a plant shows from the side, summed over slices in which its surfaces lie at random.
float cover_of(std::span<const Piece> pieces, const Box& bounds) {
    constexpr int count = 6;
    std::array<Box, count> slices;
    std::array<float, count> areas{};
    // A flat plant, such as a lily pad, is seen from a little above.
    const glm::vec3 size = bounds.size();
    const float height = std::max(size.y, 0.3F * std::min(size.x, size.z)) + 1e-9F;
    for (const Piece& piece : pieces) {
        for (const Speck& speck : piece.specks) {
            const auto slice = std::clamp(
                static_cast<int>((speck.position.y - bounds.min.y) / height * count), 0, count - 1);
            slices[slice].add(speck.position);
            areas[slice] += shown_share(piece) * speck.area * speck.color.a;
        }
    }
    float sum = 0.0F;
    for (int s = 0; s < count; ++s) {
        const float outline = std::max(slices[s].size().x, slices[s].size().z) * height / count;
        if (outline > 0.0F) sum += outline * (1.0F - std::exp(-areas[s] / outline));
    }
    return sum;
}

void light_vertex(const Cloud& cloud, bool thin, PlantVertex& vertex) {
    constexpr int rays = 24;
    float seen = 0.0F;
    float all = 0.0F;
    glm::vec3 open(0.0F);
    for (int i = 0; i < rays; ++i) {
        const float y = 1.0F - (2.0F * static_cast<float>(i) + 1.0F) / rays;
        const float turn = 2.399963F * static_cast<float>(i);
        const float out = std::sqrt(1.0F - y * y);
        const glm::vec3 direction(out * std::cos(turn), y, out * std::sin(turn));
        // Leaves pass some light on, so they count for less than they hide.
        const float through = std::exp(-0.6F * cloud.depth(vertex.position, direction));
        const float facing = thin ? 1.0F : std::max(glm::dot(direction, vertex.normal), 0.02F);
        const float weight = facing * std::max(y + 0.5F, 0.1F);
        seen += weight * through;
        all += weight;
        open += direction * through;
    }
    vertex.openness = seen / all;
    if (!thin) return;
    const glm::vec3 upper = vertex.normal.y < 0.0F ? -vertex.normal : vertex.normal;
    const glm::vec3 bent = upper + open * (5.0F / (rays * std::max(vertex.openness, 0.15F)));
    if (glm::length(bent) > 1e-3F) vertex.normal = glm::normalize(bent);
}

}  // namespace

void set_wind_and_color(std::span<const glm::vec3> painted, PlantMesh& mesh) {
    const auto height = [&](const PlantVertex& vertex) {
        return std::max(vertex.position.y, 0.0F) / std::max(mesh.bounds.max.y, 1e-9F);
    };
    Box colors;
    bool grey = true;
    glm::vec2 at_roots(0.0F);
    for (std::size_t v = 0; v < painted.size(); ++v) {
        const glm::vec3& c = painted[v];
        colors.add(c);
        grey = grey && std::abs(c.r - c.g) < 0.02F && std::abs(c.r - c.b) < 0.02F;
        if (height(mesh.vertices[v]) < 0.05F) at_roots += glm::vec2(c.r, 1.0F);
    }
    const bool red_alone = colors.max.g < 0.02F && colors.max.b < 0.02F;
    const bool weights = (grey || red_alone) && at_roots.x < 0.3F * colors.max.r * at_roots.y;
    for (std::size_t v = 0; v < painted.size(); ++v) {
        PlantVertex& vertex = mesh.vertices[v];
        const float ramp = weights ? std::max(painted[v].r / colors.max.r, 0.0F) : height(vertex);
        vertex.wind = ramp * height(vertex);
        // A grey ramp is also shade, but at full strength it would turn the roots black.
        if (weights && grey) vertex.color *= glm::mix(0.35F, 1.0F, ramp);
        if (!weights) vertex.color *= painted[v];
    }
}

void set_shading(std::span<const Piece> pieces, PlantMesh& mesh) {
    const Cloud cloud(pieces, mesh.bounds);
    glm::vec4 color(0.0F);
    for (const Piece& piece : pieces) {
        float openness = 0.0F;
        for (const std::uint32_t v : piece.vertices) {
            mesh.vertices[v].thin = piece.thin ? 1.0F : 0.0F;
            light_vertex(cloud, piece.thin, mesh.vertices[v]);
            openness += mesh.vertices[v].openness / static_cast<float>(piece.vertices.size());
        }
        // Among others of its kind, it is mostly its top that shows.
        for (const Speck& speck : piece.specks) {
            const float height =
                (speck.position.y - mesh.bounds.min.y) / (mesh.bounds.size().y + 1e-9F);
            color +=
                speck.color * (speck.color.a * speck.area * openness * (0.05F + height * height));
        }
    }
    mesh.color = color.a > 0.0F ? glm::vec3(color) / color.a : glm::vec3(0.0F);
    mesh.cover = cover_of(pieces, mesh.bounds);
}

}  // namespace populace::foliage
