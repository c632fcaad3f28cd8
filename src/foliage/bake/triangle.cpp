#include "foliage/bake/triangle.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace populace::foliage {

glm::dvec3 Triangle::nearest(const glm::dvec3& point) const {
    const glm::dvec3 n = cross();
    const std::array corners{a, b, c, a};
    glm::dvec3 best = point - n * (glm::dot(n, point - a) / glm::dot(n, n));
    double least = std::numeric_limits<double>::infinity();
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 edge = corners[i + 1] - corners[i];
        const glm::dvec3 to_point = point - corners[i];
        if (glm::dot(glm::cross(edge, to_point), n) >= 0.0) continue;
        const glm::dvec3 along =
            edge * std::clamp(glm::dot(edge, to_point) / glm::dot(edge, edge), 0.0, 1.0);
        const double square = glm::dot(to_point - along, to_point - along);
        if (square < least) best = corners[i] + along;
        least = std::min(least, square);
    }
    return best;
}

std::optional<double> Triangle::height_at(const glm::dvec3& point, double margin) const {
    const glm::dvec3 n = cross();
    if (n.y * n.y <= 1e-12 * glm::dot(n, n)) return std::nullopt;
    const std::array corners{a, b, c, a};
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 edge = corners[i + 1] - corners[i];
        const glm::dvec3 to_point = point - corners[i];
        const double side = edge.z * to_point.x - edge.x * to_point.z;
        if (side * n.y < 0.0 && side * side > margin * margin * (edge.x * edge.x + edge.z * edge.z))
            return std::nullopt;
    }
    return a.y - (n.x * (point.x - a.x) + n.z * (point.z - a.z)) / n.y;
}

// The margin keeps a face at exactly a limit, such as a wall at 90 degrees, inside it.
SlopeRule::SlopeRule(const Interval& slope)
    : least_(std::cos(double{slope.max}) - 1e-6), most_(std::cos(double{slope.min}) + 1e-6) {}

}  // namespace populace::foliage
