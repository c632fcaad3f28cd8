#include "project/edit/shown_field.h"

#include "core/fail.h"
#include "world/bake/clearing.h"
#include "world/bake/erasing.h"

namespace populace::edit {
namespace {

constexpr std::int32_t lowest_y = std::numeric_limits<std::int32_t>::min();
constexpr std::chrono::milliseconds usual_column{2};  ///< Of dense grass beside a road.

bool in_column(const CellKey& key, std::uint32_t layer, const CellKey& column) {
    return key.layer == layer && key.z == column.z && key.x == column.x;
}

/// Whether cells that suit `old` also suit `setup`.
bool only_appends(const FieldSetup& old, const FieldSetup& setup) {
    const auto same_layer = [](const Layer& a, const Layer& b) {
        return a.name == b.name && a.cell_size == b.cell_size;
    };
    const auto same_species = [](const Species& a, const Species& b) { return a.layer == b.layer; };
    return old.layers.size() <= setup.layers.size() && old.species.size() <= setup.species.size() &&
           std::equal(old.layers.begin(), old.layers.end(), setup.layers.begin(), same_layer) &&
           std::equal(old.species.begin(), old.species.end(), setup.species.begin(), same_species);
}

}  // namespace

Result<bool> ShownField::fit_setup(const Scene& scene) {
    FieldSetup setup;
    std::vector<Start> starts;
    for (const BedPtr& bed : scene.beds) {
        const Start start =
            starts.emplace_back(Start{static_cast<std::uint32_t>(setup.layers.size()),
                                      static_cast<std::uint32_t>(setup.species.size())});
        for (const Layer& layer : bed->setup.layers) {
            setup.layers.push_back({.name = fmt::format("{} {}", starts.size(), layer.name),
                                    .slope = layer.slope,
                                    .cell_size = layer.cell_size});
        }
        for (Species species : bed->setup.species) {
            // Erasures name those of the rules.
            if (!bed->file.empty()) species.name += fmt::format(" #{}", setup.species.size());
            species.layer += start.layer;
            const Box& bounds = scene.plants[setup.species.size()]->bounds;
            if (!bounds.empty()) species.bounds = bounds;
            setup.species.push_back(std::move(species));
        }
    }
    bool kept = field_ && starts_.size() <= starts.size() && only_appends(field_->setup(), setup);
    for (std::size_t b = 0; kept && b < starts_.size(); ++b)
        kept = starts_[b].layer == starts[b].layer && starts_[b].species == starts[b].species;
    starts_ = std::move(starts);
    if (kept)
        return setup == field_->setup() ? true : field_->set_setup(setup).map([] { return true; });
    return Field::create(std::move(setup)).map([&](Field&& field) {
        field_ = std::make_unique<Field>(std::move(field));
        ++generation_;
        footprints_.clear(), queued_.clear(), order_.clear();
        return false;
    });
}

Result<void> ShownField::move_footprints(std::span<const Building> before,
                                         std::span<const Building> after) {
    const auto shape_of = [](const Building& one) {
        return std::tie(one.cells, one.cell_size, one.height);
    };
    for (std::size_t b = after.size(); b < before.size(); ++b)
        POPULACE_TRY(field_->remove_footprint(footprints_[b]));
    footprints_.resize(after.size());
    for (std::size_t b = 0; b < after.size(); ++b) {
        const Building& now = after[b];
        if (b < before.size() && shape_of(before[b]) == shape_of(now)) {
            if (before[b].position != now.position || before[b].heading != now.heading)
                POPULACE_TRY(field_->move_footprint(footprints_[b], now.position, now.heading));
            continue;
        }
        if (b < before.size()) POPULACE_TRY(field_->remove_footprint(footprints_[b]));
        POPULACE_TRY(field_->add_footprint(now.footprint()).map([&](FootprintId id) {
            footprints_[b] = id;
        }));
    }
    return {};
}

CellKey ShownField::column_of(std::size_t bed, const CellKey& key) const {
    return {key.layer + starts_[bed].layer, key.z, key.x, 0};
}

void ShownField::queue(std::size_t bed, CellKey key, bool urgent) {
    key = column_of(bed, key);
    const bool fresh = queued_.insert(key).second;
    if (urgent) order_.push_front(key);
    if (!urgent && fresh) order_.push_back(key);
}

void ShownField::queue_cells(std::size_t bed, const Cells& before, const Cells& after) {
    if (&before == &after) return;
    std::vector<CellKey> changed;
    for (std::size_t a = 0, b = 0; a < before.size() || b < after.size();) {
        if (a < before.size() && b < after.size() && before[a] == after[b]) {
            ++a, ++b;
        } else if (b == after.size() || (a < before.size() && before[a]->key <= after[b]->key)) {
            changed.push_back(before[a++]->key);
        } else {
            changed.push_back(after[b++]->key);
        }
    }
    // A stroke changes few, and should show before the rest of a new scatter does.
    for (const CellKey& key : changed) queue(bed, key, changed.size() < 100);
}

void ShownField::queue_erased(const Scene& before, const Scene& after) {
    if (before.erased == after.erased || after.beds.empty() || !after.beds[0]->file.empty()) return;
    std::vector<foliage::Extent> boxes;
    const auto add = [&](const world::Erasure& erasure, std::size_t from) {
        foliage::Extent& box = boxes.emplace_back();
        for (const glm::dvec2& point : std::span(erasure.points).subspan(from))
            box.add(foliage::Extent::around({point.x, 0, point.y}, erasure.radius).column());
    };
    for (std::size_t e = 0; e < std::max(before.erased.size(), after.erased.size()); ++e) {
        std::size_t shared = 0;
        if (e < before.erased.size() && e < after.erased.size()) {
            const world::Erasure &was = before.erased[e], &is = after.erased[e];
            if (was == is) continue;
            if (world::same_brush(was, is))
                shared = std::ranges::mismatch(was.points, is.points).in1 - was.points.begin();
        }
        for (const Scene* scene : {&before, &after}) {
            if (e < scene->erased.size())
                add(scene->erased[e], std::max<std::size_t>(shared, 1) - 1);
        }
    }
    for (const CellPtr& cell : *after.beds[0]->cells) {
        const foliage::Extent own{cell->origin, cell->origin + double{cell->side()}};
        if (std::ranges::any_of(boxes, [&](const foliage::Extent& box) { return box.meets(own); }))
            queue(0, cell->key, true);
    }
}

void ShownField::queue_near_roads(const Scene& before, const Scene& after) {
    if (before.works == after.works) return;
    for (std::size_t b = 0; b < after.beds.size(); ++b) {
        for (const CellPtr& cell : *after.beds[b]->cells) {
            const auto near = [&](const Scene& scene) {
                return scene.works && world::is_near(*cell, *scene.works->roads.works);
            };
            if (queued_.contains(column_of(b, cell->key))) continue;
            if (near(before) || near(after)) queue(b, cell->key, false);
        }
    }
}

Result<void> ShownField::show_column(const CellKey& column) {
    std::size_t b = starts_.size() - 1;
    while (starts_[b].layer > column.layer) --b;
    const Bed& bed = *scene_->beds[b];
    const std::uint32_t layer = column.layer - starts_[b].layer;
    foliage::FieldData& data = FieldAccess::of(*field_);
    std::map<CellKey, foliage::Cell> cells;
    for (auto old = data.store.in_order().lower_bound({column.layer, column.z, column.x, lowest_y});
         old != data.store.in_order().end() && in_column(old->first, column.layer, column); ++old)
        cells[old->first] = foliage::empty_cell(data.tiling(column.layer), old->first);
    FieldEdit arrivals;
    for (auto own = first_from(*bed.cells, {layer, column.z, column.x, lowest_y});
         own != bed.cells->end() && in_column((*own)->key, layer, column); ++own) {
        foliage::Cell cell = **own;
        cell.key.layer = column.layer;
        for (PlantRun& run : cell.runs) run.species += starts_[b].species;
        if (auto rest = bed.file.empty() ? world::erase_cell(data.setup, cell, scene_->erased)
                                         : std::nullopt)
            cell = std::move(*rest);
        const project::Roadworks& roads = scene_->works->roads;
        world::Cleared cleared = world::clear_cell(data, cell, *roads.works, roads.changed);
        arrivals.append({std::move(cleared.leavers)});
        const CellKey key = cell.key;
        cells[key] = std::move(cleared.cell ? *cleared.cell : cell);
    }
    for (auto& [key, cell] : cells) {
        const foliage::Cell* old = data.store.find(key);
        const bool same =
            old != nullptr && old->runs == cell.runs &&
            (old->hidden == 0 ? old->plants == cell.plants : old->unhidden() == cell.plants);
        if (!same) data.put(std::move(cell));
    }
    return field_->apply(arrivals);
}

Result<void> ShownField::follow(const std::shared_ptr<const Scene>& scene,
                                std::chrono::duration<double> time) {
    auto end = std::chrono::steady_clock::now() + time;
    const bool recut = scene_ && scene_->works != scene->works;
    if (scene != scene_) {
        const Result<bool> kept = fit_setup(*scene);
        POPULACE_TRY(kept);
        const auto before = *kept ? scene_ : std::make_shared<const Scene>();
        scene_ = scene;
        // A new field is filled at once, or its plants would be seen to vanish.
        if (!*kept) end += std::chrono::hours(1);
        POPULACE_TRY(move_footprints(before->map.buildings, scene->map.buildings));
        const Cells nothing;
        for (std::size_t b = 0; b < scene->beds.size(); ++b)
            queue_cells(b, b < before->beds.size() ? *before->beds[b]->cells : nothing,
                        *scene->beds[b]->cells);
        queue_erased(*before, *scene);
        queue_near_roads(*before, *scene);
    }
    // One column is always shown, unless new ground is about to be uploaded too.
    if (recut && std::chrono::steady_clock::now() + usual_column > end) return {};
    for (auto start = std::chrono::steady_clock::now(); !order_.empty();) {
        const CellKey column = order_.front();
        order_.pop_front();
        if (queued_.erase(column) == 0) continue;
        POPULACE_TRY(show_column(column));
        const auto now = std::chrono::steady_clock::now();
        if (now + (now - std::exchange(start, now)) > end) break;
    }
    return {};
}

}  // namespace populace::edit
