#include "crowd/bake/simplifier.h"

#include <algorithm>
#include <utility>

#include "core/sort_unique.h"
#include "geometry/disjoint_sets.h"

namespace populace::baking {
namespace {

constexpr float no_way = std::numeric_limits<float>::infinity();

}  // namespace

Simplifier::Simplifier(const Mesh& mesh, PosedPoints points, bool keep_borders)
    : mesh_(mesh), posed_(std::move(points)), keep_borders_(keep_borders), points_(posed_.size()) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const glm::uvec3 looks(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]);
        const glm::uvec3 at(posed_.point_of(looks.x), posed_.point_of(looks.y),
                            posed_.point_of(looks.z));
        if (at.x == at.y || at.y == at.z || at.z == at.x) continue;
        for (int k = 0; k < 3; ++k) points_[at[k]].faces.push_back(faces_.size());
        faces_.push_back({at, looks});
    }
    gone_.resize(faces_.size());
    find_charts();
    for (std::uint32_t point = 0; point < points_.size(); ++point) enqueue({0.0F, point});
}

bool Simplifier::same_looks(std::uint32_t a, std::uint32_t b) const {
    return mesh_.uvs[0][a] == mesh_.uvs[0][b] &&
           (mesh_.colors.empty() || mesh_.colors[a] == mesh_.colors[b]);
}

void Simplifier::find_charts() {
    DisjointSets charts(mesh_.positions.size());
    for (std::uint32_t v = 0; v < mesh_.positions.size(); ++v) {
        const auto alike = [&](std::uint32_t twin) { return same_looks(twin, v); };
        charts.join(v, *std::ranges::find_if(posed_.vertices_at(posed_.point_of(v)), alike));
    }
    for (const Face& face : faces_) {
        for (int k = 1; k < 3; ++k) charts.join(face.looks[k], face.looks.x);
    }
    for (Face& face : faces_) face.chart = charts.of(face.looks.x);
}

/// The vertex at `to` that carries on the face's UVs, or `none` if a seam lies between.
std::uint32_t Simplifier::look_after(const Face& face, std::uint32_t from, std::uint32_t to) const {
    const std::uint32_t look = face.looks[face.corner_at(from)];
    for (const std::uint32_t f : points_[from].faces) {
        const Face& other = faces_[f];
        const int there = other.corner_at(to);
        if (there < 0 || other.chart != face.chart ||
            !same_looks(other.looks[other.corner_at(from)], look))
            continue;
        // At a hard edge, it keeps to the side whose normal it had.
        std::uint32_t best = other.looks[there];
        const auto fit = [&](std::uint32_t v) {
            return glm::dot(mesh_.normals[v], mesh_.normals[look]);
        };
        for (const std::uint32_t twin : posed_.vertices_at(to)) {
            if (same_looks(twin, best) && fit(twin) > fit(best)) best = twin;
        }
        return best;
    }
    return none;
}

/// Returns whether none of them turns over.
bool Simplifier::list_survivors(std::uint32_t from, std::uint32_t to) {
    survivors_.clear();
    bool upright = true;
    for (const std::uint32_t f : points_[from].faces) {
        const Face& face = faces_[f];
        if (face.corner_at(to) >= 0) continue;
        glm::uvec3 after = face.points;
        after[face.corner_at(from)] = to;
        survivors_.push_back({after, f});
        const glm::vec3 was = posed_.cross(face.points), is = posed_.cross(after);
        upright = upright && glm::dot(was, is) >= 0.3F * glm::length(was) * glm::length(is);
    }
    for (const std::uint32_t f : points_[to].faces) {
        if (faces_[f].corner_at(from) < 0) survivors_.push_back({faces_[f].points, f});
    }
    return upright;
}

/// The nearest survivor of that chart, or of any for `none`. One within `least` will do.
std::pair<float, std::uint32_t> Simplifier::best_keeper(std::uint32_t ward, std::uint32_t chart,
                                                        float least, float most) const {
    std::pair best(most, none);
    for (const auto& [points, face] : survivors_) {
        if (chart != none && faces_[face].chart != chart) continue;
        if (const float gap = posed_.gap(ward, points, best.first); gap < best.first)
            best = {gap, face};
        if (best.first <= least) break;
    }
    return best;
}

/// The collapse's cost, raised to the gap of any point that it leaves further off.
float Simplifier::ward_cost(const Collapse& collapse, float most) const {
    float cost = collapse.cost;
    const auto include = [&](std::uint32_t ward, const Face& face) {
        if (cost >= most) return;
        // The last of a small piece may vanish into a point.
        const float gap =
            survivors_.empty()
                ? posed_.gap(ward, glm::uvec3(collapse.to), most)
                : best_keeper(ward, collapse.strict ? face.chart : none, cost, most).first;
        cost = std::max(cost, gap);
    };
    std::uint32_t last_chart = none;
    for (const std::uint32_t f : points_[collapse.from].faces) {
        const Face& face = faces_[f];
        if (std::exchange(last_chart, face.chart) != face.chart) include(collapse.from, face);
        for (const std::uint32_t ward : face.wards) include(ward, face);
        // A corner that loses its last face is lost too.
        for (int k = 0; k < 3 && face.corner_at(collapse.to) >= 0; ++k) {
            if (face.points[k] != collapse.from && points_[face.points[k]].faces.size() <= 2)
                include(face.points[k], face);
        }
    }
    return cost;
}

void Simplifier::consider(std::uint32_t from, std::uint32_t to,
                          std::span<const std::uint32_t> border, Collapse& best) {
    const bool upright = list_survivors(from, to);
    const auto weigh = [&](Collapse collapse) {
        collapse.cost = ward_cost(collapse, best.cost);
        if (collapse.cost < best.cost) best = collapse;
    };
    const bool along_border = border.size() == 2 && (border[0] == to || border[1] == to);
    if (upright && (border.empty() || along_border) &&
        std::ranges::all_of(points_[from].faces, [&](std::uint32_t f) {
            return look_after(faces_[f], from, to) != none;
        })) {
        const float moved =
            border.empty() ? 0.0F
                           : points_[from].border +
                                 posed_.gap(from, {border[0], border[1], border[1]}, best.cost);
        weigh({moved, from, to, true, moved});
    }
    const float length = points_[from].border + posed_.gap(from, glm::uvec3(to), best.cost);
    if (length < best.cost) weigh({length, from, to, false, border.empty() ? 0.0F : length});
}

Simplifier::Collapse Simplifier::cheapest(std::uint32_t from) {
    std::vector<std::uint32_t> around, border;
    for (const std::uint32_t f : points_[from].faces) {
        for (int k = 0; k < 3; ++k) {
            if (faces_[f].points[k] != from) around.push_back(faces_[f].points[k]);
        }
    }
    std::ranges::sort(around);
    for (const std::uint32_t other : around) {
        if (std::ranges::count(around, other) == 1) border.push_back(other);
    }
    around.erase(std::unique(around.begin(), around.end()), around.end());
    Collapse best{.from = from};
    // The hub of a huge fan waits until its neighbours have thinned it.
    if ((keep_borders_ && !border.empty()) || around.size() > 32) return best;
    for (const std::uint32_t to : around) consider(from, to, border, best);
    return best;
}

void Simplifier::enqueue(const Collapse& collapse) {
    points_[collapse.from].queued = collapse.cost;
    if (collapse.cost < no_way) queue_.push(collapse);
}

void Simplifier::apply(const Collapse& collapse, float error) {
    const std::uint32_t from = collapse.from, to = collapse.to;
    list_survivors(from, to);
    std::vector<std::uint32_t> looks, touched = {to};
    std::vector<std::pair<std::uint32_t, std::uint32_t>> orphans;  // With their charts.
    for (const std::uint32_t f : points_[from].faces) {
        Face& face = faces_[f];
        looks.push_back(look_after(face, from, to));
        const std::uint32_t chart = collapse.strict ? face.chart : none;
        for (const std::uint32_t ward : std::exchange(face.wards, {}))
            orphans.emplace_back(ward, chart);
        for (int k = 0; k < 3; ++k) {
            const std::uint32_t point = face.points[k];
            if (point == from || (face.corner_at(to) >= 0 && points_[point].faces.size() <= 2))
                orphans.emplace_back(point, chart);
            if (point != from) touched.push_back(point);
        }
    }
    sort_unique(orphans);
    for (const auto& [ward, chart] : orphans) {
        const std::uint32_t keeper = best_keeper(ward, chart, 0.0F, no_way).second;
        if (keeper != none) faces_[keeper].wards.push_back(ward);
    }
    const std::vector<std::uint32_t> own = std::exchange(points_[from].faces, {});
    for (std::size_t i = 0; i < own.size(); ++i) {
        Face& face = faces_[own[i]];
        if (face.corner_at(to) >= 0) {
            gone_[own[i]] = true;
            for (int k = 0; k < 3; ++k) std::erase(points_[face.points[k]].faces, own[i]);
            continue;
        }
        const int corner = face.corner_at(from);
        face.points[corner] = to;
        if (looks[i] != none) face.looks[corner] = looks[i];
        points_[to].faces.push_back(own[i]);
    }
    points_[to].border = std::max(points_[to].border, collapse.border);
    for (const std::uint32_t point : touched) {
        if (points_[point].queued > error) enqueue({error, point});
    }
}

std::vector<Simplifier::Corner> Simplifier::within(float error) {
    while (!queue_.empty() && queue_.top().cost <= error) {
        const Collapse entry = queue_.top();
        queue_.pop();
        Point& point = points_[entry.from];
        if (point.faces.empty() || entry.cost != point.queued) continue;
        // Even a change two edges away can alter who could take its wards.
        const Collapse fresh = cheapest(entry.from);
        if (fresh.cost <= entry.cost) {
            apply(fresh, error);
        } else {
            enqueue(fresh);
        }
    }
    std::vector<Corner> corners;
    for (std::size_t f = 0; f < faces_.size(); ++f) {
        for (int k = 0; k < 3 && !gone_[f]; ++k) {
            const std::uint32_t point = faces_[f].points[k], look = faces_[f].looks[k];
            corners.push_back(
                {posed_.point_of(look) == point ? look : posed_.vertices_at(point)[0], look});
        }
    }
    return corners;
}

}  // namespace populace::baking
