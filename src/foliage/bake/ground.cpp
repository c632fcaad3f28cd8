#include <numeric>

#include "core/fail.h"
#include "core/large_buffer.h"
#include "core/limits.h"
#include "foliage/bake/ground_state.h"

namespace populace {
namespace foliage {
namespace {

/// A blocker this little below the ground, such as a road laid on it, still counts.
constexpr double blocker_depth = 0.01;

struct Areas {
    double all = 0.0;
    double up = 0.0;               ///< Seen from above.
    double down = 0.0;             ///< Seen from below.
    std::vector<double> inverted;  ///< The area of each mesh that faces only down.

    [[nodiscard]] static bool upside_down(double all, double up, double down) {
        return down > 0.3 * all && up < 1e-3 * down;
    }
};

Result<void> add_ground_mesh(const GroundMesh& mesh, Surface& surface, Areas& areas) {
    const auto first = static_cast<std::uint32_t>(surface.vertices.size());
    for (const glm::vec3& position : mesh.positions) {
        const glm::dvec3 at = mesh.to_world * glm::dvec4(position, 1.0);
        if (!glm::all(glm::lessThanEqual(glm::abs(at), glm::dvec3(limits::coordinate)))) {
            return fail(fmt::format("the ground has a vertex at ({:g}, {:g}, {:g}); the limit is "
                                    "{:g} m",
                                    at.x, at.y, at.z, limits::coordinate),
                        "check its units and its transforms");
        }
        surface.vertices.push_back(at);
    }
    const bool mirrored = glm::determinant(glm::dmat3(mesh.to_world)) < 0.0;
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        glm::uvec3 corners(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]);
        if (std::max({corners.x, corners.y, corners.z}) >= mesh.positions.size()) {
            return fail(fmt::format("triangle {} of the ground has an index past its {} vertices",
                                    i / 3, mesh.positions.size()),
                        "export it again");
        }
        if (mirrored) std::swap(corners.y, corners.z);
        surface.triangles.push_back(corners + first);
        const glm::dvec3 cross = surface.at(surface.triangles.size() - 1).cross();
        const double area = glm::length(cross) / 2;
        if (area < 1e-14) surface.triangles.pop_back();
        areas.all += area;
        (cross.y > 0.0 ? areas.up : areas.down) += std::abs(cross.y) / 2;
    }
    return {};
}

Result<Areas> gather_ground(std::span<const GroundMesh> meshes, GroundRole role, Surface& surface) {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    for (const GroundMesh& mesh : meshes) {
        vertices += mesh.role == role ? mesh.positions.size() : 0;
        triangles += mesh.role == role ? mesh.indices.size() / 3 : 0;
    }
    if (vertices > limits::vertices || triangles > limits::triangles) {
        return fail(
            fmt::format("the ground has {} vertices and {} triangles; the limits are {} and {}",
                        vertices, triangles, limits::vertices, limits::triangles),
            "simplify it, or make a field for each part");
    }
    reserve_large(surface.vertices, vertices);
    reserve_large(surface.triangles, triangles);
    Areas areas;
    for (const GroundMesh& mesh : meshes) {
        if (mesh.role != role) continue;
        Areas own;
        POPULACE_TRY(add_ground_mesh(mesh, surface, own));
        areas.all += own.all, areas.up += own.up, areas.down += own.down;
        if (Areas::upside_down(own.all, own.up, own.down)) areas.inverted.push_back(own.all);
    }
    surface.index();
    return areas;
}

glm::dvec3 centre_of(const GroundData& ground) {
    return 0.5 * (ground.paintable.bounds().min + ground.paintable.bounds().max);
}

Result<void> index_for_rays(const GroundData& ground, RayScene& rays) {
    const glm::dvec3 centre = centre_of(ground);
    std::vector<glm::vec3> positions;
    std::vector<glm::uvec3> triangles;
    for (const Surface* surface : {&ground.paintable, &ground.blocking}) {
        const auto first = static_cast<std::uint32_t>(positions.size());
        for (const glm::dvec3& vertex : surface->vertices) positions.emplace_back(vertex - centre);
        for (const glm::uvec3& corners : surface->triangles) triangles.push_back(corners + first);
    }
    return rays.build(positions, triangles);
}

}  // namespace

bool GroundData::blocked(const glm::dvec3& root) const {
    Extent above = Extent{root, root}.column();
    above.min.y = root.y - blocker_depth;
    bool found = false;
    blocking.for_each(above, [&](const Triangle& triangle) {
        if (found) return;
        const std::optional<double> height = triangle.height_at(root, 1e-6);
        found = height && *height >= above.min.y;
    });
    return found;
}

}  // namespace foliage

Result<Ground> Ground::create(std::span<const GroundMesh> meshes, Warnings& warnings) {
    auto state = std::make_unique<State>();
    const auto areas = foliage::gather_ground(meshes, GroundRole::paintable, state->paintable);
    POPULACE_TRY(areas);
    if (state->paintable.triangles.empty()) {
        return fail("the ground has no area to plant on",
                    "give a paintable mesh with triangles, or a heightmap");
    }
    POPULACE_TRY(foliage::gather_ground(meshes, GroundRole::blocking, state->blocking));
    state->area = areas->all;
    if (foliage::Areas::upside_down(areas->all, areas->up, areas->down)) {
        for (glm::uvec3& corners : state->paintable.triangles) std::swap(corners.y, corners.z);
        warnings.emplace_back("the ground's faces all point down, so they are turned over");
    } else if (const double area =
                   std::accumulate(areas->inverted.begin(), areas->inverted.end(), 0.0);
               area > 0.01 * areas->all) {
        warnings.push_back(fmt::format(
            "{} of the ground's meshes, {:.0f}% of its area, face down, so nothing grows on top of "
            "them; flip their normals, unless they are ceilings",
            areas->inverted.size(), 100 * area / areas->all));
    }
    return Ground(std::move(state));
}

Ground::Ground(std::unique_ptr<State> state) : state_(std::move(state)) {}
Ground::Ground(Ground&&) noexcept = default;
Ground& Ground::operator=(Ground&&) noexcept = default;
Ground::~Ground() = default;

double Ground::area() const {
    return state_->area;
}

Result<std::optional<GroundPoint>> Ground::pick(const glm::dvec3& origin,
                                                const glm::dvec3& direction) const {
    State& state = *state_;
    std::call_once(state.indexing,
                   [&] { state.indexed = foliage::index_for_rays(state, state.rays); });
    POPULACE_TRY(state.indexed);
    const std::optional<RayHit> hit =
        state.rays.first_hit({origin - foliage::centre_of(state), glm::normalize(direction)});
    if (!hit || hit->triangle >= state.paintable.triangles.size()) return std::nullopt;
    const foliage::Triangle t = state.paintable.at(hit->triangle);
    const glm::dvec2 weights = hit->weights;
    return GroundPoint{t.a + weights.x * (t.b - t.a) + weights.y * (t.c - t.a), t.normal()};
}

std::optional<GroundPoint> Ground::nearest(const glm::dvec3& point, double reach) const {
    if (!(reach >= 0.0) || !std::isfinite(point.x + point.y + point.z)) return std::nullopt;
    // Most points are on the ground already, so start close.
    for (double within = std::min(0.05, reach);; within = std::min(8 * within, reach)) {
        std::optional<GroundPoint> best;
        double least = within;
        state_->paintable.for_each(foliage::Extent::around(point, within),
                                   [&](const foliage::Triangle& triangle) {
                                       const glm::dvec3 at = triangle.nearest(point);
                                       if (glm::distance(at, point) > least) return;
                                       least = glm::distance(at, point);
                                       best = {at, triangle.normal()};
                                   });
        if (best || within >= reach) return best;
    }
}

}  // namespace populace
