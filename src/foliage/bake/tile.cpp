#include "foliage/bake/tile.h"

#include <array>
#include <optional>

#include <glm/ext/vector_uint3_sized.hpp>

#include "foliage/bake/spacing_grid.h"

namespace populace::foliage {
namespace {

/// A box as seen from above, for testing roots without a branch.
struct StepColumn {
    Steps min;
    glm::u64vec3 size;

    explicit StepColumn(const Extent& box)
        : min(to_steps({box.min.x, 0, box.min.z})),
          size(to_steps({box.max.x, 0, box.max.z}) - min) {}

    /// 1 or 0.
    [[nodiscard]] std::uint32_t holds(const Steps& root) const {
        const glm::u64vec3 at(root - min);
        return std::uint32_t{at.x <= size.x} & std::uint32_t{at.z <= size.z};
    }
};

/// Empty if a dart in the tile depends, through a chain of others, on one beyond the margin.
[[gnu::flatten]] std::optional<std::vector<Sown>> try_tile(const Surface& ground,
                                                           const SlopeRule& slope,
                                                           std::span<const Sowing> sowings,
                                                           const Extent& tile, double caution) {
    // Narrower plants depend on wider ones, so each margin takes in those that follow.
    std::vector<double> margins(sowings.size() + 1);
    for (std::size_t k = sowings.size(); k-- > 0;)
        margins[k] = margins[k + 1] +
                     caution * (4.0 + std::min(2 * sowings[k].cover(), 3.0)) * sowings[k].spacing;

    std::vector<Sown> sown(sowings.size());
    std::vector<SpacingGrid> grids;
    const StepColumn own(tile);
    for (std::size_t k = 0; k < sowings.size(); ++k) {
        const Extent box = tile.grown(margins[k]);
        const StepColumn known(box.grown(-sowings[k].spacing - Plant::step));
        const DartPattern pattern(sowings[k].seed, sowings[k].rate, sowings[k].cover());
        std::vector<Dart> darts;
        darts.reserve(1 << 13);
        ground.for_each(box.grown(Plant::step), [&](const Triangle& triangle) {
            const glm::dvec3 normal = triangle.normal();
            if (slope.accepts(normal)) pattern.throw_at(triangle, normal, box, darts);
        });
        sort_by_turn(darts);
        grids.emplace_back(box.within(ground.bounds()), sowings[k].spacing, darts.size());
        std::size_t kept = 0;
        std::size_t thrown = 0;
        std::uint32_t doubt = 0;
        for (std::size_t d = 0; d < darts.size(); ++d) {
            const Steps root = darts[d].root;
            // What it becomes, by its conflict and whether all its neighbours are known.
            constexpr std::array<Conflict, 8> fates{
                Conflict::unsure, Conflict::unsure, {}, Conflict::none,
                Conflict::sure,   Conflict::unsure, {}, Conflict::none};
            const Conflict fate =
                fates[static_cast<std::uint32_t>(test_all(grids, root)) + 4 * known.holds(root)];
            grids.back().add(root, fate);
            const std::uint32_t mine = own.holds(root);
            thrown += mine;
            doubt |= mine & (fate == Conflict::unsure ? 1U : 0U);
            darts[kept] = darts[d];
            kept += mine & (fate == Conflict::sure ? 1U : 0U);
        }
        if (doubt != 0) return std::nullopt;
        darts.erase(darts.begin() + static_cast<std::ptrdiff_t>(kept), darts.end());
        sown[k] = {std::move(darts), thrown};
    }
    return sown;
}

}  // namespace

std::vector<Sown> sow_tile(const Surface& ground, const SlopeRule& slope,
                           std::span<const Sowing> sowings, const Extent& tile) {
    for (double caution = 1.0;; caution *= 2) {
        if (auto sown = try_tile(ground, slope, sowings, tile, caution)) return std::move(*sown);
    }
}

}  // namespace populace::foliage
