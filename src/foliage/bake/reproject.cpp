#include "foliage/bake/ground_state.h"
#include "foliage/bake/looks.h"
#include "foliage/bake/rules.h"
#include "foliage/bake/sowing.h"
#include "populace/internal/stages.h"
#include "populace/planting.h"

namespace populace {
namespace foliage {
namespace {

/// Rounding leaves a root this far from its ground at most.
constexpr double on_ground = 1.25 * Plant::step;

/// How far a wall may have moved in or out, in metres.
constexpr double wall_reach = 2.0;

/// Finds where the plants of one layer stand.
class Footing {
public:
    Footing(const GroundData& ground, const Layer& layer)
        : ground_(ground), slope_(layer.slope), altitude_(layer.altitude) {}

    /// The root itself if it is on the ground already, and then without a normal.
    [[nodiscard]] std::optional<GroundPoint> find(const glm::dvec3& root,
                                                  const Plant& plant) const {
        std::optional<GroundPoint> best;
        bool stands = false;
        const Extent close = Extent::around(root, on_ground);
        ground_.paintable.for_each(close.column(), [&](const Triangle& triangle) {
            stands = stands || (triangle.bounds().meets(close) &&
                                glm::distance(triangle.nearest(root), root) <= on_ground);
            if (stands) return;
            if (const std::optional<double> y = triangle.height_at(root, Plant::step))
                consider({root.x, *y, root.z}, triangle, root, best);
        });
        if (stands)
            return ground_.blocked(root) ? std::nullopt : std::optional(GroundPoint{root, {}});
        if (best && std::abs(up_of(plant).y) > 0.5F) return best;
        ground_.paintable.for_each(Extent::around(root, wall_reach), [&](const Triangle& triangle) {
            const glm::dvec3 normal = triangle.normal();
            const glm::dvec3 at = triangle.nearest(root);
            const glm::dvec3 gap = at - root;
            if (std::abs(normal.y) < 0.5 && glm::length(gap) <= wall_reach &&
                std::abs(glm::dot(gap, normal)) > 0.9 * glm::length(gap))
                consider(at, triangle, root, best);
        });
        return best;
    }

private:
    void consider(const glm::dvec3& at, const Triangle& triangle, const glm::dvec3& root,
                  std::optional<GroundPoint>& best) const {
        if (best && glm::distance(best->position, root) <= glm::distance(at, root)) return;
        const glm::dvec3 normal = triangle.normal();
        if (slope_.accepts(normal) && at.y >= altitude_.min && at.y <= altitude_.max &&
            !ground_.blocked(at))
            best = {at, normal};
    }

    const GroundData& ground_;
    SlopeRule slope_;
    Interval altitude_;
};

/// Tells whether a plant from another storey would land on one that stays where it is.
class Landing {
public:
    Landing(const FieldData& field, const Cell& cell, const Footing& footing)
        : field_(field),
          cell_(cell),
          footing_(footing),
          widest_(widest_spacing_in(field.setup, cell.key.layer)) {}

    [[nodiscard]] bool taken(std::uint32_t species, const glm::dvec3& from, const glm::dvec3& to) {
        if (glm::distance(from, to) < widest_ + 0.25) return false;
        if (!roots_)
            roots_ = grid_of_layer(field_, cell_.key.layer, cell_.column().grown(widest_), widest_);
        if (roots_->test(to_steps(to)) == Conflict::none) return false;
        bool found = false;
        field_.for_each_plant(cell_.key.layer, Extent::around(to, widest_),
                              [&](const FieldPlant& other, const glm::dvec3& root) {
                                  const double spacing =
                                      std::max(spacing_of(field_.setup, species),
                                               spacing_of(field_.setup, other.species));
                                  if (found || glm::distance(root, to) >= spacing) return;
                                  const auto place = footing_.find(root, other.plant);
                                  found = place && place->position == root;
                              });
        return found;
    }

private:
    const FieldData& field_;
    const Cell& cell_;
    const Footing& footing_;
    double widest_;
    std::optional<SpacingGrid> roots_;
};

/// What becomes of one cell. Plants that cross into another are few, unless the ground moves far.
struct Settled {
    std::optional<Cell> cell;  ///< If it changed.
    std::vector<FieldPlant> leavers;
    ReprojectReport report;
};

Settled settle(const FieldData& field, const Cell& cell, const GroundData& ground) {
    Settled out;
    if (cell.plants.empty()) return out;
    const Tiling tiling = field.tiling(cell.key.layer);
    const Footing footing(ground, field.setup.layers[cell.key.layer]);
    Landing landing(field, cell, footing);
    const std::vector<Plant> plants = cell.unhidden();
    Cell rest = empty_cell(tiling, cell.key);
    for (const PlantRun& run : cell.runs) {
        std::vector<Plant> stayers;
        stayers.reserve(run.count);
        for (Plant plant : std::span(plants).subspan(run.first, run.count)) {
            const glm::dvec3 root = cell.origin + glm::dvec3(plant.offset());
            const std::optional<GroundPoint> place = footing.find(root, plant);
            CellKey key = cell.key;
            if (!place || landing.taken(run.species, root, place->position)) {
                out.report.stranded.push_back({key, run.species, plant});
            } else if (place->position != root) {
                ++out.report.moved;
                key = tiling.place(to_steps(place->position), plant);
                tilt_to(plant, field.setup.species[run.species], place->normal);
            }
            if (key == cell.key) stayers.push_back(plant);
            if (key != cell.key) out.leavers.push_back({key, run.species, plant});
        }
        rest.append(run.species, stayers);
    }
    if (out.report.moved == 0) return out;
    rest.finish();
    out.cell = std::move(rest);
    return out;
}

}  // namespace
}  // namespace foliage

Result<ReprojectReport> reproject(Field& field, const Ground& ground, Executor& executor) {
    foliage::FieldData& data = FieldAccess::of(field);
    std::vector<foliage::Settled> settled(data.store.cells().size());
    for_each_reporting(executor, settled.size(), [&](std::size_t index, unsigned) {
        settled[index] = foliage::settle(data, data.store.cells()[index], GroundAccess::of(ground));
    });
    ReprojectReport report;
    FieldEdit arrivals;
    for (const auto& [key, index] : data.store.in_order()) {
        auto& [cell, leavers, part] = settled[index];
        report.moved += part.moved;
        report.stranded.insert(report.stranded.end(), part.stranded.begin(), part.stranded.end());
        arrivals.append({std::move(leavers)});
        if (cell) data.put(std::move(*cell));
    }
    return field.apply(arrivals).map([&] { return std::move(report); });
}

}  // namespace populace
