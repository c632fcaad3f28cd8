#include "sweep/outlines.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/limits.h"

namespace populace::sweeping {
namespace {

std::size_t edge_count(const Outline& outline) {
    return outline.points.size() - (outline.closed ? 0 : 1);
}

float size_of(std::span<const glm::vec2> points) {
    Box box;
    for (const glm::vec2& point : points) box.add(glm::vec3(point, 0.0F));
    return glm::length(box.size());
}

Result<void> check_numbers(const Outline& outline, std::size_t materials) {
    for (std::size_t p = 0; p < outline.points.size(); ++p) {
        if (std::abs(outline.points[p].x) < 1e9F && std::abs(outline.points[p].y) < 1e9F) continue;
        return fail(fmt::format("point {} of {} is NaN, infinite or huge", p + 1, outline.name),
                    "give it in metres");
    }
    const auto known = [&](std::uint32_t m) { return m < std::max<std::size_t>(materials, 1); };
    if (outline.materials.empty() ||
        (outline.materials.size() >= edge_count(outline) &&
         std::all_of(outline.materials.begin(), outline.materials.end(), known))) {
        return {};
    }
    return fail(fmt::format("{} has not one of the section's {} materials for each edge",
                            outline.name, materials),
                "give one for each edge, or none at all");
}

Outline without_repeats(const Outline& outline) {
    const float nothing = 1e-6F * size_of(outline.points);
    Outline out{.closed = outline.closed, .name = outline.name};
    for (std::size_t p = 0; p < outline.points.size(); ++p) {
        if (out.points.empty() || glm::distance(out.points.back(), outline.points[p]) > nothing) {
            out.points.push_back(outline.points[p]);
            out.materials.push_back(0);
        }
        if (p < outline.materials.size()) out.materials.back() = outline.materials[p];
    }
    if (out.points.size() > (out.closed ? 1 : 3) &&
        glm::distance(out.points.back(), out.points[0]) <= nothing) {
        out.points.pop_back();
        out.materials.pop_back();
        out.closed = true;
    }
    return out;
}

struct Edge {
    glm::dvec2 from;
    glm::dvec2 to;
    std::uint32_t outline;
    std::uint32_t index;

    [[nodiscard]] double low(int axis) const { return std::min(from[axis], to[axis]); }
    [[nodiscard]] double high(int axis) const { return std::max(from[axis], to[axis]); }
    [[nodiscard]] double side_of(const glm::dvec2& p) const { return cross(to - from, p - from); }
};

bool meet(const Edge& a, const Edge& b) {
    for (const int axis : {1, 0}) {
        if (a.high(axis) < b.low(axis) || b.high(axis) < a.low(axis)) return false;
    }
    return a.side_of(b.from) * a.side_of(b.to) <= 0.0 && b.side_of(a.from) * b.side_of(a.to) <= 0.0;
}

bool clash(const Edge& a, const Edge& b, std::span<const Outline> outlines) {
    const Outline& own = outlines[a.outline];
    // An open outline is a sheet, which may rest on or pass through others.
    if (a.outline != b.outline) return own.closed && outlines[b.outline].closed && meet(a, b);
    const std::size_t apart = std::max(a.index, b.index) - std::min(a.index, b.index);
    if (apart != 1 && !(own.closed && apart + 1 == own.points.size())) return meet(a, b);
    return cross(a.to - a.from, b.to - b.from) == 0.0 &&
           glm::dot(a.to - a.from, b.to - b.from) < 0.0;
}

Result<void> check_crossings(std::span<const Outline> outlines) {
    std::vector<Edge> edges;
    for (std::uint32_t o = 0; o < outlines.size(); ++o) {
        const std::vector<glm::vec2>& points = outlines[o].points;
        for (std::uint32_t e = 0; e < edge_count(outlines[o]); ++e)
            edges.push_back({points[e], points[(e + 1) % points.size()], o, e});
    }
    const int axis = scan_axis(outlines);
    std::stable_sort(edges.begin(), edges.end(),
                     [&](const Edge& a, const Edge& b) { return a.low(axis) < b.low(axis); });
    for (auto a = edges.begin(); a != edges.end(); ++a) {
        const double end = a->high(axis);
        for (auto b = a + 1; b != edges.end() && b->low(axis) <= end; ++b) {
            if (!clash(*a, *b, outlines)) continue;
            return fail(
                fmt::format("{} crosses or touches {}: the edge from ({:g}, {:g}) to ({:g}, {:g}) "
                            "meets the one from ({:g}, {:g}) to ({:g}, {:g})",
                            outlines[a->outline].name,
                            a->outline == b->outline ? "itself" : outlines[b->outline].name,
                            a->from.x, a->from.y, a->to.x, a->to.y, b->from.x, b->from.y, b->to.x,
                            b->to.y),
                "list the points in order round each outline, and keep outlines apart");
        }
    }
    return {};
}

Result<void> check_extent(const Outline& outline) {
    if (outline.points.size() < (outline.closed ? 3 : 2)) {
        return fail(fmt::format("{} has {} distinct points", outline.name, outline.points.size()),
                    "a closed outline needs three, and an open one (--open-profile) two");
    }
    const glm::dvec2 first = outline.points[0];
    const auto farther = [&](const glm::vec2& a, const glm::vec2& b) {
        return glm::distance(glm::dvec2(a), first) < glm::distance(glm::dvec2(b), first);
    };
    const glm::dvec2 axis =
        glm::dvec2(*std::max_element(outline.points.begin(), outline.points.end(), farther)) -
        first;
    const auto aside = [&](const glm::vec2& point) {
        return std::abs(cross(axis, glm::dvec2(point) - first)) > 1e-6 * glm::dot(axis, axis);
    };
    if (!outline.closed || std::any_of(outline.points.begin(), outline.points.end(), aside))
        return {};
    return fail(fmt::format("{} has no area: its points lie on one line", outline.name),
                "give it a thickness, or sweep it as a sheet with --open-profile");
}

bool holds(const Outline& outline, const glm::dvec2& point) {
    bool inside = false;
    glm::dvec2 a = outline.points.back();
    for (const glm::dvec2 b : outline.points) {
        if ((a.y > point.y) != (b.y > point.y) && (cross(b - a, point - a) > 0.0) == (b.y > a.y))
            inside = !inside;
        a = b;
    }
    return inside;
}

bool faces_right_way(const Outline& outline, std::span<const Outline> all) {
    const double area = signed_area(outline.points);
    if (!outline.closed) {
        const glm::vec2 span = outline.points.back() - outline.points[0];
        if (std::abs(span.x) > 0.01F * std::abs(span.y)) return span.x < 0.0F;
        return area != 0.0 ? area > 0.0 : span.y > 0.0F;
    }
    const auto around = std::count_if(all.begin(), all.end(), [&](const Outline& other) {
        return &other != &outline && other.closed && holds(other, outline.points[0]);
    });
    return (area > 0.0) == (around % 2 == 0);
}

}  // namespace

double signed_area(std::span<const glm::vec2> points) {
    const glm::dvec2 first = points[0];
    double twice = 0.0;
    for (std::size_t p = 2; p < points.size(); ++p)
        twice += cross(glm::dvec2(points[p - 1]) - first, glm::dvec2(points[p]) - first);
    return twice / 2;
}

int scan_axis(std::span<const Outline> outlines) {
    Box box;
    glm::vec2 travel(0.0F);
    for (const Outline& outline : outlines) {
        for (std::size_t p = 0; p < outline.points.size(); ++p) {
            box.add(glm::vec3(outline.points[p], 0.0F));
            if (p > 0) travel += glm::abs(outline.points[p] - outline.points[p - 1]);
        }
    }
    // Travel over extent is the mean number of edges that a line across that axis meets.
    return travel.x * box.size().y > 16.0F * travel.y * box.size().x ? 1 : 0;
}

void reverse(Outline& outline) {
    std::reverse(outline.points.begin() + (outline.closed ? 1 : 0), outline.points.end());
    std::reverse(outline.materials.begin(), outline.materials.end() - (outline.closed ? 0 : 1));
}

Result<std::vector<Outline>> tidy_outlines(const Section& section) {
    std::size_t points = 0;
    for (const Outline& outline : section.outlines) points += outline.points.size();
    if (points == 0 || points > limits::profile_points) {
        return fail(fmt::format("the profile has {} points; it needs from 2 to {}", points,
                                limits::profile_points),
                    "give an outline, or a simpler one");
    }
    std::vector<Outline> outlines;
    for (Outline outline : section.outlines) {
        outline.name = outline.name.empty() ? fmt::format("outline {}", outlines.size() + 1)
                                            : fmt::format("the outline ({})", outline.name);
        POPULACE_TRY(check_numbers(outline, section.materials.size()));
        POPULACE_TRY(check_extent(outlines.emplace_back(without_repeats(outline))));
    }
    POPULACE_TRY(check_crossings(outlines));
    for (Outline& outline : outlines) {
        if (!faces_right_way(outline, outlines)) reverse(outline);
    }
    return outlines;
}

}  // namespace populace::sweeping
