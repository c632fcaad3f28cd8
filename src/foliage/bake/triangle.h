#pragma once

#include <optional>

#include "foliage/extent.h"
#include "populace/field_setup.h"

namespace populace::foliage {

struct Triangle {
    glm::dvec3 a;
    glm::dvec3 b;
    glm::dvec3 c;

    /// Toward its front, and twice as long as its area.
    [[nodiscard]] glm::dvec3 cross() const { return glm::cross(b - a, c - a); }
    [[nodiscard]] glm::dvec3 normal() const { return glm::normalize(cross()); }

    [[nodiscard]] Extent bounds() const {
        return {glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
    }

    [[nodiscard]] glm::dvec3 nearest(const glm::dvec3& point) const;

    /// Its height at the point's x and z, if that is no more than `margin` outside it.
    [[nodiscard]] std::optional<double> height_at(const glm::dvec3& point, double margin) const;
};

/// Which normals a layer's slope accepts.
class SlopeRule {
public:
    explicit SlopeRule(const Interval& slope);

    [[nodiscard]] bool accepts(const glm::dvec3& normal, double length = 1.0) const {
        return normal.y >= least_ * length && normal.y <= most_ * length;
    }

private:
    double least_;
    double most_;
};

}  // namespace populace::foliage
