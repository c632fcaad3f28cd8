#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "foliage/bake/triangle.h"
#include "foliage/record.h"

namespace populace::foliage {

/// A place where a plant may grow.
struct Dart {
    Steps root;
    std::uint64_t hash;  ///< Decides its turn, its species and its luck.
    glm::vec3 normal;

    Dart(const Steps& at, std::uint64_t bits, const glm::vec3& up)
        : root(at), hash(bits), normal(up) {}

    /// From 0 up to 1. Its part of the hash decides nothing else.
    [[nodiscard]] float luck() const { return static_cast<float>(hash & 0xFFFFU) * 0x1p-16F; }

    bool operator<(const Dart& other) const {
        return std::tie(root.x, root.y, root.z, normal.y) <
               std::tie(other.root.x, other.root.y, other.root.z, other.normal.y);
    }
};

/// Evenly spread points that are fixed in the world, so the darts on a piece of ground do not
/// depend on any other piece, on how it is cut into triangles, or on its height.
///
/// Each square of a grid holds two points, or more over a slope. Steep faces use a grid that
/// stands upright.
class DartPattern {
public:
    /// `rate` is in darts for each square metre of surface. `cover` is `Sowing::cover`, if
    /// darts that land too near others will be lost.
    DartPattern(std::uint64_t seed, double rate, double cover = 0.0);

    /// Appends those that fall on the triangle and in the box.
    void throw_at(const Triangle& triangle, const glm::dvec3& normal, const Extent& box,
                  std::vector<Dart>& out) const;

private:
    template <int U, int V, int W>
    void throw_along(const Triangle& triangle, const glm::dvec3& normal, const Extent& box,
                     std::vector<Dart>& out) const;

    std::uint64_t seed_;
    double side_;
    double per_metre_;
    double crowding_;
};

/// Puts darts in the order of their turns, which is the same however they were gathered.
void sort_by_turn(std::vector<Dart>& darts);

}  // namespace populace::foliage
