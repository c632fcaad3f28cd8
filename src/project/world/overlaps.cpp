#include "project/world/overlaps.h"

#include <algorithm>

#include "world/bake/site.h"

namespace populace::project {
namespace {

double reach_of(const Building& one) {
    return one.cell_size * (glm::length(glm::vec2(one.cells.back())) +
                            glm::length(glm::vec2(one.cells.front())) + 2);
}

/// Eaves may overlap a little.
bool stands_in(const Building& building, const Building& other) {
    const glm::dvec3 apart = other.position - building.position;
    if (glm::length(glm::dvec2(apart.x, apart.z)) > reach_of(other) + reach_of(building) ||
        -apart.y >= other.height || apart.y >= building.height)
        return false;
    const glm::dquat turn = glm::angleAxis(double{building.heading}, glm::dvec3(0, 1, 0));
    const auto shared = std::ranges::count_if(building.cells, [&](const glm::ivec2& cell) {
        const glm::dvec3 middle =
            glm::dvec3(cell.x + 0.5, 0, cell.y + 0.5) * double{building.cell_size};
        return world::covers(other, building.position + turn * middle, 0.0);
    });
    return 3 * shared > std::min(std::ssize(building.cells), std::ssize(other.cells));
}

}  // namespace

std::uint32_t Overlaps::add(const Building& building, std::span<const Building> earlier) {
    const auto own = static_cast<std::uint32_t>(earlier.size());
    std::uint32_t first = none;
    const auto compare = [&](std::uint32_t other) {
        if (other < first && stands_in(building, earlier[other])) first = other;
    };
    const double reach = reach_of(building);
    if (reach > 8 * side_) {
        for (std::uint32_t other = 0; other < own; ++other) compare(other);
        large_.push_back(own);
        return first;
    }
    std::ranges::for_each(large_, compare);
    const glm::dvec2 at(building.position.x, building.position.z);
    const glm::dvec2 low = glm::floor((at - reach) / side_);
    const glm::ivec2 across(glm::floor((at + reach) / side_) - low);
    for (int z = 0; z <= across.y; ++z) {
        for (int x = 0; x <= across.x; ++x) {
            std::vector<std::uint32_t>& square = squares_[{low.x + x, low.y + z}];
            std::ranges::for_each(square, compare);
            square.push_back(own);
        }
    }
    return first;
}

}  // namespace populace::project
