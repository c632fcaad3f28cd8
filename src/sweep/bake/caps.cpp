#include "populace/caps.h"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <numeric>

#include <GL/glu.h>

#include "core/fail.h"
#include "core/random.h"
#include "sweep/outlines.h"

namespace populace {
namespace {

using Corners = std::array<std::uint32_t, 3>;

struct Tessellation {
    std::vector<std::array<GLdouble, 3>> points;
    std::vector<Corners> triangles;
    std::size_t corners = 0;
    bool failed = false;

    [[nodiscard]] glm::dvec2 at(std::uint32_t p) const { return {points[p][0], points[p][1]}; }
};

void on_vertex(void* point, void* state) {
    auto& out = *static_cast<Tessellation*>(state);
    if (out.corners % 3 == 0) out.triangles.emplace_back();
    out.triangles.back()[out.corners++ % 3] = static_cast<std::uint32_t>(
        static_cast<const std::array<GLdouble, 3>*>(point) - out.points.data());
}

void on_error(GLenum /*error*/, void* state) {
    static_cast<Tessellation*>(state)->failed = true;
}

/// Its presence asks for plain triangles, not fans and strips.
void on_edge_flag(GLboolean /*flag*/) {}

Tessellation tessellate(std::span<const Outline> outlines) {
    Tessellation out;
    for (const Outline& outline : outlines) {
        for (const glm::vec2& point : outline.points) out.points.push_back({point.x, point.y, 0.0});
    }
    const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> glu(gluNewTess(), gluDeleteTess);
    gluTessCallback(glu.get(), GLU_TESS_VERTEX_DATA, reinterpret_cast<_GLUfuncptr>(on_vertex));
    gluTessCallback(glu.get(), GLU_TESS_ERROR_DATA, reinterpret_cast<_GLUfuncptr>(on_error));
    gluTessCallback(glu.get(), GLU_TESS_EDGE_FLAG, reinterpret_cast<_GLUfuncptr>(on_edge_flag));
    gluTessNormal(glu.get(), 0, 0, 1);
    gluTessBeginPolygon(glu.get(), &out);
    // GLU sweeps along x, and searches the edges that it meets in turn. A quarter turn, which keeps
    // the winding, can leave it fewer.
    const bool turned = sweeping::scan_axis(outlines) == 1;
    auto point = out.points.begin();
    for (const Outline& outline : outlines) {
        gluTessBeginContour(glu.get());
        for (std::size_t p = 0; p < outline.points.size(); ++p, ++point) {
            auto place = turned ? std::array{(*point)[1], -(*point)[0], 0.0} : *point;
            gluTessVertex(glu.get(), place.data(), &*point);
        }
        gluTessEndContour(glu.get());
    }
    gluTessEndPolygon(glu.get());
    return out;
}

/// Whether the edge from `a` to `b`, between `c` and `d`, faces angles of more than half a turn.
bool should_flip(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c,
                 const glm::dvec2& d) {
    using sweeping::cross;
    const auto turn = [](const glm::dvec2& u, const glm::dvec2& v) {
        return glm::dvec2(glm::dot(u, v), std::abs(cross(u, v)));
    };
    const glm::dvec2 at_c = turn(a - c, b - c);
    const glm::dvec2 at_d = turn(a - d, b - d);
    const double sine_of_sum = at_c.x * at_d.y + at_c.y * at_d.x;
    return sine_of_sum < -1e-9 * glm::length(at_c) * glm::length(at_d) &&
           cross(a - c, d - c) > 0.0 && cross(d - c, b - c) > 0.0;
}

/// Edge `3 t + k` leaves corner `k` of triangle `t`. Its twin runs back, and a border has none.
std::vector<std::uint32_t> twin_edges(std::span<const Corners> triangles) {
    std::vector<std::uint32_t> twins(3 * triangles.size(), none);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> single;
    for (std::uint32_t edge = 0; edge < twins.size(); ++edge) {
        const std::uint32_t from = triangles[edge / 3][edge % 3];
        const std::uint32_t to = triangles[edge / 3][(edge + 1) % 3];
        if (const auto back = single.extract({to, from})) {
            twins[edge] = back.mapped();
            twins[back.mapped()] = edge;
        } else {
            single[{from, to}] = edge;
        }
    }
    return twins;
}

/// Flips inner edges until the triangles are Delaunay (Lawson 1977). GLU leaves slivers, and
/// triangles of no area along straight runs of points.
void flip_slivers(Tessellation& mesh) {
    std::vector<std::uint32_t> twins = twin_edges(mesh.triangles);
    std::vector<std::uint32_t> doubtful(twins.size());
    std::iota(doubtful.begin(), doubtful.end(), 0U);
    std::vector<bool> listed(twins.size(), true);
    const auto after = [](std::uint32_t edge, std::uint32_t k) {
        return edge - edge % 3 + (edge + k) % 3;
    };
    const auto start = [&](std::uint32_t edge) { return mesh.triangles[edge / 3][edge % 3]; };
    // Taken in order, the edges of a fan only make another fan, which takes quadratic time.
    for (Random random(0, 0); !doubtful.empty();) {
        std::swap(doubtful[random.below(doubtful.size())], doubtful.back());
        const std::uint32_t ab = doubtful.back();
        const std::uint32_t ba = twins[ab];
        doubtful.pop_back();
        listed[ab] = false;
        if (ba == none) continue;
        const std::uint32_t ca = after(ab, 2);
        const std::uint32_t db = after(ba, 2);
        const auto [a, b, c, d] = std::array{start(ab), start(ba), start(ca), start(db)};
        if (!should_flip(mesh.at(a), mesh.at(b), mesh.at(c), mesh.at(d))) continue;
        // The triangles become d, b, c and c, a, d.
        mesh.triangles[ab / 3][ab % 3] = d;
        mesh.triangles[ba / 3][ba % 3] = c;
        for (const auto& [edge, twin] : {std::pair(ab, twins[db]), {ba, twins[ca]}, {ca, db}}) {
            twins[edge] = twin;
            if (twin != none) twins[twin] = edge;
        }
        for (const std::uint32_t edge : {ab, ba, after(ab, 1), after(ba, 1)}) {
            if (!listed[edge]) doubtful.push_back(edge);
            listed[edge] = true;
        }
    }
}

}  // namespace

Result<void> fill_caps(Section& section) {
    Result<std::vector<Outline>> outlines = sweeping::tidy_outlines(section);
    POPULACE_TRY(outlines);
    std::erase_if(*outlines, [](const Outline& outline) { return !outline.closed; });
    Tessellation mesh = tessellate(*outlines);
    if (mesh.failed) {
        return fail("its outlines come too close to each other to be filled",
                    "move them apart, or leave the ends open with --no-caps");
    }
    flip_slivers(mesh);
    section.caps.clear();
    for (const Corners& corners : mesh.triangles) {
        for (const std::uint32_t corner : corners) section.caps.emplace_back(mesh.at(corner));
    }
    return {};
}

}  // namespace populace
