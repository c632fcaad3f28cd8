#include "crowd/bake/posed_points.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace populace::baking {
namespace {

/// The weights of the corners at the triangle's nearest point.
glm::vec3 nearest_weights(const std::array<glm::vec3, 3>& corners, const glm::vec3& point) {
    const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    glm::vec3 inside(0.0F);
    glm::vec3 best(1.0F, 0.0F, 0.0F);
    float least = std::numeric_limits<float>::infinity();
    for (int i = 0; i < 3; ++i) {
        const int next = i == 2 ? 0 : i + 1;
        const glm::vec3 edge = corners[next] - corners[i];
        const glm::vec3 offset = point - corners[i];
        inside[3 - i - next] = glm::dot(glm::cross(edge, offset), normal);
        if (inside[3 - i - next] > 0.0F) continue;
        const float share =
            std::clamp(glm::dot(edge, offset) / (glm::dot(edge, edge) + 1e-30F), 0.0F, 1.0F);
        const glm::vec3 gap = offset - edge * share;
        if (glm::dot(gap, gap) >= least) continue;
        least = glm::dot(gap, gap);
        best = {};
        best[i] = 1.0F - share;
        best[next] = share;
    }
    return std::isinf(least) ? inside / (inside.x + inside.y + inside.z) : best;
}

}  // namespace

PosedPoints::PosedPoints(const Mesh& mesh, const std::vector<std::vector<glm::vec3>>& poses)
    : poses_(poses.size()) {
    std::map<std::array<float, 6>, std::uint32_t> known;
    for (std::uint32_t v = 0; v < mesh.positions.size(); ++v) {
        const glm::vec3& a = mesh.positions[v];
        glm::vec3 b(0.0F);
        for (const std::vector<glm::vec3>& pose : poses) b += pose[v];
        const auto [found, fresh] =
            known.try_emplace({a.x, a.y, a.z, b.x, b.y, b.z}, vertices_.size());
        points_.push_back(found->second);
        if (fresh) {
            vertices_.emplace_back();
            for (const std::vector<glm::vec3>& pose : poses) positions_.push_back(pose[v]);
        }
        vertices_[found->second].push_back(v);
    }
}

[[gnu::flatten]] float PosedPoints::gap(std::uint32_t point, const glm::uvec3& triangle,
                                        float enough) const {
    const glm::vec3 *a = at(triangle.x), *b = at(triangle.y), *c = at(triangle.z), *own = at(point);
    const glm::vec3 weights = nearest_weights({a[0], b[0], c[0]}, own[0]);
    float worst = 0.0F;
    for (std::size_t p = 0; p < poses_ && worst <= enough * enough; ++p) {
        const glm::vec3 gap = weights.x * a[p] + weights.y * b[p] + weights.z * c[p] - own[p];
        worst = std::max(worst, glm::dot(gap, gap));
    }
    return std::sqrt(worst);
}

}  // namespace populace::baking
