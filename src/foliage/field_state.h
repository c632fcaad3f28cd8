#pragma once

#include "foliage/footprints.h"
#include "populace/field.h"

namespace populace {
namespace foliage {

struct FieldData {
    FieldSetup setup;
    std::vector<Thinning> thinning;  ///< For each species.
    CellStore store;
    Footprints footprints;

    [[nodiscard]] Tiling tiling(std::uint32_t layer) const { return Tiling::of(setup, layer); }

    /// Adds or replaces a finished cell, and hides what footprints cover.
    void put(Cell cell) { footprints.adopt(store.at(store.put(std::move(cell), setup.species))); }

    /// Empties the layer's cells but for these.
    void replace_layer(std::uint32_t layer, std::vector<Cell> cells);

    /// Calls `visit(plant, root)` for each plant of a layer that has its root in the box.
    template <class Visit>
    void for_each_plant(std::uint32_t layer, const Extent& box, const Visit& visit) const {
        store.for_each_cell(box, [&](std::uint32_t index) {
            const Cell& cell = store.cells()[index];
            if (cell.key.layer != layer) return;
            for_each_patch(cell, box, [&](const PlantRun& run, const Patch& patch, const Extent&) {
                for (const Plant& plant :
                     std::span(cell.plants).subspan(patch.first, patch.count)) {
                    const glm::dvec3 root = cell.origin + glm::dvec3(plant.offset());
                    if (box.holds(root)) visit(FieldPlant{cell.key, run.species, plant}, root);
                }
            });
        });
    }
};

/// Fails if a field may not hold that many plants.
[[nodiscard]] Result<void> check_plant_count(double count);

}  // namespace foliage

struct Field::State : foliage::FieldData {};

/// For the code that fills and stores fields.
struct FieldAccess {
    static foliage::FieldData& of(Field& field) { return *field.state_; }
    static const foliage::FieldData& of(const Field& field) { return *field.state_; }
};

}  // namespace populace
