#include "foliage/bake/top_up.h"

#include <map>

#include "core/fail.h"
#include "foliage/bake/hashing.h"
#include "foliage/bake/looks.h"
#include "foliage/bake/rules.h"
#include "foliage/bake/sowing.h"

namespace populace::foliage {
namespace {

/// Counts what a dab wants and what it finds, in squares that are fixed in the world, so that a
/// bare patch is filled even beside a lush one.
class Tally {
public:
    struct Square {
        std::int32_t full = 0;  ///< Plants that it would have without falloff.
        std::int32_t wanted = 0;
        std::int32_t present = 0;
    };

    Tally(const Extent& box, double density) {
        const glm::dvec3 size = box.max - box.min;
        per_step_ =
            Plant::step / std::max(std::sqrt(32 / density), std::max(size.x, size.z) / 1024);
        first_ = square_of(to_steps(box.min));
        size_ = square_of(to_steps(box.max)) - first_ + std::int64_t{1};
        squares_.resize(size_.x * size_.y);
    }

    Square& at(const Steps& root) {
        const glm::i64vec2 place =
            glm::clamp(square_of(root) - first_, glm::i64vec2(0), size_ - std::int64_t{1});
        return squares_[place.y * size_.x + place.x];
    }

    /// How many plants to add in all. Squares that are over by no more than chance make up for
    /// those that are under, or painting on a field that is full would still add some.
    [[nodiscard]] std::int64_t shortfall() const {
        std::int64_t sum = 0;
        for (const Square& square : squares_) {
            const std::int64_t over = square.present - square.full;
            sum += std::max(square.wanted - square.present, 0);
            if (over > 0 && over * over <= 4 * square.full + 4) sum -= over;
        }
        return sum;
    }

private:
    [[nodiscard]] glm::i64vec2 square_of(const Steps& root) const {
        const glm::dvec2 at = glm::dvec2(root.x, root.z) * per_step_;
        return {floored(at.x), floored(at.y)};
    }

    double per_step_ = 1.0;
    glm::i64vec2 first_{0};
    glm::i64vec2 size_{1};
    std::vector<Square> squares_;
};

class Painter {
public:
    Painter(const FieldData& field, std::uint32_t layer, const GroundData& ground,
            const Brush& brush, const Dab& dab)
        : field_(field),
          tiling_(field.tiling(layer)),
          brush_(brush),
          dab_(dab),
          box_(dab.bounds().within(ground.paintable.bounds().grown(Plant::step))),
          obstacles_(field, layer, ground, box_) {
        const SlopeRule slope(field.setup.layers[layer].slope);
        for (const Triangle& triangle : dab.triangles()) {
            if (slope.accepts(triangle.normal())) triangles_.push_back(triangle);
        }
        double widest = 0.0;
        for (std::uint32_t s = 0; s < field.setup.species.size(); ++s) {
            if (field.setup.species[s].layer == layer)
                widest = std::max(widest, spacing_of(field.setup, s));
        }
        field.for_each_plant(layer, box_.grown(widest),
                             [&](const FieldPlant& plant, const glm::dvec3& root) {
                                 standing_[plant.species].push_back(to_steps(root));
                             });
    }

    Result<void> paint(const Sowing& sowing) {
        double area = 0.0;
        for (const Triangle& triangle : triangles_) area += glm::length(triangle.cross()) / 2;
        area = std::min(area, glm::pi<double>() * brush_.radius * brush_.radius);
        // Past this, more darts would only find no room.
        const double density = std::min(sowing.density, 0.65 / (sowing.spacing * sowing.spacing));
        POPULACE_TRY(
            check_plant_count(static_cast<double>(field_.store.plants()) + area * density));

        std::vector<Dart> darts = throw_round(sowing.seed, density);
        Tally tally = count(sowing, density, darts);
        std::int64_t left = tally.shortfall();
        if (left <= 0) return {};
        std::vector<SpacingGrid> grids = standing_grids(sowing.spacing, left);
        constexpr std::uint64_t rounds = 12;
        for (std::uint64_t round = 0; round < rounds && left > 0; ++round) {
            if (round > 0) darts = throw_round(Random::mix(sowing.seed + round), density);
            std::erase_if(darts, [&](const Dart& dart) {
                const Tally::Square& square = tally.at(dart.root);
                return square.present >= square.wanted ||
                       dart.luck() >= dab_.strength(to_metres(dart.root));
            });
            sort_by_turn(darts);
            for (const Dart& dart : darts) {
                Tally::Square& square = tally.at(dart.root);
                if (left == 0 || square.present >= square.wanted ||
                    test_all(grids, dart.root) != Conflict::none)
                    continue;
                grids.back().add(dart.root);
                ++square.present, --left;
                plant(sowing.choose(dart), dart);
            }
        }
        return {};
    }

    std::vector<FieldPlant> take() { return std::move(added_); }

private:
    /// One dart for each plant that the density asks for, in the whole ball.
    [[nodiscard]] std::vector<Dart> throw_round(std::uint64_t seed, double density) const {
        const DartPattern pattern(seed, density);
        std::vector<Dart> darts;
        for (const Triangle& triangle : triangles_)
            pattern.throw_at(triangle, triangle.normal(), box_, darts);
        std::erase_if(darts, [&](const Dart& dart) {
            return dab_.strength(to_metres(dart.root)) == 0.0F || !obstacles_.allow(dart.root);
        });
        return darts;
    }

    [[nodiscard]] Tally count(const Sowing& sowing, double density, std::span<const Dart> darts) {
        Tally tally(box_, density);
        for (const Dart& dart : darts) {
            Tally::Square& square = tally.at(dart.root);
            ++square.full;
            square.wanted += dart.luck() < dab_.strength(to_metres(dart.root)) ? 1 : 0;
        }
        for (const std::uint32_t species : sowing.species) {
            for (const Steps& root : standing_[species]) {
                if (dab_.holds(to_metres(root))) ++tally.at(root).present;
            }
        }
        return tally;
    }

    /// A grid for each spacing. The last is for this one, with room for more.
    [[nodiscard]] std::vector<SpacingGrid> standing_grids(double own, std::size_t more) const {
        std::map<double, std::vector<Steps>, std::greater<>> groups{{own, {}}};
        for (const auto& [species, roots] : standing_) {
            std::vector<Steps>& group = groups[std::max(own, spacing_of(field_.setup, species))];
            group.insert(group.end(), roots.begin(), roots.end());
        }
        std::vector<SpacingGrid> grids;
        grids.reserve(groups.size());
        for (const auto& [spacing, roots] : groups) {
            grids.emplace_back(box_.grown(spacing), spacing,
                               roots.size() + (spacing == own ? more : 0));
            for (const Steps& root : roots) grids.back().add(root);
        }
        return grids;
    }

    void plant(std::uint32_t species, const Dart& dart) {
        Plant plant;
        set_looks(plant, field_.setup, species, dart.root, dart.normal,
                  brush_.scale.value_or(field_.setup.species[species].scale));
        const CellKey cell = tiling_.place(dart.root, plant);
        added_.push_back({cell, species, plant});
        standing_[species].push_back(dart.root);
    }

    const FieldData& field_;
    Tiling tiling_;
    const Brush& brush_;
    const Dab& dab_;
    Extent box_;
    Obstacles obstacles_;
    std::vector<Triangle> triangles_;
    std::map<std::uint32_t, std::vector<Steps>> standing_;  ///< By species.
    std::vector<FieldPlant> added_;
};

}  // namespace

Result<std::vector<FieldPlant>> top_up(const FieldData& field, std::uint32_t layer,
                                       const GroundData& ground, const Brush& brush,
                                       const Dab& dab) {
    const std::vector<Sowing> sowings =
        plan_sowing(field.setup, layer, brush.density, brush.species);
    if (sowings.empty()) return {};
    Painter painter(field, layer, ground, brush, dab);
    for (const Sowing& sowing : sowings) POPULACE_TRY(painter.paint(sowing));
    return painter.take();
}

}  // namespace populace::foliage
