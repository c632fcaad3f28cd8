#include "foliage/bake/surface.h"

#include <cmath>
#include <numeric>

#include <glm/ext/vector_uint2_sized.hpp>

namespace populace::foliage {

void Surface::index(double per_bin) {
    if (triangles.empty()) return;
    for (const glm::dvec3& vertex : vertices) bounds_.add(vertex);
    const glm::dvec3 size = bounds_.max - bounds_.min;
    const double bins = std::ceil(static_cast<double>(triangles.size()) / per_bin);
    double side = std::max({std::sqrt(size.x * size.z / bins),
                            std::max(size.x, size.z) / std::min(bins, 60'000.0), 1e-3});
    while (!fill_bins(side)) side *= 2;
}

std::pair<std::uint32_t, double> Surface::highest_at(const glm::dvec3& point) const {
    std::pair top(none, std::numeric_limits<double>::lowest());
    if (triangles.empty()) return top;
    const glm::ivec2 at = bin_of(point);
    const std::size_t bin = static_cast<std::size_t>(at.y) * size_.x + at.x;
    const glm::dvec3 foot(point.x, 0.0, point.z);
    for (std::uint32_t i = starts_[bin]; i < starts_[bin + 1]; ++i) {
        const glm::uvec3& corners = triangles[entries_[i] >> 2U];
        const glm::dvec3 a = vertices[corners.x] - foot, b = vertices[corners.y] - foot,
                         c = vertices[corners.z] - foot;
        const double u = b.x * c.z - b.z * c.x, v = c.x * a.z - c.z * a.x,
                     w = a.x * b.z - a.z * b.x;
        const double area = u + v + w;
        if (std::min({u * area, v * area, w * area}) < -1e-6 * area * area ||
            std::abs(area) < 1e-12)
            continue;
        const double y = (u * a.y + v * b.y + w * c.y) / area;
        if (y > top.second) top = {entries_[i] >> 2U, y};
    }
    return top;
}

/// False if long triangles would be listed too often.
bool Surface::fill_bins(double side) {
    per_metre_ = 1.0 / side;
    const glm::dvec3 size = (bounds_.max - bounds_.min) * per_metre_;
    size_ = glm::ivec2(size.x, size.z) + 1;
    std::vector<glm::u16vec2> places(vertices.size());
    for (std::size_t v = 0; v < vertices.size(); ++v) places[v] = bin_of(vertices[v]);

    const auto for_each_bin = [&](std::size_t t, const auto& visit) {
        const glm::uvec3& corners = triangles[t];
        const glm::ivec2 a = places[corners.x];
        const glm::ivec2 b = places[corners.y];
        const glm::ivec2 c = places[corners.z];
        const glm::ivec2 first = glm::min(a, glm::min(b, c));
        const glm::ivec2 last = glm::max(a, glm::max(b, c));
        for (int z = first.y; z <= last.y; ++z) {
            for (int x = first.x; x <= last.x; ++x)
                visit(static_cast<std::size_t>(z) * size_.x + x,
                      (x > first.x ? from_left : 0) | (z > first.y ? from_above : 0));
        }
    };
    starts_.assign(static_cast<std::size_t>(size_.x) * size_.y + 2, 0);
    const std::size_t most = std::min<std::size_t>(8 * triangles.size() + 1024, 1U << 31U);
    std::size_t count = 0;
    for (std::size_t t = 0; t < triangles.size(); ++t) {
        for_each_bin(t, [&](std::size_t bin, std::uint32_t) { ++starts_[bin + 2], ++count; });
        if (count > most) return false;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(count);
    for (std::uint32_t t = 0; t < triangles.size(); ++t) {
        for_each_bin(t, [&](std::size_t bin, std::uint32_t flags) {
            entries_[starts_[bin + 1]++] = t << 2U | flags;
        });
    }
    return true;
}

}  // namespace populace::foliage
