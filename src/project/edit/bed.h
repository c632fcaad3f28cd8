#pragma once

#include <filesystem>
#include <memory>

#include "foliage/field_state.h"
#include "populace/executor.h"
#include "populace/ground.h"

namespace populace::edit {

using CellPtr = std::shared_ptr<const foliage::Cell>;

/// In order of key. None is empty.
using Cells = std::vector<CellPtr>;

/// A field that never changes. Its versions share the cells that they have in common, so the
/// history, the workers and the viewport each hold one for the cost of a pointer.
struct Bed {
    std::filesystem::path file;  ///< Empty for what a world's rules give.
    FieldSetup setup;
    std::shared_ptr<const Cells> cells = std::make_shared<Cells>();

    std::uint64_t edition = 0;  ///< Differs whenever it needs saving.
    std::uint64_t ground = 0;   ///< The serial of the terrain that its plants stand on.

    /// The rules by which it was scattered, while those of `setup` have not been applied.
    std::shared_ptr<const FieldSetup> sown_as;

    /// The bed as hands last left it, if only its rules have changed since. Scattering starts from
    /// there, so rules that pass through a density of zero forget nothing.
    std::shared_ptr<const Bed> by_hand;

    /// With the same plants, as a new edition.
    [[nodiscard]] Bed with(FieldSetup changed) const;
};

using BedPtr = std::shared_ptr<const Bed>;

/// Takes the field's plants.
[[nodiscard]] std::shared_ptr<const Cells> cells_of(Field&& field);
[[nodiscard]] Result<Field> field_of(const FieldSetup& setup, const Cells& cells);

/// The first cell whose key is not less.
[[nodiscard]] Cells::const_iterator first_from(const Cells& cells, const CellKey& key);

/// All that decides where the plants of one layer go, besides the ground and earlier plants.
[[nodiscard]] FieldSetup rules_of(const FieldSetup& setup, std::uint32_t layer);

/// What the layer's rules give, among the cells of earlier layers. `setup` must name its ground.
[[nodiscard]] Result<Cells> sow_layer(const FieldSetup& setup, std::uint32_t layer,
                                      const Cells& earlier, const Ground& ground,
                                      Executor& executor, Warnings& warnings);

/// The cells once the bed's rules are applied. Plants that `sown_as` would not give were painted,
/// and stay. Places where it would give one were erased, and stay bare.
[[nodiscard]] Result<Cells> sow_again(const Bed& bed, std::span<const GroundSource> sources,
                                      const Ground& ground, Executor& executor, Warnings& warnings);

}  // namespace populace::edit
