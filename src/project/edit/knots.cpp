#include "project/edit/knots.h"

#include <algorithm>

namespace populace::edit {
namespace {

RoadPoint between(const RoadPoint& a, const RoadPoint& b, double share) {
    const auto part = static_cast<float>(share);
    return {glm::mix(a.position, b.position, share), a.grounded && b.grounded,
            glm::mix(a.roll, b.roll, part),
            a.width > 0.0F && b.width > 0.0F ? glm::mix(a.width, b.width, part) : 0.0F};
}

/// The point at that share of a Bézier span, with the handles before and after it (de Casteljau).
struct Split {
    std::vector<RoadPoint> before;
    Knot knot;

    Split(const Knot& from, const RoadPoint& to, double share) {
        std::vector<RoadPoint> row{from.point};
        row.insert(row.end(), from.handles.begin(), from.handles.end());
        row.push_back(to);
        while (row.size() > 1) {
            for (std::size_t p = 0; p + 1 < row.size(); ++p)
                row[p] = between(row[p], row[p + 1], share);
            row.pop_back();
            if (row.size() == 1) break;
            before.push_back(row.front());
            knot.handles.insert(knot.handles.begin(), row.back());
        }
        knot.point = row[0];
    }
};

}  // namespace

std::vector<Knot> knots_of(const EditedRoad& road) {
    std::vector<Knot> knots;
    for (std::size_t p = 0; p < road.points.size(); ++p) {
        if (road.is_handle(p)) {
            knots.back().handles.push_back(road.points[p]);
        } else {
            knots.push_back({road.points[p]});
        }
    }
    return knots;
}

std::vector<RoadPoint> points_of(std::vector<Knot> knots, const EditedRoad& kind) {
    const std::size_t count = knots.size();
    const auto tangent = [&](std::size_t k) {
        const std::size_t before = k > 0 ? k - 1 : kind.closed ? count - 1 : k;
        const std::size_t after = k + 1 < count ? k + 1 : kind.closed ? 0 : k;
        const glm::dvec3 way = knots[after].point.position - knots[before].point.position;
        return way / std::max(glm::length(way), 1e-9);
    };
    std::vector<RoadPoint> points;
    for (std::size_t k = 0; k < count; ++k) {
        const RoadPoint& from = points.emplace_back(knots[k].point);
        const RoadPoint& to = knots[(k + 1) % count].point;
        if (k + 1 == count && (!kind.closed || from.position == to.position)) break;
        std::vector<RoadPoint>& handles = knots[k].handles;
        if (handles.size() + 1 != kind.stride()) {
            const double reach = glm::distance(from.position, to.position) / 3;
            handles = {between(from, to, 1.0 / 3), between(from, to, 2.0 / 3)};
            handles[0].position = from.position + reach * tangent(k);
            handles[1].position = to.position - reach * tangent((k + 1) % count);
            if (kind.stride() == 2) handles[0] = between(handles[0], handles[1], 0.5);
            handles.resize(kind.stride() - 1);
        }
        points.insert(points.end(), handles.begin(), handles.end());
    }
    return points;
}

std::uint32_t insert_knot(std::vector<Knot>& knots, bool closed, const glm::dvec3& position) {
    constexpr int samples = 64;
    const std::size_t spans = knots.size() - (closed ? 0 : 1);
    const auto split = [&](std::size_t span, int sample) {
        return Split(knots[span], knots[(span + 1) % knots.size()].point, double(sample) / samples);
    };
    std::tuple<double, std::size_t, int> best{HUGE_VAL, 0, 0};
    for (std::size_t span = 0; span < spans; ++span) {
        for (int sample = 0; sample <= samples; ++sample) {
            const glm::dvec3 gap = split(span, sample).knot.point.position - position;
            best = std::min(best, {std::hypot(gap.x, gap.z), span, sample});
        }
    }
    const auto [gap, span, sample] = best;
    if (!closed && ((span == 0 && sample == 0) || (span + 1 == spans && sample == samples))) {
        const std::size_t index = sample == 0 ? 0 : knots.size();
        knots.insert(knots.begin() + static_cast<std::ptrdiff_t>(index), Knot{{position}});
        return index;
    }
    Split parts = split(span, std::clamp(sample, 4, samples - 4));
    glm::dvec3 shift = position - parts.knot.point.position;
    if (!parts.knot.point.grounded) shift.y = 0.0;
    parts.knot.point.position += shift;
    if (parts.before.size() == 2) {
        parts.before[1].position += shift;
        parts.knot.handles[0].position += shift;
    }
    knots[span].handles = parts.before;
    knots.insert(knots.begin() + static_cast<std::ptrdiff_t>(span) + 1, parts.knot);
    return span + 1;
}

void remove_knot(std::vector<Knot>& knots, std::uint32_t index) {
    Knot& before = knots[(index + knots.size() - 1) % knots.size()];
    if (before.handles.size() == 2 && knots[index].handles.size() == 2)
        before.handles[1] = knots[index].handles[1];
    knots.erase(knots.begin() + index);
}

}  // namespace populace::edit
