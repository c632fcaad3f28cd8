#include "world/bake/course.h"

#include <algorithm>

#include "core/fail.h"
#include "world/bake/drape.h"

namespace populace::world {
namespace {

constexpr double longest_road = 1e6;  ///< In metres.

/// Points in a span, or off the ground, take heights between those of their neighbours.
Result<void> settle_points(const RoadPlan& road, std::vector<bool> open,
                           const foliage::Surface& ground, std::vector<CurvePoint>& points) {
    std::vector<double> along(points.size());
    std::vector<std::size_t> known;
    for (std::size_t p = 0; p < points.size(); ++p) {
        if (p > 0) {
            const glm::dvec3 step = points[p].position - points[p - 1].position;
            along[p] = along[p - 1] + std::hypot(step.x, step.z) + 1e-6;
        }
        const bool spanned = std::ranges::any_of(road.spans, [&](const SpanPlan& span) {
            return p > span.points.from && p < span.points.to;
        });
        if (const auto top =
                open[p] && !spanned ? top_at(ground, points[p].position) : std::nullopt) {
            points[p].position.y = top->position.y + 0.1 + road.offset.y;
            open[p] = false;
        }
        if (!open[p]) known.push_back(p);
    }
    if (known.empty())
        return fail("none of its points is over the ground", "move them, or give them heights");
    for (std::size_t p = 0; p < points.size(); ++p) {
        if (!open[p]) continue;
        const auto next = std::ranges::upper_bound(known, p);
        const std::size_t a = next == known.begin() ? *next : next[-1];
        const std::size_t b = next == known.end() ? a : *next;
        const double share = a == b ? 0.0 : (along[p] - along[a]) / (along[b] - along[a]);
        points[p].position.y = glm::mix(points[a].position.y, points[b].position.y, share);
    }
    return {};
}

Result<std::vector<Post>> posts_along(const Curve& curve, const Section& section, float tolerance) {
    const Result<Profile> profile = Profile::create(section);
    POPULACE_TRY(profile);
    Sweeper sweeper;
    const Result<SweepPlan> plan = sweeper.plan(*profile, curve, {.tolerance = tolerance});
    POPULACE_TRY(plan);
    if (plan->length > longest_road) {
        return fail(
            fmt::format("it is {:.0f} m long; the limit is {:.0f}", plan->length, longest_road),
            "check that its points are in metres");
    }
    PropOptions options{
        static_cast<float>(plan->length / std::ceil(plan->length + 1) * (1 - 2e-7))};
    options.upright = false;
    std::vector<Transform> middles, sides;
    POPULACE_TRY(sweeper.place_props(options, middles));
    // A long arm keeps the direction exact, far along the road.
    constexpr float arm = 16.0F;
    options.offset.x = arm;
    POPULACE_TRY(sweeper.place_props(options, sides));
    std::vector<Post> posts;
    posts.reserve(middles.size() + 1);
    for (std::size_t p = 0; p < middles.size(); ++p) {
        posts.push_back({plan->origin + glm::dvec3(middles[p].translation),
                         (sides[p].translation - middles[p].translation) / arm});
    }
    if (curve.closed) posts.push_back(posts[0]);
    return posts;
}

std::vector<std::size_t> nearest_posts(const Curve& curve, std::span<const Post> posts) {
    std::vector<std::size_t> nearest;
    const std::size_t stride = curve.kind == CurveKind::cubic       ? 3
                               : curve.kind == CurveKind::quadratic ? 2
                                                                    : 1;
    for (std::size_t p = 0; p < curve.points.size(); ++p) {
        std::size_t best = p == 0 ? 0 : nearest.back();
        const auto gap = [&](std::size_t post) {
            return glm::distance(posts[post].centre, curve.points[p].position);
        };
        for (std::size_t post = best; post < posts.size() && p % stride == 0; ++post) {
            if (gap(post) < gap(best)) best = post;
            if (gap(best) < 1.0 && post > best) break;
        }
        nearest.push_back(best);
    }
    return nearest;
}

}  // namespace

std::optional<GroundPoint> top_at(const foliage::Surface& surface, const glm::dvec3& point) {
    const auto [triangle, y] = surface.highest_at(point);
    if (triangle == none) return std::nullopt;
    return GroundPoint{{point.x, y, point.z}, surface.at(triangle).normal()};
}

std::optional<float> deck_at(const Section& section, float x) {
    std::vector<std::pair<float, bool>> crossings;
    for (const Outline& outline : section.outlines) {
        const std::size_t count = outline.points.size();
        for (std::size_t p = 0; p + (outline.closed ? 0 : 1) < count; ++p) {
            const glm::vec2 a = outline.points[p];
            const glm::vec2 b = outline.points[(p + 1) % count];
            if ((a.x > x) != (b.x > x))
                crossings.emplace_back(glm::mix(a.y, b.y, (x - a.x) / (b.x - a.x)), outline.closed);
        }
    }
    if (crossings.empty()) return std::nullopt;
    std::ranges::sort(crossings);
    // The lowest is the underside of a solid.
    return crossings[crossings[0].second && crossings.size() > 1 ? 1 : 0].first;
}

Result<std::pair<std::size_t, std::size_t>> Course::posts_of(const PointRange& range) const {
    const std::size_t last = point_posts.size() - 1;
    if (range.from > last || (range.to != none && range.to > last)) {
        return fail(fmt::format("it has no point {}", range.from > last ? range.from : range.to),
                    fmt::format("count from 0 to {}", last));
    }
    const std::pair ends(point_posts[range.from],
                         range.to == none ? posts.size() - 1 : point_posts[range.to]);
    if (ends.first < ends.second) return ends;
    return fail(fmt::format("there is no length of it from point {} on", range.from),
                "choose two points that are a metre or more apart, and not handles");
}

Curve Course::line(std::size_t first, std::size_t last) const {
    Curve out{.kind = CurveKind::linear};
    for (std::size_t p = first; p <= last; ++p)
        out.points.push_back({posts[p].centre, static_cast<float>(-std::atan(posts[p].tilt()))});
    return out;
}

Result<Course> plot_course(const RoadPlan& road, Curve curve, std::vector<bool> grounded,
                           const Section& section, const foliage::Surface& ground,
                           float tolerance) {
    if (road.fit == RoadFit::drape) grounded.assign(grounded.size(), true);
    POPULACE_TRY(settle_points(road, std::move(grounded), ground, curve.points));
    Result<std::vector<Post>> posts = posts_along(curve, section, tolerance);
    POPULACE_TRY(posts);
    Course course{std::move(curve), std::move(*posts), {}, {}, section, 0.0, 0.0, &road};
    course.point_posts = nearest_posts(course.curve, course.posts);
    for (const Outline& outline : section.outlines) {
        for (const glm::vec2& point : outline.points)
            course.half_width = std::max<double>(course.half_width, std::abs(point.x));
    }
    std::optional<float> lowest;
    for (int step = -20; step <= 20; ++step) {
        const auto y = deck_at(section, static_cast<float>(course.half_width * step / 20.5));
        if (y && (!lowest || *y < *lowest)) lowest = y;
    }
    course.deck = lowest.value_or(0.0F);
    for (const SpanPlan& plan : road.spans) {
        const auto ends = course.posts_of(plan.points);
        POPULACE_TRY(ends);
        course.spans.push_back({plan, ends->first, ends->second});
        for (std::size_t p = ends->first; p < ends->second; ++p) {
            if (std::exchange(course.posts[p].passage, plan.passage) != Passage::open)
                return fail("two of its spans overlap",
                            "end one at or before the start of the next");
        }
    }
    if (road.fit == RoadFit::drape) drape(course, ground);
    return course;
}

}  // namespace populace::world
