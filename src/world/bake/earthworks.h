#pragma once

#include <span>
#include <vector>

#include "world/bake/stretch.h"

namespace populace::world {

/// What a map's roads do to the ground and the plants at any point. Any thread may ask.
class Earthworks {
public:
    /// The ground is level with a road this far past its edges, in metres. No triangle with sides
    /// up to this long can then rise through it.
    static constexpr double shoulder = 2.0;

    /// Banks end within this many metres, however steeply they must.
    static constexpr double reach = 64.0;

    /// The courses must outlive it, and their tunnels must have sections.
    explicit Earthworks(std::span<const Course> courses);

    /// The height of ground that was at that point, once it is cut and filled.
    [[nodiscard]] double shape(const glm::dvec3& point) const;

    /// In plan, to the nearest road that shapes the ground. It may be up to a quarter less.
    [[nodiscard]] double gap(const glm::dvec3& point) const;

    /// To the middle of the nearest tunnel's wall, roughly, and less from afar. It is negative
    /// inside.
    [[nodiscard]] double bore(const glm::dvec3& point) const;

    /// What holds for all points within `radius` of a place, in plan.
    struct Vicinity {
        double gap = 0.0;    ///< No more than any of theirs.
        double bore = 0.0;   ///< Likewise, if it is above zero.
        Interval untouched;  ///< Ground at these heights keeps them.
    };

    [[nodiscard]] Vicinity vicinity(const glm::dvec3& place, double radius) const;

    /// Whether something that stands there would be in the way of a road, or of its verge.
    [[nodiscard]] bool obstructs(const glm::dvec3& root, double height, double radius) const;

    /// Whether any road comes within `margin` of the box, in plan.
    [[nodiscard]] bool passes(const foliage::Extent& box, double margin) const;

private:
    /// Stretches in a binary tree of boxes. They follow each other, so they need no sorting.
    struct Tree {
        std::vector<Stretch> stretches;
        std::vector<foliage::Extent> boxes;  ///< As a heap, from 1.

        void index(double more);

        /// Calls `visit(index)`, nearest first, unless `skip(box, gap)` rules out a box around it.
        template <class Skip, class Visit>
        void search(const glm::dvec3& point, const Skip& skip, const Visit& visit) const;
    };

    /// Where a tunnel begins, and the way into it. Banks are steep beyond it.
    struct Mouth {
        glm::dvec2 place{0.0};
        glm::dvec2 inward{0.0};
    };

    /// The outside of a tunnel, from its deck: a normal and a distance for each side.
    struct Hull {
        std::vector<glm::dvec3> sides;
        foliage::Extent box;
    };

    [[nodiscard]] static Hull hull_of(const Section& section, double deck);
    [[nodiscard]] static Mouth mouth_near(const Course& course, std::size_t post);

    Tree shaping_;
    std::vector<Mouth> mouths_;  ///< For each of those.
    Tree tunnels_;
    std::vector<std::size_t> tunnel_hulls_;  ///< For each of those.
    std::vector<Hull> hulls_;
    Tree all_;
    std::vector<double> headrooms_;  ///< For each of those.
    double gentlest_bank_ = 10.0;
    double widest_verge_ = 0.0;
    double largest_hull_ = 0.0;
};

}  // namespace populace::world
