#include "project/track_noise.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/fail.h"

namespace populace::project {
namespace {

double plan_distance(const CurvePoint& a, const CurvePoint& b) {
    return std::hypot(a.position.x - b.position.x, a.position.z - b.position.z);
}

/// Of the points that crowd round a note, the one that strays most; or `none`.
std::uint32_t culprit(const SweepNote& note, std::span<const CurvePoint> points, float width) {
    const auto last = static_cast<std::uint32_t>(points.size() - 1);
    const std::uint32_t at = std::clamp(note.point, 1U, last - 1);
    const auto detour = [&](std::uint32_t p) {
        if (p == 0 || p == last) return -1.0;
        const glm::dvec3& before = points[p - 1].position;
        const glm::dvec3& after = points[p + 1].position;
        return glm::distance(before, points[p].position) +
               glm::distance(points[p].position, after) - glm::distance(before, after);
    };
    std::uint32_t worst = none;
    for (const std::uint32_t other : {at - 1, at + 1}) {
        if (plan_distance(points[at], points[other]) >= 1.5 * width) continue;
        if (worst == none) worst = at;
        if (detour(other) > detour(worst)) worst = other;
    }
    return worst;
}

}  // namespace

Result<std::vector<std::uint32_t>> drop_noise(Curve& curve, const Profile& profile, float width) {
    // A round takes every other point of a tangle, so few are needed.
    constexpr int most_rounds = 24;
    std::vector<CurvePoint>& points = curve.points;
    std::vector<std::uint32_t> places(points.size());
    std::iota(places.begin(), places.end(), 0U);
    std::vector<std::uint32_t> dropped;
    Sweeper sweeper;
    for (int round = 0; round < most_rounds && points.size() > (curve.closed ? 6U : 2U); ++round) {
        const Result<SweepPlan> plan = sweeper.plan(profile, curve, {.tolerance = 0.01F * width});
        POPULACE_TRY(plan);
        std::vector<bool> drop(points.size());
        for (const SweepNote& note : plan->notes) {
            const std::uint32_t at = culprit(note, points, width);
            if (at != none && !drop[at - 1] && !drop[at + 1]) drop[at] = true;
        }
        std::size_t kept = 0;
        for (std::size_t p = 0; p < points.size(); ++p) {
            if (drop[p]) {
                dropped.push_back(places[p]);
                continue;
            }
            places[kept] = places[p];
            points[kept++] = points[p];
        }
        if (kept == points.size()) break;
        points.resize(kept);
    }
    std::ranges::sort(dropped);
    return dropped;
}

double ease_cliffs(std::span<CurvePoint> points) {
    // The mean of the lowest such path above the points and the highest below them.
    std::vector<glm::dvec2> bounds(points.size());
    for (std::size_t p = 0; p < points.size(); ++p) bounds[p] = glm::dvec2(points[p].position.y);
    const auto carry = [&](std::size_t from, std::size_t to) {
        const double rise = plan_distance(points[from], points[to]);
        bounds[to] = {std::min(bounds[to].x, bounds[from].x + rise),
                      std::max(bounds[to].y, bounds[from].y - rise)};
    };
    for (std::size_t p = 1; p < points.size(); ++p) carry(p - 1, p);
    for (std::size_t p = points.size(); p-- > 1;) carry(p, p - 1);
    double most = 0.0;
    for (std::size_t p = 0; p < points.size(); ++p) {
        const double height = (bounds[p].x + bounds[p].y) / 2;
        most = std::max(most, std::abs(height - std::exchange(points[p].position.y, height)));
    }
    return most;
}

}  // namespace populace::project
