#include "foliage/footprints.h"

#include <array>
#include <numeric>

#include "core/fail.h"

namespace populace::foliage {

void Footprints::reserve(std::uint32_t count, std::uint32_t points) {
    const std::size_t slots = std::max<std::size_t>(count, plots_.size());
    points_ = std::max(points_, points);
    plots_.resize(slots);
    for (Plot& plot : plots_) plot.reserve(points_);
    bounds_.resize(slots);
    generations_.resize(slots);
    free_.reserve(slots);
    near_.reserve(slots);
}

Result<void> Footprints::check(FootprintId id) const {
    if (id.slot < used_ && generations_[id.slot] == id.generation && !bounds_[id.slot].empty())
        return {};
    return fail("that footprint has been removed, or was never added",
                "use the id that add_footprint returned, until remove_footprint");
}

Result<FootprintId> Footprints::add(const Footprint& footprint, CellStore& store) {
    POPULACE_TRY(Plot::check(footprint));
    if (free_.empty()) {
        if (used_ == plots_.size()) reserve(2 * used_ + 8, 0);
        free_.push_back(used_++);
    }
    const std::uint32_t slot = free_.back();
    plots_[slot].assign(footprint);
    free_.pop_back();
    bounds_[slot] = plots_[slot].bounds();
    refresh(bounds_[slot], store);
    return FootprintId{slot, generations_[slot]};
}

Result<void> Footprints::move(FootprintId id, const glm::dvec3& position, float heading,
                              CellStore& store) {
    POPULACE_TRY(check(id));
    POPULACE_TRY(Plot::check(position, heading));
    plots_[id.slot].move(position, heading);
    Extent before = std::exchange(bounds_[id.slot], plots_[id.slot].bounds());
    if (before.meets(bounds_[id.slot])) {
        before.add(bounds_[id.slot]);
    } else {
        refresh(bounds_[id.slot], store);
    }
    refresh(before, store);
    return {};
}

Result<void> Footprints::remove(FootprintId id, CellStore& store) {
    POPULACE_TRY(check(id));
    ++generations_[id.slot];
    free_.push_back(id.slot);
    refresh(std::exchange(bounds_[id.slot], {}), store);
    return {};
}

void Footprints::adopt(Cell& cell) {
    std::size_t most = flags_.size();
    for (const Patch& patch : cell.patches) most = std::max<std::size_t>(most, patch.count);
    flags_.resize(most);
    spare_.resize(most);
    const Extent box = Extent{cell.origin, cell.origin + double{cell.side()}}.column();
    gather(box);
    if (!near_.empty()) refresh(box, cell);
}

void Footprints::gather(const Extent& box) {
    near_.clear();
    for (std::uint32_t slot = 0; slot < used_; ++slot) {
        if (bounds_[slot].meets(box)) near_.push_back(slot);
    }
}

void Footprints::refresh(const Extent& box, CellStore& store) {
    constexpr double widest_patch = 128.0;
    gather(box.grown(widest_patch));
    store.for_each_cell(box, [&](std::uint32_t cell) { refresh(box, store.at(cell)); });
}

void Footprints::refresh(const Extent& box, Cell& cell) {
    for_each_patch(cell, box, [&](const PlantRun&, Patch& patch, const Extent& roots) {
        std::fill_n(flags_.begin(), patch.count, 0);
        const auto plants = std::span(cell.plants).subspan(patch.first, patch.count);
        for (const std::uint32_t slot : near_) {
            if (bounds_[slot].meets(roots)) plots_[slot].mark(cell.origin, plants, flags_.data());
        }
        partition(cell, patch);
    });
}

void Footprints::partition(Cell& cell, Patch& patch) {
    const std::uint8_t* flags = flags_.data();
    const std::uint32_t going = std::accumulate(flags, flags + patch.shown, 0U);
    const std::uint32_t staying = std::accumulate(flags + patch.shown, flags + patch.count, 0U);
    const std::uint32_t returning = patch.count - patch.shown - staying;
    if (going == 0 && returning == 0) return;

    // Four lists, each in order of rank, which then merge in pairs.
    Plant* plants = cell.plants.data() + patch.first;
    Plant* const shown = spare_.data();
    Plant* const gone = shown + patch.shown - going;
    Plant* const back = shown + patch.shown;
    Plant* const hidden = back + returning;
    std::array<Plant*, 4> next{shown, gone, back, hidden};
    for (std::uint32_t i = 0; i < patch.count; ++i)
        *next[(i < patch.shown ? 0 : 2) + flags[i]]++ = plants[i];
    const auto before = [](const Plant& a, const Plant& b) { return ranks_before(a, b); };
    Plant* const end = std::merge(shown, gone, back, hidden, plants, before);
    std::merge(gone, back, hidden, hidden + staying, end, before);

    patch.shown = patch.shown + returning - going;
    cell.hidden = cell.hidden + going - returning;
    ++cell.revision;
}

}  // namespace populace::foliage
