#include "project/edit/bed.h"

#include <set>

#include "core/fail.h"
#include "project/edit/cached.h"
#include "project/foliage/scatter_layer.h"

namespace populace::edit {
namespace {

/// A plant with its species, ordered by its place.
using Rooted = std::pair<Plant, std::uint32_t>;

bool roots_before(const Rooted& a, const Rooted& b) {
    return std::tie(a.first.x, a.first.y, a.first.z) < std::tie(b.first.x, b.first.y, b.first.z);
}

const foliage::Cell* cell_at(const Cells& cells, const CellKey& key) {
    const auto found = first_from(cells, key);
    return found != cells.end() && (*found)->key == key ? found->get() : nullptr;
}

std::vector<Rooted> rooted(const foliage::Cell* cell) {
    std::vector<Rooted> plants;
    if (cell == nullptr) return plants;
    for (const PlantRun& run : cell->runs) {
        for (const Plant& plant : cell->of(run)) plants.emplace_back(plant, run.species);
    }
    std::sort(plants.begin(), plants.end());
    return plants;
}

template <class Before>
std::vector<Rooted> without(const std::vector<Rooted>& all, const std::vector<Rooted>& some,
                            const Before& before) {
    std::vector<Rooted> rest;
    std::set_difference(all.begin(), all.end(), some.begin(), some.end(), std::back_inserter(rest),
                        before);
    return rest;
}

/// `plants` are in order, and not empty.
const Rooted& nearest_in(const std::vector<Rooted>& plants, const Rooted& to) {
    const auto start = std::lower_bound(plants.begin(), plants.end(), to, roots_before);
    std::pair<float, const Rooted*> best{HUGE_VALF, plants.data()};
    const auto search = [&](auto from, const auto& end) {
        for (; from != end; ++from) {
            const glm::vec3 gap = from->first.offset() - to.first.offset();
            if (gap.x * gap.x > best.first) break;
            best = std::min(best, {glm::dot(gap, gap), &*from});
        }
    };
    search(start, plants.end());
    search(std::make_reverse_iterator(start), plants.rend());
    return *best.second;
}

/// `fresh`, changed as `now` differs from `old`. An erased plant stands for the ground around it.
foliage::Cell merged_cell(foliage::Cell cell, const std::vector<Rooted>& old,
                          const std::vector<Rooted>& now, std::vector<Rooted> fresh) {
    const std::vector<Rooted> painted = without(now, old, std::less());
    const std::vector<Rooted> erased = without(old, now, std::less());
    std::erase_if(fresh, [&](const Rooted& plant) {
        return !erased.empty() &&
               std::binary_search(erased.begin(), erased.end(), nearest_in(old, plant));
    });
    std::map<std::uint32_t, std::vector<Plant>> runs;
    for (const auto& plants : {without(fresh, painted, roots_before), painted}) {
        for (const auto& [plant, species] : plants) runs[species].push_back(plant);
    }
    for (const auto& [species, plants] : runs) cell.append(species, plants);
    cell.finish();
    return cell;
}

Cells merged_layer(const foliage::Tiling& tiling, const Cells& old, const Cells& now,
                   const Cells& fresh, Executor& executor) {
    std::set<CellKey> all;
    for (const Cells* cells : {&now, &fresh}) {
        for (const CellPtr& cell : *cells) all.insert(cell->key);
    }
    const std::vector<CellKey> keys(all.begin(), all.end());
    Cells out(keys.size());
    executor.for_each(keys.size(), [&](std::size_t k, unsigned) {
        const foliage::Cell* was = cell_at(old, keys[k]);
        const foliage::Cell* is = cell_at(now, keys[k]);
        const foliage::Cell* next = cell_at(fresh, keys[k]);
        if (was == is || (was != nullptr && is != nullptr && was->runs == is->runs &&
                          was->plants == is->plants)) {
            if (next != nullptr) out[k] = *first_from(fresh, keys[k]);
            return;
        }
        out[k] = std::make_shared<foliage::Cell>(merged_cell(
            foliage::empty_cell(tiling, keys[k]), rooted(was), rooted(is), rooted(next)));
    });
    std::erase_if(out, [](const CellPtr& cell) { return !cell || cell->plants.empty(); });
    return out;
}

}  // namespace

Bed Bed::with(FieldSetup changed) const {
    Bed bed = *this;
    bed.edition = fresh_serial();
    for (std::uint32_t l = 0; l < setup.layers.size() && !bed.sown_as; ++l) {
        if (rules_of(setup, l) != rules_of(changed, l))
            bed.sown_as = std::make_shared<FieldSetup>(setup);
    }
    if (bed.sown_as && !sown_as && !by_hand) bed.by_hand = std::make_shared<Bed>(*this);
    bed.setup = std::move(changed);
    return bed;
}

std::shared_ptr<const Cells> cells_of(Field&& field) {
    foliage::CellStore& store = FieldAccess::of(field).store;
    auto cells = std::make_shared<Cells>();
    for (const auto& [key, index] : store.in_order()) {
        if (!store.at(index).plants.empty())
            cells->push_back(std::make_shared<foliage::Cell>(std::move(store.at(index))));
    }
    return cells;
}

Result<Field> field_of(const FieldSetup& setup, const Cells& cells) {
    Result<Field> field = Field::create(setup);
    POPULACE_TRY(field);
    for (const CellPtr& cell : cells) FieldAccess::of(*field).put(*cell);
    return field;
}

Cells::const_iterator first_from(const Cells& cells, const CellKey& key) {
    return std::lower_bound(cells.begin(), cells.end(), key,
                            [](const CellPtr& cell, const CellKey& at) { return cell->key < at; });
}

FieldSetup rules_of(const FieldSetup& setup, std::uint32_t layer) {
    if (layer >= setup.layers.size() || setup.layers[layer].density == 0.0F) return {};
    FieldSetup rules{.layers = {setup.layers[layer]}};
    for (std::size_t s = 0; s < setup.species.size(); ++s) {
        const Species& one = setup.species[s];
        if (one.layer != layer) continue;
        // Cells know a species by its index.
        rules.species.resize(s);
        rules.species.push_back({one.name,
                                 {},
                                 {},
                                 layer,
                                 one.share,
                                 one.spacing,
                                 one.scale,
                                 one.heading,
                                 one.tilt,
                                 one.clump > 1 ? 2U : 1U});
    }
    return rules;
}

Result<Cells> sow_layer(const FieldSetup& setup, std::uint32_t layer, const Cells& earlier,
                        const Ground& ground, Executor& executor, Warnings& warnings) {
    if (rules_of(setup, layer).layers.empty()) return Cells();
    Cells obstacles;
    for (const CellPtr& cell : earlier) {
        if (cell->key.layer < layer && setup.layers[cell->key.layer].clearance > 0.0F)
            obstacles.push_back(cell);
    }
    Result<Field> field = field_of(setup, obstacles);
    POPULACE_TRY(field);
    POPULACE_TRY(project::scatter_layer(*field, layer, ground, executor, warnings));
    Cells cells = *cells_of(std::move(*field));
    std::erase_if(cells, [&](const CellPtr& cell) { return cell->key.layer != layer; });
    return cells;
}

Result<Cells> sow_again(const Bed& bed, std::span<const GroundSource> sources, const Ground& ground,
                        Executor& executor, Warnings& warnings) {
    const Cells& cells = bed.by_hand ? *bed.by_hand->cells : *bed.cells;
    FieldSetup before = bed.by_hand ? bed.by_hand->setup : *bed.sown_as, after = bed.setup;
    before.ground = after.ground = {sources.begin(), sources.end()};
    Cells out;
    bool cleared = false;
    for (std::uint32_t layer = 0; layer < after.layers.size(); ++layer) {
        Cells now;
        std::ranges::copy_if(cells, std::back_inserter(now),
                             [&](const CellPtr& cell) { return cell->key.layer == layer; });
        if (cleared || rules_of(before, layer) != rules_of(after, layer)) {
            Warnings outdated;
            const Result<Cells> old = sow_layer(before, layer, cells, ground, executor, outdated);
            POPULACE_TRY(old);
            const Result<Cells> fresh = sow_layer(after, layer, out, ground, executor, warnings);
            POPULACE_TRY(fresh);
            now = merged_layer(foliage::Tiling::of(after, layer), *old, now, *fresh, executor);
            cleared = cleared || after.layers[layer].clearance > 0.0F ||
                      (layer < before.layers.size() && before.layers[layer].clearance > 0.0F);
        }
        out.insert(out.end(), now.begin(), now.end());
    }
    return out;
}

}  // namespace populace::edit
