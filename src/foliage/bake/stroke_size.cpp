#include "foliage/bake/stroke_size.h"

#include <algorithm>
#include <set>

#include "core/limits.h"
#include "foliage/bake/sowing.h"
#include "foliage/bake/triangle.h"
#include "foliage/field_state.h"

namespace populace::foliage {

Result<void> check_stroke_size(const FieldSetup& setup, const Brush& brush,
                               std::span<const GroundPoint> centres, const Extent& bounds) {
    constexpr int reach = 4;  // Squares to a radius.
    const double side = brush.radius * (1.0 - brush.falloff / 2) / reach;
    const auto most_squares = static_cast<double>(centres.size() * 4 * reach * reach);
    const double most_density = brush.density * static_cast<double>(setup.layers.size());
    if (most_squares * side * side * most_density <= limits::plants) return {};

    double plants = 0.0;
    for (std::uint32_t layer = 0; layer < setup.layers.size(); ++layer) {
        const SlopeRule slope(setup.layers[layer].slope);
        const Interval altitude = setup.layers[layer].altitude;
        std::set<std::pair<double, double>> squares;
        double area = 0.0;
        for (const auto& [at, normal] : centres) {
            if (!slope.accepts(normal) || at.y < altitude.min || at.y > altitude.max) continue;
            for (int i = 0; i < 4 * reach * reach; ++i) {
                const glm::ivec2 step = glm::ivec2(i % (2 * reach), i / (2 * reach)) - reach;
                const glm::dvec2 square =
                    glm::round(glm::dvec2(at.x, at.z) / side) + 0.5 + glm::dvec2(step);
                const glm::dvec3 middle(square.x * side, at.y, square.y * side);
                if (glm::distance(middle, at) > reach * side) continue;
                if (!squares.emplace(square.x, square.y).second) continue;
                const Extent part = Extent::around(middle, side / 2).within(bounds);
                const glm::dvec3 size = glm::max(part.max - part.min, 0.0);
                area += size.x * size.z;
            }
        }
        for (const Sowing& sowing : plan_sowing(setup, layer, brush.density, brush.species)) {
            const double density =
                std::min(sowing.density, 0.6 / (sowing.spacing * sowing.spacing));
            plants += area * density;
        }
    }
    return check_plant_count(plants);
}

}  // namespace populace::foliage
