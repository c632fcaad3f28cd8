#include "io/heights/height_grid.h"

#include <algorithm>

#include "core/fail.h"
#include "core/large_buffer.h"
#include "core/limits.h"

namespace populace::io {
namespace {

/// From the slope between the neighbours on either side, or the sample itself at an edge.
glm::vec3 grid_normal(const HeightGrid& grid, glm::dvec2 cell, glm::uvec2 at) {
    const auto height = [&](std::size_t column, std::size_t row) -> double {
        return grid.values[row * grid.columns + column];
    };
    const glm::uvec2 low = glm::max(at, 1U) - 1U;
    const glm::uvec2 high = glm::min(at + 1U, glm::uvec2(grid.columns, grid.rows) - 1U);
    const glm::dvec2 rise(height(high.x, at.y) - height(low.x, at.y),
                          height(at.x, high.y) - height(at.x, low.y));
    const glm::dvec2 slope = rise / (glm::dvec2(high - low) * cell);
    return glm::normalize(glm::dvec3(-slope.x, 1.0, -slope.y));
}

}  // namespace

Result<void> check_grid_size(std::int64_t columns, std::int64_t rows) {
    if (std::min(columns, rows) < 2) {
        return fail(fmt::format("the heightmap is {} by {} samples, so its ground has no area",
                                columns, rows),
                    "give it at least 2 samples each way");
    }
    constexpr const char* remedy = "scale it down, or cut it into tiles";
    if (static_cast<std::size_t>(std::max(columns, rows)) > limits::image_side) {
        return fail(fmt::format("the heightmap is {} by {} samples; the limit is {} a side",
                                columns, rows, limits::image_side),
                    remedy);
    }
    if (static_cast<std::size_t>(columns * rows) > limits::vertices) {
        return fail(
            fmt::format("the heightmap's {} by {} samples make {} vertices; the limit is {}",
                        columns, rows, columns * rows, limits::vertices),
            remedy);
    }
    return {};
}

Mesh mesh_grid(const HeightGrid& grid, glm::vec2 size) {
    const glm::dvec2 cells(grid.columns - 1, grid.rows - 1);
    const glm::dvec2 cell = glm::dvec2(size) / cells;
    Mesh mesh{.name = "terrain"};
    std::vector<glm::vec2>& uvs = mesh.uvs.emplace_back();
    mesh.positions.reserve(grid.values.size());
    mesh.normals.reserve(grid.values.size());
    uvs.reserve(grid.values.size());
    reserve_large(mesh.indices, std::size_t{6} * (grid.columns - 1) * (grid.rows - 1));
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        for (std::uint32_t column = 0; column < grid.columns; ++column) {
            const std::uint32_t here = row * grid.columns + column;
            const glm::dvec2 uv = glm::dvec2(column, row) / cells;
            const glm::dvec2 plan = (uv - 0.5) * glm::dvec2(size);
            mesh.positions.emplace_back(plan.x, grid.values[here], plan.y);
            mesh.normals.push_back(grid_normal(grid, cell, {column, row}));
            uvs.emplace_back(uv);
            if (row + 1 == grid.rows || column + 1 == grid.columns) continue;
            const std::uint32_t south = here + grid.columns;
            mesh.indices.insert(mesh.indices.end(),
                                {here, south, here + 1, here + 1, south, south + 1});
        }
    }
    return mesh;
}

}  // namespace populace::io
