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

    /// What holds for all points within some radius of a place, in plan.
    struct Vicinity {
        double gap = 0.0;                    ///< No more than any of theirs.
        double bore = 0.0;                   ///< Likewise, if it is above zero.
        Interval untouched;                  ///< Ground at these heights keeps them.
        std::vector<std::uint32_t> shapers;  ///< The stretches that can matter there.
    };

    void survey(const glm::dvec3& place, double radius, Vicinity& out) const;

    /// The height of ground that was at that point, once it is cut and filled.
    [[nodiscard]] double shape(const glm::dvec3& point, const Vicinity& around) const;

    /// In plan, to the nearest road that shapes the ground, which must be within `reach`.
    [[nodiscard]] double gap(const glm::dvec3& point, const Vicinity& around) const;

    /// To the middle of the nearest tunnel's wall, roughly, and less from afar. It is negative
    /// inside.
    [[nodiscard]] double bore(const glm::dvec3& point) const;

    /// Whether something that stands there would be in the way of a road, or of its verge.
    [[nodiscard]] bool obstructs(const glm::dvec3& root, double height, double radius) const;

    /// The same, for just those stretches that `passing` gave.
    [[nodiscard]] bool obstructs(const glm::dvec3& root, double height, double radius,
                                 std::span<const std::uint32_t> stretches) const;

    /// The stretches whose verges may come within `margin` of the box, in plan.
    [[nodiscard]] std::vector<std::uint32_t> passing(const foliage::Extent& box,
                                                     double margin) const;

    /// Whether there is any.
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
    double widest_verge_ = 0.0;
    double largest_hull_ = 0.0;
};

}  // namespace populace::world
