#include "project/foliage/merge_setup.h"

#include <algorithm>
#include <filesystem>

#include "core/names.h"
#include "io/json_reader.h"

namespace populace::project {

std::vector<std::uint32_t> merge_setup(FieldSetup& setup, FieldSetup changes) {
    for (GroundSource& ground : changes.ground) {
        const auto same = std::ranges::find_if(setup.ground, [&](const GroundSource& old) {
            return io::path_text(old.file, ".") == io::path_text(ground.file, ".");
        });
        (same != setup.ground.end() ? *same : setup.ground.emplace_back()) = std::move(ground);
    }
    std::vector<std::uint32_t> places;
    for (std::uint32_t l = 0; l < changes.layers.size(); ++l) {
        Layer& layer = changes.layers[l];
        if (layer.name.empty()) {
            const auto first = std::ranges::find(changes.species, l, &Species::layer);
            layer.name =
                unique_name(first != changes.species.end() ? io::model_stem(first->model) : "layer",
                            names_of(setup.layers));
        }
        const std::uint32_t old = index_of(setup.layers, layer.name);
        places.push_back(old != none ? old : static_cast<std::uint32_t>(setup.layers.size()));
        (old != none ? setup.layers[old] : setup.layers.emplace_back()) = std::move(layer);
    }
    for (Species& species : setup.species) {
        if (std::ranges::count(places, species.layer) > 0) species.share = 0.0F;
    }
    for (Species& species : changes.species) {
        species.layer = places[species.layer];
        const std::uint32_t old =
            species.name.empty() ? none : index_of(setup.species, species.name);
        if (old != none && setup.species[old].layer == species.layer) {
            setup.species[old] = std::move(species);
            continue;
        }
        species.name =
            unique_name(species.name.empty() ? io::model_stem(species.model) : species.name,
                        names_of(setup.species));
        setup.species.push_back(std::move(species));
    }
    return places;
}

}  // namespace populace::project
