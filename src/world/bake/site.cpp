#include "world/bake/site.h"

#include <algorithm>

#include "core/fail.h"

namespace populace::world {
namespace {

/// From a frame with that heading to the world.
glm::dvec3 turned(const glm::dvec2& own, double heading) {
    const double cosine = std::cos(heading), sine = std::sin(heading);
    return {own.x * cosine + own.y * sine, 0.0, own.y * cosine - own.x * sine};
}

Result<std::vector<glm::ivec2>> cells_under(const Box& box, float cell_size) {
    constexpr double most_cells = 1e5;
    const glm::dvec2 low = glm::floor(glm::dvec2(box.min.x, box.min.z) / double{cell_size} + 1e-4);
    const glm::dvec2 high =
        glm::max(glm::ceil(glm::dvec2(box.max.x, box.max.z) / double{cell_size} - 1e-4), low + 1.0);
    if ((high.x - low.x) * (high.y - low.y) > most_cells || glm::length(low) > most_cells) {
        return fail(
            fmt::format("it covers {:g} by {:g} cells, from {:g}, {:g} on; the limit is {:g}",
                        high.x - low.x, high.y - low.y, low.x, low.y, most_cells),
            "give it a smaller \"scale\", or the grid a larger \"cell\"");
    }
    std::vector<glm::ivec2> cells;
    for (auto z = static_cast<int>(low.y); z < high.y; ++z) {
        for (auto x = static_cast<int>(low.x); x < high.x; ++x) cells.emplace_back(x, z);
    }
    return cells;
}

}  // namespace

Result<Building> place_building(const BuildingPlan& plan, const GridPlan& grid, const Box& model,
                                const Site& site, Warnings& warnings) {
    const Box box{model.min * plan.scale, model.max * plan.scale};
    Result<std::vector<glm::ivec2>> cells =
        plan.cells.empty() ? cells_under(box, grid.cell_size) : plan.cells;
    POPULACE_TRY(cells);
    Building building{plan.name,
                      {},
                      plan.scale,
                      glm::dvec3(grid.origin.x, 0, grid.origin.y) +
                          turned(glm::dvec2(plan.at) * double{grid.cell_size}, grid.heading),
                      grid.heading + plan.heading,
                      std::max(box.max.y, 0.0F),
                      grid.cell_size,
                      std::move(*cells)};
    foliage::Extent under;
    bool on_road = false;
    for (const glm::ivec2& cell : building.cells) {
        for (const glm::dvec2 part : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}, {0.5, 0.5}}) {
            const glm::dvec2 own = (glm::dvec2(cell) + part) * double{grid.cell_size};
            const auto ground = site.ground_at(building.position + turned(own, building.heading));
            if (!ground) continue;
            under.add(ground->position);
            on_road =
                on_road || (part.x == 0.5 && site.works.obstructs(ground->position, 1.0, 0.0));
        }
    }
    if (under.empty() && !plan.y)
        return fail("there is no ground under it", "move it, or give it a \"y\"");
    building.position.y = plan.y.value_or(under.min.y);
    if (on_road) warnings.emplace_back("it stands on a road");
    return building;
}

bool covers(const Building& building, const glm::dvec3& point, double margin) {
    const glm::dvec3 offset = point - building.position;
    const glm::dvec3 own = turned({offset.x, offset.z}, -building.heading);
    const glm::dvec2 low =
        glm::floor((glm::dvec2(own.x, own.z) - margin) / double{building.cell_size});
    const glm::dvec2 high =
        glm::floor((glm::dvec2(own.x, own.z) + margin) / double{building.cell_size});
    return std::ranges::any_of(building.cells, [&](const glm::ivec2& cell) {
        return cell.x >= low.x && cell.x <= high.x && cell.y >= low.y && cell.y <= high.y;
    });
}

}  // namespace populace::world
