#include "world/bake/add_field.h"

#include "core/fail.h"
#include "core/names.h"
#include "foliage/field_state.h"

namespace populace::world {

Result<void> add_field(Field& field, const Field& other) {
    POPULACE_TRY(foliage::check_plant_count(static_cast<double>(field.size() + other.size())));
    FieldSetup setup = field.setup();
    const auto first_layer = static_cast<std::uint32_t>(setup.layers.size());
    const auto first_species = static_cast<std::uint32_t>(setup.species.size());
    for (Layer layer : other.setup().layers) {
        layer.name = unique_name(layer.name, names_of(setup.layers));
        setup.layers.push_back(std::move(layer));
    }
    for (Species species : other.setup().species) {
        species.name = unique_name(species.name, names_of(setup.species));
        species.layer += first_layer;
        setup.species.push_back(std::move(species));
    }
    POPULACE_TRY(field.set_setup(std::move(setup)));
    for (foliage::Cell cell : FieldAccess::of(other).store.cells()) {
        cell.key.layer += first_layer;
        for (PlantRun& run : cell.runs) run.species += first_species;
        FieldAccess::of(field).put(std::move(cell));
    }
    return {};
}

}  // namespace populace::world
