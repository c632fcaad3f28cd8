#include "foliage/bake/tile.h"

#include <optional>

#include "foliage/bake/spacing_grid.h"

namespace populace::foliage {
namespace {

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
    std::vector<Dart> darts;
    for (std::size_t k = 0; k < sowings.size(); ++k) {
        const Extent box = tile.grown(margins[k]);
        const Extent known = box.grown(-sowings[k].spacing);
        const DartPattern pattern(sowings[k].seed, sowings[k].rate, sowings[k].cover());
        darts.clear();
        ground.for_each(box.grown(Plant::step), [&](const Triangle& triangle) {
            const glm::dvec3 normal = triangle.normal();
            if (slope.accepts(normal)) pattern.throw_at(triangle, normal, box, darts);
        });
        sort_by_turn(darts);
        grids.emplace_back(box.within(ground.bounds()), sowings[k].spacing, darts.size());
        sown[k].darts.reserve(darts.size());
        for (const Dart& dart : darts) {
            const glm::dvec3 at = to_metres(dart.root);
            const bool own = tile.holds(at);
            sown[k].thrown += own ? 1 : 0;
            const Conflict conflict = test_all(grids, dart.root);
            if (conflict == Conflict::sure) continue;
            const bool sure = conflict == Conflict::none && (own || known.holds(at));
            if (own && !sure) return std::nullopt;
            grids.back().add(dart.root, sure ? Conflict::sure : Conflict::unsure);
            if (own) sown[k].darts.push_back(dart);
        }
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
