#pragma once

#include <queue>
#include <span>
#include <vector>

#include "crowd/bake/posed_points.h"

namespace populace::baking {

/// Simplifies one surface by moving a point onto its neighbour, the cheapest first (Klein et al.
/// 1996). Each triangle answers for the points that were lost under it, so the error is measured
/// against the whole surface, in every pose, and never estimated.
///
/// Points keep their skin weights. A triangle keeps to its own side of a seam, and a seam or border
/// moves no further than the surface may.
class Simplifier {
public:
    /// Two vertices of the mesh: one for the position and weights, and one for the rest. They are
    /// the same unless a seam has moved.
    struct Corner {
        std::uint32_t place;
        std::uint32_t look;
    };

    /// `mesh` must outlive it.
    Simplifier(const Mesh& mesh, PosedPoints points, bool keep_borders);

    /// Three corners for each triangle that is left. Each call must allow more than the last.
    [[nodiscard]] std::vector<Corner> within(float error);

private:
    struct Face {
        glm::uvec3 points;
        glm::uvec3 looks;
        std::uint32_t chart = 0;           ///< Faces that no seam divides have the same.
        std::vector<std::uint32_t> wards;  ///< The lost points that it answers for.

        [[nodiscard]] int corner_at(std::uint32_t point) const {
            return points.x == point ? 0 : points.y == point ? 1 : points.z == point ? 2 : -1;
        }
    };

    struct Collapse {
        float cost = std::numeric_limits<float>::infinity();
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        /// It leaves each ward with its own chart. Otherwise its edge is short.
        bool strict = true;
        float border = 0.0F;  ///< How far it leaves the border from the whole one.

        bool operator>(const Collapse& other) const {
            return std::pair(cost, from) > std::pair(other.cost, other.from);
        }
    };

    struct Point {
        std::vector<std::uint32_t> faces;
        float border = 0.0F;  ///< As in `Collapse`, for the edges at it.
        float queued = 0.0F;  ///< The cost of its entry in the queue that counts.
    };

    /// A face as a collapse would leave it.
    struct Survivor {
        glm::uvec3 points;
        std::uint32_t face;
    };

    void find_charts();
    [[nodiscard]] bool same_looks(std::uint32_t a, std::uint32_t b) const;
    [[nodiscard]] std::uint32_t look_after(const Face& face, std::uint32_t from,
                                           std::uint32_t to) const;
    bool list_survivors(std::uint32_t from, std::uint32_t to);
    [[nodiscard]] std::pair<float, std::uint32_t> best_keeper(std::uint32_t ward,
                                                              std::uint32_t chart, float least,
                                                              float most) const;
    [[nodiscard]] float ward_cost(const Collapse& collapse, float most) const;
    void consider(std::uint32_t from, std::uint32_t to, std::span<const std::uint32_t> border,
                  Collapse& best);
    [[nodiscard]] Collapse cheapest(std::uint32_t from);
    void apply(const Collapse& collapse, float error);
    void enqueue(const Collapse& collapse);

    const Mesh& mesh_;
    PosedPoints posed_;
    bool keep_borders_;
    std::vector<Face> faces_;
    std::vector<bool> gone_;
    std::vector<Point> points_;
    std::vector<Survivor> survivors_;
    std::priority_queue<Collapse, std::vector<Collapse>, std::greater<>> queue_;
};

}  // namespace populace::baking
