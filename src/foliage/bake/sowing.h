#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "foliage/bake/darts.h"

namespace populace::foliage {

/// The species of a layer that have the same spacing. They share one pattern of darts.
struct Sowing {
    std::uint64_t seed = 0;
    double spacing = 0.0;  ///< In metres. Never zero, so that doubled faces grow one plant.
    double density = 0.0;  ///< Instances for each square metre.
    double plants = 0.0;   ///< The same, with each clump counted in full.
    double rate = 0.0;     ///< The darts to throw for that, since some will land too near others.
    bool crowded = false;  ///< No rate reaches the density.
    std::vector<std::uint32_t> species;
    std::vector<double> bounds;  ///< The running sum of their densities.

    [[nodiscard]] std::uint32_t choose(const Dart& dart) const;

    /// How often the darts cover the ground, as discs whose diameter is the spacing.
    [[nodiscard]] double cover() const;
};

[[nodiscard]] double spacing_of(const FieldSetup& setup, std::uint32_t species);
[[nodiscard]] double widest_spacing_in(const FieldSetup& setup, std::uint32_t layer);

/// The widest spacing comes first, or it would find no room. Empty `chosen` is all species.
[[nodiscard]] std::vector<Sowing> plan_sowing(const FieldSetup& setup, std::uint32_t layer,
                                              double density,
                                              std::span<const std::uint32_t> chosen = {});

}  // namespace populace::foliage
