#include "foliage/bake/scatter.h"

#include <array>
#include <set>

#include "core/fail.h"
#include "core/limits.h"
#include "core/sort_unique.h"
#include "foliage/bake/looks.h"
#include "foliage/bake/rules.h"
#include "foliage/bake/tile.h"
#include "populace/internal/stages.h"

namespace populace {
namespace foliage {
namespace {

/// Triangles in a task. It is fixed, so that sums do not depend on the number of threads.
constexpr std::size_t survey_piece = 16384;

using TileKey = std::pair<std::int64_t, std::int64_t>;  ///< z, then x.

struct Survey {
    double area = 0.0;
    std::set<TileKey> tiles;
};

struct TileResult {
    std::vector<Cell> cells;
    std::vector<glm::dvec2> counts;  ///< For each sowing: darts that found room, and darts thrown.
};

class Scatterer {
public:
    Scatterer(const FieldData& field, std::uint32_t layer, const GroundData& ground,
              const Image* mask)
        : field_(field),
          ground_(ground),
          layer_(field.setup.layers[layer]),
          tiling_(field.tiling(layer)),
          slope_(layer_.slope),
          coverage_(layer_, ground, mask),
          sowings_(plan_sowing(field.setup, layer, layer_.density)),
          shift_(tile_shift()) {}

    Result<ScatterReport> run(Executor& executor, std::vector<Cell>& cells) const {
        const Result<Survey> survey = survey_ground(executor);
        POPULACE_TRY(survey);
        const std::vector<TileKey> tiles(survey->tiles.begin(), survey->tiles.end());
        std::vector<TileResult> results(tiles.size());
        for_each_reporting(executor, tiles.size(),
                           [&](std::size_t t, unsigned) { results[t] = fill(tiles[t]); });

        ScatterReport report{.area = survey->area};
        std::vector<glm::dvec2> counts(sowings_.size(), glm::dvec2(0.0));
        for (TileResult& result : results) {
            for (std::size_t k = 0; k < counts.size(); ++k) counts[k] += result.counts[k];
            for (Cell& cell : result.cells) {
                report.plants += cell.plants.size();
                cells.push_back(std::move(cell));
            }
        }
        for (std::size_t k = 0; k < counts.size(); ++k) {
            const Sowing& sowing = sowings_[k];
            report.crowded |= sowing.crowded;
            report.density += counts[k].x / std::max(counts[k].y, 1.0) * sowing.rate *
                              sowing.plants / sowing.density;
        }
        return report;
    }

    /// Roughly, and without sowing any.
    [[nodiscard]] Result<double> expected_plants(Executor& executor) const {
        return survey_ground(executor).map(
            [&](const Survey& survey) { return survey.area * density() * coverage_.mean(); });
    }

private:
    /// As far as the spacing allows.
    [[nodiscard]] double density() const {
        double sum = 0.0;
        for (const Sowing& sowing : sowings_)
            sum += std::min(sowing.density, 0.6 / (sowing.spacing * sowing.spacing));
        return sum;
    }

    /// A tile is a square of whole cells, wide enough that its margin costs little.
    [[nodiscard]] std::uint32_t tile_shift() const {
        double load = 0.0;
        for (const Sowing& sowing : sowings_) load += sowing.rate / (1.0 + 4 * sowing.cover());
        std::uint32_t shift = tiling_.shift;
        while (shift < 30 &&
               load * std::ldexp(Plant::step * Plant::step, 2 * static_cast<int>(shift)) < 4000)
            ++shift;
        return shift;
    }

    /// Calls `visit(box, area)` for each triangle that may have plants, cut to each region.
    template <class Visit>
    void for_each_usable(std::size_t piece, std::span<const Extent> regions,
                         const Visit& visit) const {
        const std::size_t end =
            std::min((piece + 1) * survey_piece, ground_.paintable.triangles.size());
        for (std::size_t t = piece * survey_piece; t < end; ++t) {
            const Triangle triangle = ground_.paintable.at(t);
            const Extent bounds = triangle.bounds();
            if (bounds.max.y < layer_.altitude.min || bounds.min.y > layer_.altitude.max) continue;
            const glm::dvec3 cross = triangle.cross();
            const double twice = glm::length(cross);
            if (!slope_.accepts(cross, twice)) continue;
            for (const Extent& region : regions) {
                if (!region.meets(bounds)) continue;
                const Extent box = bounds.within(region);
                const glm::dvec3 part = box.max - box.min + 1e-9;
                const glm::dvec3 whole = bounds.max - bounds.min + 1e-9;
                visit(box, part == whole ? twice / 2
                                         : twice / 2 * (part.x * part.z) / (whole.x * whole.z));
            }
        }
    }

    [[nodiscard]] Result<void> check_size(double area, double tiles) const {
        // Plants that a mask drops take time too.
        POPULACE_TRY(check_plant_count(area * density() * std::max(coverage_.mean(), 0.1)));
        if (tiles <= limits::plants) return {};
        return fail("the ground's triangles are too long and thin to scatter on",
                    "cut them into shorter ones");
    }

    /// Measures the ground and finds its tiles, but only once it knows that they are not too many.
    [[nodiscard]] Result<Survey> survey_ground(Executor& executor) const {
        const std::vector<Extent> regions = coverage_.regions();
        const std::size_t count = (ground_.paintable.triangles.size() - 1) / survey_piece + 1;
        std::vector<double> areas(count);
        std::vector<std::vector<std::array<TileKey, 2>>> spans(count);
        executor.for_each(count, [&](std::size_t piece, unsigned) {
            double area = 0.0;
            for_each_usable(piece, regions, [&](const Extent& box, double more) {
                area += more;
                const std::array span{tile_of(box.min - Plant::step),
                                      tile_of(box.max + Plant::step)};
                if (spans[piece].empty() || spans[piece].back() != span)
                    spans[piece].push_back(span);
            });
            areas[piece] = area;
            sort_unique(spans[piece]);
        });
        Survey survey;
        double tiles = 0.0;
        for (std::size_t piece = 0; piece < count; ++piece) {
            survey.area += areas[piece];
            for (const auto& [low, high] : spans[piece])
                tiles += static_cast<double>(high.first - low.first) *
                         static_cast<double>(high.second - low.second);
        }
        if (sowings_.empty()) return survey;
        POPULACE_TRY(check_size(survey.area, 20 * tiles));
        for (const auto& piece : spans) {
            for (const auto& [low, high] : piece) {
                for (std::int64_t z = low.first; z <= high.first; ++z) {
                    for (std::int64_t x = low.second; x <= high.second; ++x)
                        survey.tiles.emplace(z, x);
                }
            }
        }
        return survey;
    }

    [[nodiscard]] TileKey tile_of(const glm::dvec3& point) const {
        return {floored(point.z * steps_per_metre) >> shift_,
                floored(point.x * steps_per_metre) >> shift_};
    }

    [[nodiscard]] TileResult fill(const TileKey& key) const {
        const std::int64_t side = std::int64_t{1} << shift_;
        const Steps corner(key.second * side, 0, key.first * side);
        const Extent tile = Extent{to_metres(corner), to_metres(corner + (side - 1))}.column();
        const std::vector<Sown> sown = sow_tile(ground_.paintable, slope_, sowings_, tile);
        const Obstacles obstacles(field_, tiling_.layer, ground_, tile);
        TileResult result;
        CellMaker maker(tiling_);
        for (std::size_t k = 0; k < sown.size(); ++k) {
            result.counts.emplace_back(sown[k].darts.size(), sown[k].thrown);
            for (const Dart& dart : sown[k].darts) {
                if (dart.luck() >= coverage_.at(to_metres(dart.root)) ||
                    !obstacles.allow(dart.root))
                    continue;
                const std::uint32_t species = sowings_[k].choose(dart);
                set_looks(maker.add(species, dart.root), field_.setup, species, dart.root,
                          dart.normal, field_.setup.species[species].scale);
            }
        }
        result.cells = maker.finish();
        return result;
    }

    const FieldData& field_;
    const GroundData& ground_;
    const Layer& layer_;
    Tiling tiling_;
    SlopeRule slope_;
    Coverage coverage_;
    std::vector<Sowing> sowings_;
    std::uint32_t shift_;  ///< A tile is 2^shift steps wide.
};

/// Removes the plants of later layers that stand within this one's clearance.
void clear_later_layers(FieldData& field, std::uint32_t layer, Executor& executor) {
    const double clearance = field.setup.layers[layer].clearance;
    if (clearance <= 0.0) return;
    std::vector<std::optional<Cell>> cleared(field.store.cells().size());
    executor.for_each(cleared.size(), [&](std::size_t index, unsigned) {
        const Cell& cell = field.store.cells()[index];
        if (cell.key.layer <= layer || cell.plants.empty()) return;
        const SpacingGrid grid =
            grid_of_layer(field, layer, cell.column().grown(clearance), clearance);
        const Steps origin = to_steps(cell.origin);
        Cell rest = empty_cell(field.tiling(cell.key.layer), cell.key);
        for (const PlantRun& run : cell.runs) {
            std::vector<Plant> kept(cell.of(run).begin(), cell.of(run).end());
            std::erase_if(kept, [&](const Plant& plant) {
                return grid.test(origin + steps_of(plant)) != Conflict::none;
            });
            rest.append(run.species, kept);
        }
        if (rest.plants.size() == cell.plants.size()) return;
        rest.finish();
        cleared[index] = std::move(rest);
    });
    for (std::optional<Cell>& cell : cleared) {
        if (cell) field.put(std::move(*cell));
    }
}

Result<void> check_scatter(const FieldSetup& setup, std::uint32_t index, const Image* mask) {
    if (index >= setup.layers.size()) {
        return fail(
            fmt::format("there is no layer {}; the field has {}", index, setup.layers.size()),
            "add it with set_setup first");
    }
    const Layer& layer = setup.layers[index];
    if (mask == nullptr ? !layer.mask.empty()
                        : mask->pixels.empty() ||
                              mask->pixels.size() != std::size_t{mask->width} * mask->height) {
        return fail(fmt::format("layer '{}': the pixels of its mask were not given", layer.name),
                    "pass the image, decoded");
    }
    if (layer.density > 0.0F && plan_sowing(setup, index, layer.density).empty()) {
        return fail(
            fmt::format("layer '{}': it has no species with a share above zero", layer.name),
            "add a plant to it, or give it a density of zero");
    }
    return {};
}

}  // namespace

Result<void> check_layers(const Field& field, std::span<const std::uint32_t> layers,
                          const Ground& ground, Executor& executor) {
    const FieldData& data = FieldAccess::of(field);
    const GroundData& land = GroundAccess::of(ground);
    double plants = 0.0;
    for (const Cell& cell : data.store.cells()) {
        if (std::ranges::count(layers, cell.key.layer) == 0) plants += double(cell.plants.size());
    }
    double density = 0.0;
    for (const std::uint32_t layer : layers) density += data.setup.layers[layer].density;
    // Measuring the ground takes time, and few grounds have four times the area of their plan.
    const glm::dvec3 size = land.paintable.bounds().max - land.paintable.bounds().min;
    if (plants + 4 * size.x * size.z * density <= limits::plants) return {};
    for (const std::uint32_t layer : layers) {
        if (!data.setup.layers[layer].mask.empty()) continue;
        const Result<double> more = Scatterer(data, layer, land, nullptr).expected_plants(executor);
        POPULACE_TRY(more);
        plants += *more;
    }
    return check_plant_count(plants);
}

}  // namespace foliage

Result<ScatterReport> scatter(Field& field, std::uint32_t layer, const Ground& ground,
                              Executor& executor, const Image* mask) {
    foliage::FieldData& data = FieldAccess::of(field);
    POPULACE_TRY(foliage::check_scatter(data.setup, layer, mask));
    std::vector<foliage::Cell> cells;
    Result<ScatterReport> report =
        foliage::Scatterer(data, layer, GroundAccess::of(ground), mask).run(executor, cells);
    POPULACE_TRY(report);
    std::size_t count = report->plants;
    for (const foliage::Cell& cell : data.store.cells())
        count += cell.key.layer != layer ? cell.plants.size() : 0;
    POPULACE_TRY(foliage::check_plant_count(static_cast<double>(count)));
    data.replace_layer(layer, std::move(cells));
    foliage::clear_later_layers(data, layer, executor);
    report->cleared = count - data.store.plants();
    return report;
}

}  // namespace populace
