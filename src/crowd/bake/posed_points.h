#pragma once

#include <cstdint>
#include <vector>

#include "populace/mesh.h"

namespace populace::baking {

/// The distinct points of a mesh, each in several poses, and distances that hold in all of those.
class PosedPoints {
public:
    /// Each pose has a position for each vertex.
    PosedPoints(const Mesh& mesh, const std::vector<std::vector<glm::vec3>>& poses);

    [[nodiscard]] std::size_t size() const { return vertices_.size(); }
    [[nodiscard]] std::uint32_t point_of(std::uint32_t vertex) const { return points_[vertex]; }
    [[nodiscard]] const std::vector<std::uint32_t>& vertices_at(std::uint32_t point) const {
        return vertices_[point];
    }

    /// In the first pose.
    [[nodiscard]] glm::vec3 cross(const glm::uvec3& triangle) const {
        return glm::cross(at(triangle.y)[0] - at(triangle.x)[0],
                          at(triangle.z)[0] - at(triangle.x)[0]);
    }

    /// How far a point strays from the spot of a triangle that is nearest in the first pose.
    /// Corners may repeat. Once it knows that to be `enough` or more, it may return less than the
    /// truth.
    [[nodiscard]] float gap(std::uint32_t point, const glm::uvec3& triangle, float enough) const;

private:
    [[nodiscard]] const glm::vec3* at(std::uint32_t point) const {
        return &positions_[point * poses_];
    }

    std::size_t poses_;
    std::vector<glm::vec3> positions_;
    std::vector<std::uint32_t> points_;
    std::vector<std::vector<std::uint32_t>> vertices_;
};

}  // namespace populace::baking
