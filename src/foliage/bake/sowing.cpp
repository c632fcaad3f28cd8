#include "foliage/bake/sowing.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "foliage/bake/hashing.h"

namespace populace::foliage {
namespace {

constexpr double least_spacing = 1.5 * Plant::step;

/// The cover of `DartPattern`'s darts (x), and of those that find room (y), measured on a plane.
constexpr std::array<glm::dvec2, 19> yields{{{0, 0},
                                             {0.02, 0.0196},
                                             {0.05, 0.0472},
                                             {0.1, 0.0887},
                                             {0.15, 0.1246},
                                             {0.2, 0.1558},
                                             {0.3, 0.2059},
                                             {0.4, 0.2436},
                                             {0.5, 0.2729},
                                             {0.65, 0.3060},
                                             {0.8, 0.3302},
                                             {1, 0.3544},
                                             {1.3, 0.3788},
                                             {1.7, 0.3994},
                                             {2.2, 0.4155},
                                             {3, 0.4308},
                                             {4, 0.4450},
                                             {5, 0.4550},
                                             {6.5, 0.4656}}};

double disc_area(double diameter) {
    return glm::quarter_pi<double>() * diameter * diameter;
}

/// The cover of darts that gives this cover of plants, or the greatest that is worth throwing.
double darts_for(double plants) {
    if (plants >= yields.back().y) return yields.back().x;
    const auto* high = std::find_if(yields.begin() + 1, yields.end(),
                                    [&](const glm::dvec2& yield) { return yield.y >= plants; });
    const glm::dvec2 low = high[-1];
    // Darts for each plant vary more smoothly than darts do.
    const double each = glm::mix(low.y > 0.0 ? low.x / low.y : 1.0, high->x / high->y,
                                 (plants - low.y) / (high->y - low.y));
    return plants * each;
}

/// The share of a plane that is free for one more disc (Schaaf and Talbot 1989).
double room_left(double cover) {
    const double x = std::min(cover / 0.547, 0.99);
    return (1 - x) * (1 - x) * (1 - x) * (1 + x * (0.812 + x * (0.2336 + x * 0.0845)));
}

void set_rates(std::vector<Sowing>& sowings) {
    double before = 0.0;  // The cover of wider plants.
    double wider = 0.0;   // Their spacing, weighted by that.
    for (Sowing& sowing : sowings) {
        const double cover = sowing.density * disc_area(sowing.spacing);
        // Our darts are more even than chance, so they leave a little less.
        const double room = room_left(before) * (1.0 - 4 * before * before * before);
        // Gaps that are about as small as these plants keep them from hindering each other. The
        // factors here are fitted to counts on a plane.
        const double alike = before > 0.0 ? sowing.spacing * before / wider : 0.0;
        const double rivalry = std::pow(room, 0.55 * alike);
        const double full = yields.back().y;
        sowing.crowded = rivalry * cover / room > full;
        const double darts = std::min(darts_for(rivalry * cover / room) / rivalry, yields.back().x);
        const bool unhindered = sowing.spacing == least_spacing && before == 0.0;
        sowing.rate = unhindered ? sowing.density : darts / disc_area(sowing.spacing);
        sowing.rate = std::min(sowing.rate, 64 * sowing.density);
        // Small plants that crowd between wide ones take more than their share of what is left.
        const double added =
            std::clamp(full - before, 0.0, cover / std::pow(room, 0.35 * (1 - alike)));
        before += added;
        wider += added * sowing.spacing;
    }
}

}  // namespace

std::uint32_t Sowing::choose(const Dart& dart) const {
    if (species.size() == 1) return species[0];
    const double draw = static_cast<double>(Random::mix(dart.hash) >> 32U) * 0x1p-32 * density;
    return species[std::upper_bound(bounds.begin(), bounds.end() - 1, draw) - bounds.begin()];
}

double Sowing::cover() const {
    return rate * disc_area(spacing);
}

double spacing_of(const FieldSetup& setup, std::uint32_t species) {
    const Species& kind = setup.species[species];
    return std::max<double>({kind.spacing, setup.layers[kind.layer].spacing, least_spacing});
}

double widest_spacing_in(const FieldSetup& setup, std::uint32_t layer) {
    double widest = 0.0;
    for (std::uint32_t s = 0; s < setup.species.size(); ++s) {
        if (setup.species[s].layer == layer) widest = std::max(widest, spacing_of(setup, s));
    }
    return widest;
}

std::vector<Sowing> plan_sowing(const FieldSetup& setup, std::uint32_t layer, double density,
                                std::span<const std::uint32_t> chosen) {
    std::vector<std::uint32_t> members;
    double shares = 0.0;
    for (std::uint32_t s = 0; s < setup.species.size(); ++s) {
        if (setup.species[s].layer != layer) continue;
        if (!chosen.empty() && std::ranges::count(chosen, s) == 0) continue;
        members.push_back(s);
        shares += setup.species[s].share;
    }
    std::map<double, Sowing, std::greater<>> by_spacing;
    for (const std::uint32_t s : members) {
        // A species without a share grows only when a brush chooses it.
        const double share = shares > 0.0     ? setup.species[s].share / shares
                             : chosen.empty() ? 0.0
                                              : 1.0 / static_cast<double>(members.size());
        if (share * density <= 0.0) continue;
        Sowing& sowing = by_spacing[spacing_of(setup, s)];
        sowing.spacing = spacing_of(setup, s);
        sowing.seed = hash_at(layout_seed(setup, layer), floored(sowing.spacing * 1e4), 0);
        sowing.plants += share * density;
        sowing.density += share * density / setup.species[s].clump;
        sowing.species.push_back(s);
        sowing.bounds.push_back(sowing.density);
    }
    std::vector<Sowing> sowings;
    sowings.reserve(by_spacing.size());
    for (auto& [spacing, sowing] : by_spacing) sowings.push_back(std::move(sowing));
    set_rates(sowings);
    return sowings;
}

}  // namespace populace::foliage
