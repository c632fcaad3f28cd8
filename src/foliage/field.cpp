#include "core/fail.h"
#include "core/limits.h"
#include "foliage/cull.h"
#include "foliage/edit.h"
#include "foliage/field_state.h"

namespace populace {
namespace foliage {

void FieldData::replace_layer(std::uint32_t layer, std::vector<Cell> cells) {
    const auto before = static_cast<std::uint32_t>(store.cells().size());
    std::vector<bool> replaced(before);
    for (Cell& cell : cells) {
        const Cell* old = store.find(cell.key);
        if (old != nullptr) replaced[old - store.cells().data()] = true;
        // An unchanged cell keeps its revision, which saves an upload.
        if (old == nullptr || old->runs != cell.runs || old->plants != cell.plants)
            put(std::move(cell));
    }
    for (std::uint32_t index = 0; index < before; ++index) {
        const Cell& cell = store.cells()[index];
        if (cell.key.layer == layer && !replaced[index] && !cell.plants.empty())
            put(empty_cell(tiling(layer), cell.key));
    }
}

Result<void> check_plant_count(double count) {
    if (count <= limits::plants) return {};
    return fail(fmt::format("there would be {:.0f} plants; the limit is {}", count, limits::plants),
                "give a lower density, or less ground");
}

}  // namespace foliage

namespace {

/// Enough plants in a cell to make its own bytes negligible, and few enough to edit at once.
std::uint32_t cell_size_for(float density) {
    if (density >= 24.0F) return 16;
    if (density >= 0.3F || density == 0.0F) return 32;
    return density >= 0.05F ? 64 : 128;
}

Result<void> check_plants_fit(const foliage::FieldData& field, const FieldSetup& setup) {
    for (const foliage::Cell& cell : field.store.cells()) {
        const std::uint32_t layer = cell.key.layer;
        for (const PlantRun& run : cell.runs) {
            if (run.species < setup.species.size() && setup.species[run.species].layer == layer &&
                setup.layers[layer].cell_size == field.setup.layers[layer].cell_size)
                continue;
            return fail(fmt::format("species '{}' has plants, but would lose its place, its layer "
                                    "or that layer's cell size",
                                    field.setup.species[run.species].name),
                        "erase them first, or only append to the lists");
        }
    }
    return {};
}

}  // namespace

Result<Field> Field::create(FieldSetup setup) {
    Field field(std::make_unique<State>());
    POPULACE_TRY(field.set_setup(std::move(setup)));
    return field;
}

Field::Field(std::unique_ptr<State> state) : state_(std::move(state)) {}
Field::Field(Field&&) noexcept = default;
Field& Field::operator=(Field&&) noexcept = default;
Field::~Field() = default;

const FieldSetup& Field::setup() const {
    return state_->setup;
}

Result<void> Field::set_setup(FieldSetup setup) {
    POPULACE_TRY(validate(setup));
    const std::vector<Layer>& old = state_->setup.layers;
    for (std::size_t i = 0; i < setup.layers.size(); ++i) {
        Layer& layer = setup.layers[i];
        if (layer.cell_size == 0)
            layer.cell_size = i < old.size() ? old[i].cell_size : cell_size_for(layer.density);
    }
    POPULACE_TRY(check_plants_fit(*state_, setup));
    state_->setup = std::move(setup);
    state_->thinning.clear();
    for (const Species& species : state_->setup.species)
        state_->thinning.push_back(Thinning::of(species));
    state_->store.refit(state_->setup.species);
    return {};
}

Result<void> Field::remove_species(std::uint32_t index) {
    FieldSetup setup = state_->setup;
    if (index >= setup.species.size()) {
        return fail(
            fmt::format("there is no species {}; the field has {}", index, setup.species.size()),
            "count from zero");
    }
    const std::uint32_t layer = setup.species[index].layer;
    setup.species.erase(setup.species.begin() + index);
    const bool emptied =
        std::none_of(setup.species.begin(), setup.species.end(),
                     [&](const Species& species) { return species.layer == layer; });
    if (emptied) setup.layers.erase(setup.layers.begin() + layer);
    const auto moved = [&](std::uint32_t old) { return emptied && old > layer ? old - 1 : old; };
    for (Species& species : setup.species) species.layer = moved(species.layer);

    const foliage::CellStore before = std::exchange(state_->store, {});
    state_->setup = {};
    POPULACE_TRY(set_setup(std::move(setup)));
    for (const foliage::Cell& old : before.cells()) {
        if (emptied && old.key.layer == layer) continue;
        CellKey key = old.key;
        key.layer = moved(key.layer);
        foliage::Cell cell = foliage::empty_cell(state_->tiling(key.layer), key);
        for (const PlantRun& run : old.runs) {
            if (run.species != index)
                cell.append(run.species > index ? run.species - 1 : run.species, old.of(run));
        }
        cell.finish();
        state_->put(std::move(cell));
    }
    return {};
}

std::size_t Field::size() const {
    return state_->store.plants();
}

std::uint32_t Field::cell_count() const {
    return static_cast<std::uint32_t>(state_->store.cells().size());
}

CellView Field::cell(std::uint32_t index) const {
    if (index >= cell_count()) return {};
    const foliage::Cell& cell = state_->store.cells()[index];
    return {cell.key, cell.origin, cell.plants, cell.runs, cell.revision};
}

glm::dvec3 Field::root(const FieldPlant& plant) const {
    const bool known = plant.cell.layer < state_->setup.layers.size();
    const foliage::Tiling tiling = known ? state_->tiling(plant.cell.layer) : foliage::Tiling{};
    return foliage::to_metres(tiling.origin(plant.cell) + foliage::steps_of(plant.plant));
}

Result<void> Field::apply(const FieldEdit& edit) {
    return foliage::edit_plants(*state_, edit.added, edit.removed);
}

Result<void> Field::revert(const FieldEdit& edit) {
    return foliage::edit_plants(*state_, edit.removed, edit.added);
}

void Field::cull(const FieldView& view, std::vector<PlantRange>& out) const {
    foliage::cull(*this, view, 0.0F, out);
}

void Field::reserve_footprints(std::uint32_t count, std::uint32_t points) {
    state_->footprints.reserve(count, points);
}

Result<FootprintId> Field::add_footprint(const Footprint& footprint) {
    return state_->footprints.add(footprint, state_->store);
}

Result<void> Field::move_footprint(FootprintId id, const glm::dvec3& position, float heading) {
    return state_->footprints.move(id, position, heading, state_->store);
}

Result<void> Field::remove_footprint(FootprintId id) {
    return state_->footprints.remove(id, state_->store);
}

std::size_t Field::hidden_count() const {
    std::size_t count = 0;
    for (const foliage::Cell& cell : state_->store.cells()) count += cell.hidden;
    return count;
}

}  // namespace populace
