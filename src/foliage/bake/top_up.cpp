#include "foliage/bake/top_up.h"

#include <map>
#include <set>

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
    /// In instances of the species that are being painted.
    struct Square {
        float full = 0.0F;  ///< What it would have without falloff.
        float wanted = 0.0F;
        float present = 0.0F;
        float others = 0.0F;  ///< Of the brush's species that have other spacings.

        [[nodiscard]] bool has_room() const { return present + 0.5F < wanted; }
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

    /// Counts other species as present, as far as they are clearly past their `share` of `full`.
    void count_others(float share) {
        for (Square& square : squares_) {
            const float due = share * square.full;
            const float over = square.others - due;
            if (over > 2 * std::sqrt(due * std::min(share, 1.0F) + 1)) square.present += over;
        }
    }

    /// How many plants to add in all. Squares that are over by no more than chance make up for
    /// those that are under, or painting on a field that is full would still add some.
    [[nodiscard]] std::int64_t shortfall() const {
        double sum = 0.0;
        for (const Square& square : squares_) {
            const float over = square.present - square.full;
            sum += std::max(square.wanted - square.present, 0.0F);
            if (over > 0 && over * over <= 4 * square.full + 4) sum -= over;
        }
        return std::llround(sum);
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

/// Fewer plants than this are too few to tell a density by.
constexpr double enough_to_count = 400;

/// The density past which more darts would only find no room.
double reachable(const Sowing& sowing) {
    return std::min(sowing.density, 0.65 / (sowing.spacing * sowing.spacing));
}

/// Paints the species of one spacing. It works out what a dab over all of `view` would add, and
/// keeps what falls in `dab`, so that many small dabs add up to the same as a large one.
class Painter {
public:
    Painter(const FieldData& field, const GroundData& ground, const Sowing& sowing, const Dab& dab,
            const Dab& view, std::span<const FieldPlant> added)
        : field_(field),
          layer_(field.setup.species[sowing.species[0]].layer),
          sowing_(sowing),
          dab_(dab),
          view_(view),
          box_(view.bounds().within(ground.paintable.bounds().grown(Plant::step))),
          obstacles_(field, layer_, ground, box_) {
        const SlopeRule slope(field.setup.layers[layer_].slope);
        for (const Triangle& triangle : view.triangles()) {
            if (slope.accepts(triangle.normal())) triangles_.push_back(triangle);
        }
        const double widest = widest_spacing_in(field.setup, layer_);
        field.for_each_plant(layer_, box_.grown(widest),
                             [&](const FieldPlant& plant, const glm::dvec3& root) {
                                 standing_[plant.species].push_back(to_steps(root));
                             });
        for (const FieldPlant& plant : added) {
            standing_[plant.species].push_back(field.tiling(layer_).origin(plant.cell) +
                                               steps_of(plant.plant));
        }
    }

    /// `all` is each sowing of the brush.
    Result<std::vector<Dart>> paint(std::span<const Sowing> all) {
        double area = 0.0;
        for (const Triangle& triangle : triangles_) area += glm::length(triangle.cross()) / 2;
        area = std::min(area, glm::pi<double>() * view_.radius() * view_.radius());
        POPULACE_TRY(check_plant_count(static_cast<double>(field_.store.plants()) +
                                       area * reachable(sowing_)));

        std::vector<Dart> darts = throw_round(sowing_.seed, sowing_.rate);
        if (&view_ != &dab_) fill_holes(darts, all);
        Tally tally = count(darts, all);
        std::int64_t left = tally.shortfall();
        if (left <= 0) return std::move(kept_);
        std::vector<SpacingGrid> grids = standing_grids(sowing_.spacing, left);
        constexpr std::uint64_t rounds = 12;
        for (std::uint64_t round = 0; round < rounds && left > 0; ++round) {
            if (round > 0)
                darts = throw_round(Random::mix(sowing_.seed + round), reachable(sowing_));
            std::erase_if(darts, [&](const Dart& dart) {
                return !tally.at(dart.root).has_room() || !lucky(view_, dart);
            });
            sort_by_turn(darts);
            for (const Dart& dart : darts) {
                Tally::Square& square = tally.at(dart.root);
                if (left == 0 || !square.has_room() || test_all(grids, dart.root) != Conflict::none)
                    continue;
                grids.back().add(dart.root);
                ++square.present, --left;
                if (&view_ == &dab_ || reaches(dart)) kept_.push_back(dart);
            }
        }
        return std::move(kept_);
    }

private:
    [[nodiscard]] static bool lucky(const Dab& dab, const Dart& dart) {
        return dart.luck() < dab.strength(to_metres(dart.root));
    }

    [[nodiscard]] bool reaches(const Dart& dart) const {
        return lucky(dab_, dart) && dab_.holds(to_metres(dart.root));
    }

    [[nodiscard]] std::vector<Dart> throw_round(std::uint64_t seed, double rate) const {
        const DartPattern pattern(seed, rate);
        std::vector<Dart> darts;
        for (const Triangle& triangle : triangles_)
            pattern.throw_at(triangle, triangle.normal(), box_, darts);
        std::erase_if(darts, [&](const Dart& dart) {
            return view_.strength(to_metres(dart.root)) == 0.0F || !obstacles_.allow(dart.root);
        });
        return darts;
    }

    /// Plants where no plant of another layout is near, even if the ground round about is lush.
    void fill_holes(std::vector<Dart> darts, std::span<const Sowing> all) {
        std::set<std::pair<std::int64_t, std::int64_t>> pattern;
        for (const Dart& dart : darts) pattern.emplace(dart.root.x, dart.root.z);
        const double hole = 1.2 / std::sqrt(reachable(sowing_));
        SpacingGrid strangers(box_, hole, darts.size());
        for (const Sowing& sowing : all) {
            for (const std::uint32_t species : sowing.species) {
                for (const Steps& root : standing_[species]) {
                    if (!pattern.contains({root.x, root.z})) strangers.add(root);
                }
            }
        }
        std::vector<SpacingGrid> grids = standing_grids(sowing_.spacing, darts.size());
        sort_by_turn(darts);
        for (const Dart& dart : darts) {
            if (test_all(grids, dart.root) != Conflict::none) continue;
            if (strangers.test(dart.root) != Conflict::none) continue;
            grids.back().add(dart.root);
            if (!reaches(dart)) continue;
            kept_.push_back(dart);
            standing_[sowing_.species[0]].push_back(dart.root);
        }
    }

    [[nodiscard]] Tally count(std::span<const Dart> darts, std::span<const Sowing> all) {
        Tally tally(box_, reachable(sowing_));
        const auto worth = static_cast<float>(reachable(sowing_) / sowing_.rate);
        for (const Dart& dart : darts) {
            Tally::Square& square = tally.at(dart.root);
            square.full += worth;
            square.wanted += lucky(view_, dart) ? worth : 0.0F;
        }
        double share = 0.0;
        for (const Sowing& sowing : all) {
            const bool own = &sowing == &sowing_;
            const auto weight = static_cast<float>(sowing.plants / sowing.density *
                                                   sowing_.density / sowing_.plants);
            share += own ? 0.0 : weight * sowing.density / reachable(sowing_);
            for (const std::uint32_t species : sowing.species) {
                for (const Steps& root : standing_[species]) {
                    if (!view_.holds(to_metres(root))) continue;
                    Tally::Square& square = tally.at(root);
                    (own ? square.present : square.others) += weight;
                }
            }
        }
        tally.count_others(static_cast<float>(share));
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

    const FieldData& field_;
    std::uint32_t layer_;
    const Sowing& sowing_;
    const Dab& dab_;
    const Dab& view_;
    Extent box_;
    Obstacles obstacles_;
    std::vector<Triangle> triangles_;
    std::map<std::uint32_t, std::vector<Steps>> standing_;  ///< By species.
    std::vector<Dart> kept_;
};

}  // namespace

Result<std::vector<FieldPlant>> top_up(const FieldData& field, std::uint32_t layer,
                                       const GroundData& ground, const Brush& brush,
                                       const Dab& dab) {
    const std::vector<Sowing> sowings =
        plan_sowing(field.setup, layer, brush.density, brush.species);
    std::vector<FieldPlant> added;
    for (const Sowing& sowing : sowings) {
        const double wide = std::sqrt(enough_to_count / (glm::pi<double>() * reachable(sowing)));
        std::optional<Dab> view;
        if (wide > dab.radius()) view.emplace(ground.paintable, dab.centre(), wide, 0.0);
        const auto darts =
            Painter(field, ground, sowing, dab, view ? *view : dab, added).paint(sowings);
        POPULACE_TRY(darts);
        const Tiling tiling = field.tiling(layer);
        for (const Dart& dart : *darts) {
            FieldPlant& plant = added.emplace_back(FieldPlant{.species = sowing.choose(dart)});
            set_looks(plant.plant, field.setup, plant.species, dart.root, dart.normal,
                      brush.scale.value_or(field.setup.species[plant.species].scale));
            plant.cell = tiling.place(dart.root, plant.plant);
        }
    }
    return added;
}

}  // namespace populace::foliage
