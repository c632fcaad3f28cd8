#pragma once

#include <optional>
#include <vector>

#include "foliage/bake/surface.h"
#include "populace/ground.h"
#include "world/plan.h"

namespace populace::world {

/// The highest point of the triangles at the point's x and z, with its normal.
[[nodiscard]] std::optional<GroundPoint> top_at(const foliage::Surface& surface,
                                                const glm::dvec3& point);

/// A place on a road's centre line.
struct Post {
    glm::dvec3 centre{0.0};
    glm::dvec3 right{1.0, 0.0, 0.0};  ///< Where the section's x = 1 lies, with roll and width.
    Passage passage = Passage::open;  ///< From here to the next.

    /// How much it rises in a metre to the right.
    [[nodiscard]] double tilt() const {
        return right.y / std::max(std::hypot(right.x, right.z), 0.1 * glm::length(right));
    }
};

/// The posts from `first` to `last`, on which there is a bridge or tunnel.
struct Span {
    SpanPlan plan;
    std::size_t first = 0;
    std::size_t last = 0;
    Section section;  ///< Left for the caller to fill in.
};

/// One line of a road, settled on the ground.
struct Course {
    Curve curve;              ///< To sweep.
    std::vector<Post> posts;  ///< About a metre apart. A loop ends with its first again.
    std::vector<std::size_t> point_posts;  ///< The nearest to each point that was given.
    std::vector<Span> spans;

    Section section;
    double half_width = 0.0;  ///< Of that.
    double deck = 0.0;        ///< The lowest y in it at which one could walk.
    const RoadPlan* road = nullptr;

    /// The posts at both ends of a range of points.
    [[nodiscard]] Result<std::pair<std::size_t, std::size_t>> posts_of(
        const PointRange& range) const;

    /// Straight lines through some of the posts, with their roll.
    [[nodiscard]] Curve line(std::size_t first, std::size_t last) const;
};

/// The y of the surface that one walks on, at that x.
[[nodiscard]] std::optional<float> deck_at(const Section& section, float x);

/// `grounded` says which of the curve's points take the ground's height. `road` must outlive it.
[[nodiscard]] Result<Course> plot_course(const RoadPlan& road, Curve curve,
                                         std::vector<bool> grounded, const Section& section,
                                         const foliage::Surface& ground,
                                         float tolerance = SweepOptions().tolerance);

}  // namespace populace::world
