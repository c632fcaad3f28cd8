#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "foliage/bake/triangle.h"

namespace populace::foliage {

/// Triangles in the bins of a grid, seen from above. That is quicker to build than a tree, and
/// scattering asks only which triangles lie in a box.
class Surface {
public:
    std::vector<glm::dvec3> vertices;
    std::vector<glm::uvec3> triangles;

    /// Call it once those two are filled. Triangles that leave most of their bounds bare want fewer
    /// to a bin.
    void index(double per_bin = 24);

    [[nodiscard]] const Extent& bounds() const { return bounds_; }

    [[nodiscard]] Triangle at(std::size_t index) const {
        const glm::uvec3& corners = triangles[index];
        return {vertices[corners.x], vertices[corners.y], vertices[corners.z]};
    }

    /// Calls `visit(triangle)` once for each whose bounds meet the box.
    template <class Visit>
    void for_each(const Extent& box, const Visit& visit) const {
        if (triangles.empty() || !box.meets(bounds_)) return;
        const glm::ivec2 first = bin_of(box.min);
        const glm::ivec2 last = bin_of(box.max);
        for (int z = first.y; z <= last.y; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                // A triangle counts in the first of its bins that the box has.
                const std::uint32_t repeats =
                    (x > first.x ? from_left : 0) | (z > first.y ? from_above : 0);
                const std::size_t bin = static_cast<std::size_t>(z) * size_.x + x;
                for (std::uint32_t i = starts_[bin]; i < starts_[bin + 1]; ++i) {
                    if ((entries_[i] & repeats) != 0) continue;
                    const Triangle triangle = at(entries_[i] >> 2U);
                    if (triangle.bounds().meets(box)) visit(triangle);
                }
            }
        }
    }

    /// The highest triangle at the point's x and z, or `none`, and its height there.
    [[nodiscard]] std::pair<std::uint32_t, double> highest_at(const glm::dvec3& point) const;

private:
    /// The low bits of an entry: the triangle is also in the bin before, in x or in z.
    static constexpr std::uint32_t from_left = 1;
    static constexpr std::uint32_t from_above = 2;

    [[nodiscard]] glm::ivec2 bin_of(const glm::dvec3& point) const {
        const glm::dvec2 at =
            glm::dvec2(point.x - bounds_.min.x, point.z - bounds_.min.z) * per_metre_;
        return glm::min(glm::max(at, 0.0), glm::dvec2(size_ - 1));
    }

    bool fill_bins(double side);

    Extent bounds_;
    double per_metre_ = 1.0;
    glm::ivec2 size_{1};
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> entries_;
};

}  // namespace populace::foliage
