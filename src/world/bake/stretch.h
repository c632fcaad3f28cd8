#pragma once

#include <vector>

#include "world/bake/course.h"

namespace populace::world {

/// A road from one post to a later one, as a tilted rectangle that overlaps its neighbours in a
/// bend.
struct Stretch {
    glm::dvec3 start{0.0};  ///< On the deck.
    glm::dvec2 way{0.0};    ///< In plan, of unit length.
    double length = 0.0;
    double half_width = 0.0;
    double before = 0.0;  ///< How far it reaches past its ends.
    double after = 0.0;
    double grade = 0.0;
    glm::dvec2 tilts{0.0};  ///< At both ends.
    const Course* course = nullptr;
    std::size_t post = 0;
    std::size_t end = 0;
    double bank = 0.0;  ///< As a slope.

    [[nodiscard]] Passage passage() const { return course->posts[post].passage; }

    /// How far along it a point lies, and how far to its right.
    [[nodiscard]] glm::dvec2 place_of(const glm::dvec3& point) const {
        const glm::dvec2 offset(point.x - start.x, point.z - start.z);
        return {glm::dot(offset, way), offset.y * way.x - offset.x * way.y};
    }

    /// The nearest place on it, if it were `more` metres larger all round.
    [[nodiscard]] glm::dvec2 nearest(const glm::dvec2& place, double more = 0.0) const {
        return glm::clamp(place, glm::dvec2(-before, -half_width) - more,
                          glm::dvec2(length + after, half_width) + more);
    }

    [[nodiscard]] double gap(const glm::dvec2& place) const {
        return glm::distance(place, nearest(place));
    }

    [[nodiscard]] double height(const glm::dvec2& place) const {
        const double share = std::clamp(place.x / length, 0.0, 1.0);
        return start.y + grade * place.x + glm::mix(tilts.x, tilts.y, share) * place.y;
    }

    /// Holds it, if it were `more` metres larger all round.
    [[nodiscard]] foliage::Extent bounds(double more) const;
};

/// Each runs for up to `longest` posts, as far as the road is all but straight and even.
[[nodiscard]] std::vector<Stretch> stretches_of(const Course& course, std::size_t longest = 1);

}  // namespace populace::world
