#pragma once

#include <span>

#include "populace/space.h"

namespace populace::foliage {

/// By the even-odd rule. A point on an edge that two polygons share is in just one of them.
template <class Point>
[[nodiscard]] bool in_polygon(std::span<const Point> corners, const Point& point) {
    bool inside = false;
    for (std::size_t i = 0, last = corners.size() - 1; i < corners.size(); last = i++) {
        if ((corners[i].y > point.y) == (corners[last].y > point.y)) continue;
        const bool rises = corners[last].y < corners[i].y;
        const Point& low = corners[rises ? last : i];
        const Point edge = corners[rises ? i : last] - low;
        inside ^= (point.x - low.x) * edge.y < (point.y - low.y) * edge.x;
    }
    return inside;
}

}  // namespace populace::foliage
