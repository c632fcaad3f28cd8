#include "foliage/edit.h"

#include <map>

#include "core/fail.h"

namespace populace::foliage {
namespace {

struct RunChange {
    std::vector<Plant> added;
    std::vector<Plant> removed;
};

using CellChange = std::map<std::uint32_t, RunChange>;  ///< By species.
using Changes = std::map<CellKey, CellChange>;

Result<void> group_changes(const FieldData& field, std::span<const FieldPlant> plants,
                           std::vector<Plant> RunChange::*list, Changes& changes) {
    const std::vector<Species>& species = field.setup.species;
    auto last = changes.end();
    std::uint32_t shift = 0;
    for (const auto& [key, kind, plant] : plants) {
        if (kind >= species.size() || species[kind].layer != key.layer) {
            return fail(fmt::format("the edit has a plant of species {} in layer {}, and the field "
                                    "has no such species",
                                    kind, key.layer),
                        "apply an edit only to the field that it was made on");
        }
        if (last == changes.end() || last->first != key) {
            last = changes.try_emplace(key).first;
            shift = field.tiling(key.layer).shift;
        }
        if ((plant.x | plant.z) >> shift != 0) {
            return fail("the edit has a plant outside its cell",
                        "apply an edit only to the field that it was made on");
        }
        (last->second[kind].*list).push_back(plant);
    }
    return {};
}

Result<Cell> changed_cell(const FieldData& field, const CellKey& key, CellChange& change) {
    if (const Cell* old = field.store.find(key)) {
        for (const PlantRun& run : old->runs) {
            std::vector<Plant>& plants = change[run.species].added;
            plants.insert(plants.begin(), old->of(run).begin(), old->of(run).end());
        }
    }
    Cell cell = empty_cell(field.tiling(key.layer), key);
    for (auto& [species, run] : change) {
        if (!subtract(run.added, std::move(run.removed))) {
            return fail("the edit removes a plant that is not in the field",
                        "undo edits from the last to the first, and redo them from the first");
        }
        cell.append(species, run.added);
    }
    cell.finish();
    return cell;
}

}  // namespace

Result<void> edit_plants(FieldData& field, std::span<const FieldPlant> added,
                         std::span<const FieldPlant> removed) {
    POPULACE_TRY(check_plant_count(static_cast<double>(field.store.plants() + added.size()) -
                                   static_cast<double>(removed.size())));
    Changes changes;
    POPULACE_TRY(group_changes(field, added, &RunChange::added, changes));
    POPULACE_TRY(group_changes(field, removed, &RunChange::removed, changes));
    std::vector<Cell> cells;
    cells.reserve(changes.size());
    for (auto& [key, change] : changes) {
        Result<Cell> cell = changed_cell(field, key, change);
        POPULACE_TRY(cell);
        cells.push_back(std::move(*cell));
        change.clear();
    }
    for (Cell& cell : cells) field.put(std::move(cell));
    return {};
}

}  // namespace populace::foliage
