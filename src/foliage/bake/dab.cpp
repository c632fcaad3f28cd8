#include "foliage/bake/dab.h"

#include <tuple>

#include "foliage/record.h"
#include "geometry/disjoint_sets.h"

namespace populace::foliage {
namespace {

/// For each triangle, one that stands for all those joined to it by corners in the same place.
std::vector<std::uint32_t> find_sheets(const std::vector<Triangle>& triangles) {
    std::vector<std::tuple<std::int64_t, std::int64_t, std::int64_t, std::uint32_t>> corners;
    corners.reserve(3 * triangles.size());
    for (std::uint32_t t = 0; t < triangles.size(); ++t) {
        for (const glm::dvec3& corner : {triangles[t].a, triangles[t].b, triangles[t].c}) {
            const Steps at = to_steps(corner);
            corners.emplace_back(at.x, at.z, at.y, t);
        }
    }
    std::ranges::sort(corners);
    DisjointSets joined(triangles.size());
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const auto& [x, z, y, t] = corners[i];
        const auto& [last_x, last_z, last_y, last] = corners[i - 1];
        if (x == last_x && z == last_z && y == last_y) joined.join(t, last);
    }
    std::vector<std::uint32_t> sheets(triangles.size());
    for (std::uint32_t t = 0; t < sheets.size(); ++t) sheets[t] = joined.of(t);
    return sheets;
}

/// Whether a point hovers over or under the inside of the sheet, and not beside its edge.
bool hovers(const glm::dvec3& point, std::span<const Triangle> triangles,
            std::span<const std::uint32_t> sheets, std::uint32_t sheet) {
    double least = std::numeric_limits<double>::infinity();
    double square_on = 0.0;
    for (std::size_t t = 0; t < triangles.size(); ++t) {
        if (sheets[t] != sheet) continue;
        const glm::dvec3 gap = point - triangles[t].nearest(point);
        if (glm::length(gap) >= least) continue;
        least = glm::length(gap);
        square_on = std::abs(glm::dot(gap, triangles[t].normal()));
    }
    return least > 0.1 && square_on > 0.9 * least;
}

}  // namespace

Dab::Dab(const Surface& ground, const GroundPoint& centre, double radius, double falloff,
         const std::optional<Extent>& window)
    : centre_(centre),
      radius_(radius),
      fade_(falloff * radius),
      bounds_(Extent::around(centre.position, radius)) {
    std::vector<Triangle> near;
    std::vector<glm::dvec3> gaps;
    ground.for_each(bounds_, [&](const Triangle& triangle) {
        const glm::dvec3 gap = triangle.nearest(centre.position) - centre.position;
        if (glm::length(gap) > radius) return;
        near.push_back(triangle);
        gaps.push_back(gap);
    });
    const std::vector<std::uint32_t> sheets = find_sheets(near);
    for (std::size_t t = 0; t < near.size(); ++t) {
        glm::dvec3& least = gaps[sheets[t]];
        if (glm::length(gaps[t]) < glm::length(least)) least = gaps[t];
    }
    // Another sheet counts if it carries this one on, as the next tile of a terrain does, and not
    // if it lies above or below.
    std::uint32_t own = sheets.empty() ? 0 : sheets[0];
    for (const std::uint32_t sheet : sheets) {
        if (glm::length(gaps[sheet]) < glm::length(gaps[own])) own = sheet;
    }
    std::vector<bool> reached(near.size());
    for (std::uint32_t t = 0; t < near.size(); ++t) {
        const double rise = std::abs(glm::dot(gaps[t], glm::dvec3(centre.normal)));
        reached[t] = sheets[t] == t && rise <= 0.02 + 0.5 * glm::length(gaps[t]) &&
                     (t == own || !hovers(centre.position + gaps[t], near, sheets, own));
    }
    if (window) bounds_ = bounds_.within(*window);
    for (std::size_t t = 0; t < near.size(); ++t) {
        Extent box;
        for (const glm::dvec3& corner : {near[t].a, near[t].b, near[t].c}) box.add(corner);
        if (!box.meets(bounds_.grown(2 * Plant::step))) continue;
        if (reached[sheets[t]]) {
            triangles_.push_back(near[t]);
            continue;
        }
        others_.triangles.push_back(glm::uvec3(0, 1, 2) +
                                    static_cast<std::uint32_t>(others_.vertices.size()));
        others_.vertices.insert(others_.vertices.end(), {near[t].a, near[t].b, near[t].c});
    }
    others_.index();
}

float Dab::strength(const glm::dvec3& point) const {
    const double depth = radius_ - glm::distance(point, centre_.position);
    if (depth <= 0.0 || !bounds_.holds(point)) return 0.0F;
    return depth >= fade_ ? 1.0F : glm::smoothstep(0.0F, 1.0F, static_cast<float>(depth / fade_));
}

bool Dab::holds(const glm::dvec3& root) const {
    constexpr double touching = 2 * Plant::step;
    bool held = glm::distance(root, centre_.position) < radius_ && bounds_.holds(root);
    if (!held) return false;
    others_.for_each(Extent::around(root, touching), [&](const Triangle& triangle) {
        held = held && glm::distance(triangle.nearest(root), root) > touching;
    });
    return held;
}

}  // namespace populace::foliage
