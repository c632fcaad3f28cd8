#include "project/edit/palette.h"

#include "core/names.h"

namespace populace::edit {

Palette Palette::of(const Draft& draft, std::uint32_t map) {
    const world::MapPlan& plan = draft.world->plan.maps[map];
    const std::vector<Species>& ruled = plan.foliage.species;
    Palette palette{{{}, plan.foliage.layers, ruled}};
    for (std::uint32_t l = 0; l < plan.foliage.layers.size(); ++l)
        palette.layers.push_back({none, l});
    for (std::uint32_t s = 0; s < ruled.size(); ++s) palette.species.push_back({none, s});
    palette.painted.resize(ruled.size());
    for (const std::string& file : plan.painted) {
        const std::uint32_t bed = draft.bed_of(file);
        const FieldSetup& own = draft.beds[bed]->setup;
        std::vector<std::uint32_t> listed(own.layers.size(), none);
        for (std::uint32_t s = 0; s < own.species.size(); ++s) {
            Species species = own.species[s];
            const std::uint32_t twin = index_of(ruled, species.name);
            if (twin != none && ruled[twin].model == species.model &&
                palette.painted[twin].bed == none) {
                palette.painted[twin] = {bed, s};
                continue;
            }
            if (listed[species.layer] == none) {
                listed[species.layer] = palette.layers.size();
                palette.layers.push_back({bed, species.layer});
                palette.setup.layers.push_back(own.layers[species.layer]);
            }
            species.layer = listed[species.layer];
            palette.setup.species.push_back(std::move(species));
            palette.species.push_back({bed, s});
            palette.painted.push_back({bed, s});
        }
    }
    return palette;
}

}  // namespace populace::edit
