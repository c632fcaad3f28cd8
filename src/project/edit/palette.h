#pragma once

#include "project/edit/draft.h"

namespace populace::edit {

/// The plants of a map's rules and of its painted fields, as one list.
///
/// A species of the rules is painted through a *twin*: one of the same name and model in a field.
/// Twins are not listed.
struct Palette {
    /// Where a layer or a species is stored.
    struct Home {
        std::uint32_t bed = none;  ///< Of the draft, or `none` for the rules.
        std::uint32_t index = none;
    };

    FieldSetup setup;
    std::vector<Home> layers;
    std::vector<Home> species;
    std::vector<Home> painted;  ///< For each species: itself, its twin, or nothing.

    [[nodiscard]] static Palette of(const Draft& draft, std::uint32_t map);
};

}  // namespace populace::edit
