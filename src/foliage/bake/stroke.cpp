#include "foliage/bake/stroke.h"

#include "core/fail.h"
#include "core/limits.h"
#include "foliage/bake/hashing.h"
#include "foliage/bake/looks.h"
#include "foliage/bake/rules.h"
#include "foliage/bake/sowing.h"
#include "foliage/bake/stroke_size.h"
#include "foliage/bake/top_up.h"
#include "foliage/setup_check.h"

namespace populace {
namespace foliage {
namespace {

/// The share of its radius that a brush moves between dabs.
constexpr double dab_stride = 0.25;

Result<void> check_brush(const Brush& brush, const FieldSetup& setup,
                         std::span<const glm::dvec3> points) {
    RangeCheck check("the brush");
    check.number("radius", brush.radius, 1e-3F, 1e5);
    check.number("density", brush.density, 0, limits::plant_density);
    check.number("falloff", brush.falloff, 0, 1);
    if (brush.scale) check.scale(*brush.scale);
    if (setup.species.empty()) check.refuse("the field has no species", "add a plant to it first");
    for (const std::uint32_t species : brush.species)
        check.number("species", species, 0, static_cast<double>(setup.species.size()) - 1);
    double length = 0.0;
    for (std::size_t p = 0; p < points.size(); ++p) {
        for (int i = 0; i < 3; ++i)
            check.number("position", points[p][i], -limits::coordinate, limits::coordinate);
        if (p > 0 && brush.tool != BrushTool::place)
            length += glm::distance(points[p - 1], points[p]);
    }
    check.number("stroke's length in radii", length / brush.radius, 0, 1e5);
    return check.result();
}

class Stroker {
public:
    Stroker(Field& field, const Ground& ground, const Brush& brush,
            const std::optional<Extent>& window)
        : field_(field),
          data_(FieldAccess::of(field)),
          ground_(ground),
          brush_(brush),
          window_(window),
          chosen_(data_.setup.species.size(), brush.species.empty()) {
        for (const std::uint32_t species : brush.species) chosen_[species] = true;
    }

    Result<StrokeReport> draw(std::span<const glm::dvec3> points) {
        StrokeReport report;
        std::vector<GroundPoint> centres;
        for (std::size_t p = 0; p < points.size(); ++p) {
            if (p > 0 && brush_.tool != BrushTool::place) join(points[p - 1], points[p], centres);
            const std::optional<GroundPoint> centre = ground_.nearest(points[p], brush_.radius);
            if (centre) centres.push_back(*centre);
            report.missed += centre ? 0 : 1;
        }
        if (brush_.tool == BrushTool::paint) {
            const Extent bounds = GroundAccess::of(ground_).paintable.bounds();
            POPULACE_TRY(check_stroke_size(data_.setup, brush_, centres, window_.value_or(bounds)));
        }
        for (const GroundPoint& centre : centres) POPULACE_TRY(touch(centre));
        return report;
    }

    [[nodiscard]] const FieldEdit& done() const { return done_; }

private:
    /// Dabs between two points. The line may pass through a hill or over a hollow.
    void join(const glm::dvec3& from, const glm::dvec3& to,
              std::vector<GroundPoint>& centres) const {
        const double length = glm::distance(from, to);
        const auto steps = static_cast<int>(std::ceil(length / (dab_stride * brush_.radius)));
        for (int step = 1; step < steps; ++step) {
            const double along = double(step) / steps;
            const double reach = brush_.radius + std::min(along, 1.0 - along) * length;
            const glm::dvec3 point = glm::mix(from, to, along);
            const std::optional<GroundPoint> centre = over_or_under(point, reach);
            if (centre) centres.push_back(*centre);
        }
    }

    /// The ground at the point, or else the nearest that is straight above or below it.
    [[nodiscard]] std::optional<GroundPoint> over_or_under(const glm::dvec3& point,
                                                           double reach) const {
        std::optional<GroundPoint> best = ground_.nearest(point, dab_stride * brush_.radius);
        if (best) return best;
        const glm::dvec3 up(0.0, reach, 0.0);
        GroundAccess::of(ground_).paintable.for_each(
            {point - up, point + up}, [&](const Triangle& triangle) {
                const std::optional<double> y = triangle.height_at(point, 1e-6);
                if (!y || std::abs(*y - point.y) > reach) return;
                reach = std::abs(*y - point.y);
                best = {{point.x, *y, point.z}, triangle.normal()};
            });
        return best ? best : ground_.nearest(point, brush_.radius);
    }

    Result<void> touch(const GroundPoint& centre) {
        if (brush_.tool == BrushTool::place) return place(centre);
        const Dab dab(GroundAccess::of(ground_).paintable, centre, brush_.radius, brush_.falloff,
                      window_);
        if (dab.triangles().empty() && brush_.tool == BrushTool::paint) return {};
        for (std::uint32_t layer = 0; layer < data_.setup.layers.size(); ++layer) {
            if (brush_.tool != BrushTool::paint) {
                POPULACE_TRY(commit(rework(layer, dab)));
                continue;
            }
            auto added = top_up(data_, layer, GroundAccess::of(ground_), brush_, dab);
            POPULACE_TRY(added);
            POPULACE_TRY(commit(with_clearance(std::move(*added))));
        }
        return {};
    }

    /// Erases plants, or gives them new looks.
    [[nodiscard]] FieldEdit rework(std::uint32_t layer, const Dab& dab) const {
        FieldEdit edit;
        data_.for_each_plant(
            layer, dab.bounds(), [&](const FieldPlant& old, const glm::dvec3& root) {
                if (!chosen_[old.species] || !dab.holds(root)) return;
                const Steps at = to_steps(root);
                if (part_of(hash_at(layer, at.x, at.z), 0) >= dab.strength(root)) return;
                if (brush_.tool == BrushTool::reapply) {
                    const std::optional<GroundPoint> under = ground_.nearest(root, 2 * Plant::step);
                    const FieldPlant fresh =
                        grow(old.species, at, under ? under->normal : up_of(old.plant));
                    if (fresh == old) return;
                    edit.added.push_back(fresh);
                }
                edit.removed.push_back(old);
            });
        return edit;
    }

    Result<void> place(const GroundPoint& centre) {
        const Steps root = to_steps(centre.position);
        std::vector<std::uint32_t> species;
        std::vector<double> bounds;
        for (std::uint32_t s = 0; s < chosen_.size(); ++s) {
            if (!chosen_[s]) continue;
            species.push_back(s);
            bounds.push_back((bounds.empty() ? 0.0 : bounds.back()) + data_.setup.species[s].share +
                             1e-9);
        }
        const double draw = part_of(hash_at(0, root.x, root.z), 0) * bounds.back();
        const FieldPlant plant = grow(
            species[std::ranges::upper_bound(bounds, draw) - bounds.begin()], root, centre.normal);
        bool there = false;
        data_.for_each_plant(plant.cell.layer, Extent::around(to_metres(root), 0.0),
                             [&](const FieldPlant& other, const glm::dvec3&) {
                                 there |= other.species == plant.species;
                             });
        return there ? Result<void>() : commit(with_clearance({plant}));
    }

    [[nodiscard]] FieldPlant grow(std::uint32_t species, const Steps& root,
                                  const glm::vec3& normal) const {
        const Species& kind = data_.setup.species[species];
        Plant plant;
        set_looks(plant, data_.setup, species, root, normal, brush_.scale.value_or(kind.scale));
        const CellKey cell = data_.tiling(kind.layer).place(root, plant);
        return {cell, species, plant};
    }

    /// Adds plants of one layer, and removes those of later ones that they leave no room for.
    [[nodiscard]] FieldEdit with_clearance(std::vector<FieldPlant> plants) const {
        FieldEdit edit{std::move(plants)};
        if (edit.added.empty()) return edit;
        const std::uint32_t layer = edit.added[0].cell.layer;
        const double clearance = data_.setup.layers[layer].clearance;
        if (clearance <= 0.0) return edit;
        Extent box;
        for (const FieldPlant& plant : edit.added) box.add(field_.root(plant));
        box = box.grown(clearance);
        SpacingGrid grid(box, clearance, edit.added.size());
        for (const FieldPlant& plant : edit.added) grid.add(to_steps(field_.root(plant)));
        for (std::uint32_t later = layer + 1; later < data_.setup.layers.size(); ++later) {
            data_.for_each_plant(later, box, [&](const FieldPlant& plant, const glm::dvec3& root) {
                if (grid.test(to_steps(root)) != Conflict::none) edit.removed.push_back(plant);
            });
        }
        return edit;
    }

    Result<void> commit(const FieldEdit& edit) {
        POPULACE_TRY(field_.apply(edit));
        done_.append(edit);
        return {};
    }

    Field& field_;
    const FieldData& data_;
    const Ground& ground_;
    const Brush& brush_;
    std::optional<Extent> window_;
    std::vector<bool> chosen_;  ///< For each species.
    FieldEdit done_;
};

}  // namespace

Result<StrokeReport> stroke_within(const std::optional<Extent>& window, Field& field,
                                   const Ground& ground, const Brush& brush,
                                   std::span<const glm::dvec3> points, FieldEdit& edit) {
    POPULACE_TRY(check_brush(brush, field.setup(), points));
    Stroker stroker(field, ground, brush, window);
    Result<StrokeReport> report = stroker.draw(points);
    if (report) {
        edit.append(stroker.done());
    } else {
        POPULACE_TRY(field.revert(stroker.done()));
    }
    return report;
}

}  // namespace foliage

Result<StrokeReport> stroke(Field& field, const Ground& ground, const Brush& brush,
                            std::span<const glm::dvec3> points, FieldEdit& edit) {
    return foliage::stroke_within({}, field, ground, brush, points, edit);
}

}  // namespace populace
