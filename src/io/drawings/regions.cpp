#include "io/drawings/regions.h"

#include <cmath>
#include <set>

#include <clipper.hpp>

namespace populace::io::flat {
namespace {

namespace clip = ClipperLib;

clip::Paths to_paths(const std::vector<Line>& rings) {
    clip::Paths paths;
    for (const Line& ring : rings) {
        clip::Path& path = paths.emplace_back();
        for (const glm::dvec2 p : ring) path.emplace_back(std::llround(p.x), std::llround(p.y));
    }
    return paths;
}

Region to_region(const clip::Paths& paths) {
    Region region;
    for (const clip::Path& path : paths) {
        Line& ring = region.emplace_back();
        for (const clip::IntPoint& p : path) ring.emplace_back(p.X, p.Y);
    }
    return region;
}

Region combined(clip::ClipType how, const Region& a, const Region& b,
                clip::PolyFillType rule = clip::pftNonZero) {
    clip::Clipper clipper;
    clipper.AddPaths(to_paths(a), clip::ptSubject, true);
    clipper.AddPaths(to_paths(b), clip::ptClip, true);
    clip::Paths result;
    clipper.Execute(how, result, rule, rule);
    return to_region(result);
}

Region grown(const Region& region, double distance) {
    constexpr double miter_limit = 30.0;  // Keeps corners of 4 degrees or more.
    clip::ClipperOffset offset(miter_limit);
    offset.AddPaths(to_paths(region), clip::jtMiter, clip::etClosedPolygon);

    // Clipper turns every ring over if the one that reaches farthest in y is clockwise, as a hole
    // is that touches its outline there. A counter-clockwise triangle beyond them all prevents
    // that.
    constexpr auto beyond = static_cast<clip::cInt>(2.0 * grid_size);
    constexpr clip::cInt side = beyond / 16;
    offset.AddPath({{0, beyond + side}, {side, beyond + side}, {0, beyond + 2 * side}},
                   clip::jtMiter, clip::etClosedPolygon);
    clip::Paths result;
    offset.Execute(result, distance);
    std::erase_if(result, [&](const clip::Path& path) { return path[0].Y > beyond; });
    return to_region(result);
}

void drop_specks(Region& region, double least) {
    for (Line& ring : region) drop_short_edges(ring, true, least);
    std::erase_if(region,
                  [&](const Line& ring) { return std::abs(area_of(ring)) < 0.5 * least * least; });
}

using Corner = std::pair<std::uint32_t, std::uint32_t>;  ///< A ring, and a point of it.

/// The sum of the directions of a corner's edges, which is longer the sharper the corner.
glm::dvec2 inward_at(const Region& region, Corner corner) {
    const Line& ring = region[corner.first];
    const std::size_t i = corner.second;
    return glm::normalize(ring[(i + 1) % ring.size()] - ring[i]) +
           glm::normalize(ring[(i + ring.size() - 1) % ring.size()] - ring[i]);
}

/// The corners within `gap` of an edge that is not theirs. Of two that meet, only the sharper.
std::set<Corner> contacts_in(const Region& region, double gap) {
    const EdgeTree tree(edges_of(region));
    std::set<Corner> contacts;
    for (const Edge& edge : tree.edges()) {
        const Corner corner{edge.owner, edge.index};
        for (const Edge* other : tree.near(edge.a, edge.a, gap)) {
            const Corner start{other->owner, other->index};
            const Corner end{other->owner, (other->index + 1) % region[other->owner].size()};
            if (corner == start || corner == end || other->distance(edge.a) >= gap) continue;
            const auto sharpness = [&](Corner c) {
                return std::pair(glm::length(inward_at(region, c)), c);
            };
            const auto yields_to = [&](Corner c) {
                return glm::distance(region[c.first][c.second], edge.a) < gap &&
                       sharpness(c) > sharpness(corner);
            };
            if (!yields_to(start) && !yields_to(end)) contacts.insert(corner);
        }
    }
    return contacts;
}

bool has_crossing(const Region& region) {
    return EdgeTree(edges_of(region)).crossings(0) > 0;
}

/// Draws touching corners back between their own edges. False if some still touch or cross.
bool part_contacts(Region& region, double least) {
    for (int round = 0; round < 8; ++round) {
        const std::set<Corner> contacts = contacts_in(region, least / 8.0);
        if (contacts.empty()) return !has_crossing(region);
        for (const Corner& corner : contacts) {
            const glm::dvec2 inward = inward_at(region, corner);
            if (!(glm::length(inward) > 1e-9)) continue;
            region[corner.first][corner.second] += 0.5 * least * glm::normalize(inward);
        }
        drop_specks(region, least);
    }
    return false;
}

}  // namespace

double area_of(const Line& ring) {
    double twice = 0.0;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    }
    return 0.5 * twice;
}

double area_of(const Region& region) {
    double area = 0.0;
    for (const Line& ring : region) area += area_of(ring);
    return area;
}

Region filled(const std::vector<Line>& rings, bool even_odd) {
    return combined(clip::ctUnion, rings, {}, even_odd ? clip::pftEvenOdd : clip::pftNonZero);
}

bool nest(const Region& shape, double margin, Region& region) {
    const Region larger = grown(shape, margin);
    Bounds reach;
    for (const Line& ring : larger) reach.add(ring);
    Region nearby;
    Region rest;
    std::size_t depth = 0;
    for (Line& ring : region) {
        Bounds bounds;
        bounds.add(ring);
        if (glm::min(bounds.min, reach.min) == bounds.min &&
            glm::max(bounds.max, reach.max) == bounds.max)
            ++depth;
        (bounds.meets(reach) ? nearby : rest).push_back(std::move(ring));
    }
    const bool inside = combined(clip::ctDifference, larger, nearby).empty();
    region = std::move(rest);
    for (Line& ring : combined(inside ? clip::ctDifference : clip::ctUnion, nearby, shape)) {
        region.push_back(std::move(ring));
    }
    return depth < deepest_outline;
}

void drop_short_edges(Line& line, bool closed, double least) {
    const auto first_matters_less = [](glm::dvec2 before, glm::dvec2 a, glm::dvec2 b,
                                       glm::dvec2 after) {
        return std::abs(area_of(Line{before, a, b})) < std::abs(area_of(Line{a, b, after}));
    };
    for (std::size_t count = 0; count != line.size() && line.size() > 1;) {
        count = line.size();
        Line kept{line[0]};
        for (std::size_t i = 1; i < count; ++i) {
            const glm::dvec2 before = kept.size() > 1 ? kept[kept.size() - 2] : line.back();
            if (glm::distance(kept.back(), line[i]) >= least) {
                kept.push_back(line[i]);
            } else if (!closed && (kept.size() == 1 || i + 1 == count)) {
                if (kept.size() > 1) kept.back() = line[i];
            } else if (first_matters_less(before, kept.back(), line[i], line[(i + 1) % count])) {
                kept.back() = line[i];
            }
        }
        if (closed && kept.size() > 2 && glm::distance(kept.back(), kept[0]) < least) {
            if (!first_matters_less(kept[kept.size() - 2], kept.back(), kept[0], kept[1])) {
                kept[0] = kept.back();
            }
            kept.pop_back();
        }
        line = std::move(kept);
    }
}

std::optional<Region> tidied(Region region, double least) {
    Region plain = region;
    drop_specks(plain, least);
    if (contacts_in(plain, 0.9 * least).empty() && !has_crossing(plain)) return plain;

    // Growing and shrinking fills gaps, and the reverse removes slivers. Stopping a few units short
    // leaves corners that touched apart. Each further try stops shorter, which parts more.
    for (int attempt = 0; attempt < 8; ++attempt) {
        const double radius = 0.5 * least * (1.0 + 0.37 * attempt);
        const double shortfall = attempt < 2 ? 4.0 : 0.1 * least * (attempt - 1);
        region = grown(grown(grown(region, radius), -2.0 * radius), radius - shortfall);
        drop_specks(region, least);
        Region parted = region;
        if (part_contacts(parted, least)) return parted;
        region = filled(region, false);
    }
    return std::nullopt;
}

}  // namespace populace::io::flat
