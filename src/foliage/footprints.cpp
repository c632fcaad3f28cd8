#include "foliage/footprints.h"

#include <cstring>

#include "core/fail.h"

namespace populace::foliage {
namespace {

/// Each flag is 0 or 1.
std::uint32_t count_set(const std::uint8_t* flags, std::size_t count) {
    std::uint64_t sum = 0;
    std::size_t i = 0;
    for (std::uint64_t eight = 0; i + 8 <= count; i += 8) {
        std::memcpy(&eight, flags + i, 8);
        sum += eight * 0x0101010101010101U >> 56U;
    }
    for (; i < count; ++i) sum += flags[i];
    return static_cast<std::uint32_t>(sum);
}

/// Splits plants by their flags without a branch. Each list needs room for one more than it gets.
void sift(std::span<const Plant> plants, const std::uint8_t* flags, Plant* clear, Plant* flagged) {
    for (const Plant plant : plants) {
        const std::size_t flag = *flags++;
        *clear = *flagged = plant;
        clear += 1 - flag, flagged += flag;
    }
}

/// Merges two lists in order of rank.
Plant* merge_ranked(std::span<const Plant> many, std::span<const Plant> few, Plant* out) {
    if (many.size() < few.size()) std::swap(many, few);
    auto next = many.begin();
    for (const Plant& plant : few) {
        const std::uint32_t rank = plant.rank();
        while (next != many.end() && next->rank() < rank) *out++ = *next++;
        while (next != many.end() && next->rank() == rank && *next < plant) *out++ = *next++;
        *out++ = plant;
    }
    return std::copy(next, many.end(), out);
}

}  // namespace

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
    spare_.resize(most + 4);
    const Extent box = cell.column();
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
    const std::uint32_t going = count_set(flags, patch.shown);
    const std::uint32_t staying = count_set(flags + patch.shown, patch.count - patch.shown);
    const std::uint32_t returning = patch.count - patch.shown - staying;
    if (going == 0 && returning == 0) return;

    // Four lists, each in order of rank, which then merge in pairs.
    Plant* plants = cell.plants.data() + patch.first;
    const std::span shown(spare_.data(), patch.shown - going);
    const std::span gone(shown.data() + shown.size() + 1, going);
    const std::span back(gone.data() + going + 1, returning);
    const std::span hidden(back.data() + returning + 1, staying);
    sift({plants, patch.shown}, flags, shown.data(), gone.data());
    sift({plants + patch.shown, plants + patch.count}, flags + patch.shown, back.data(),
         hidden.data());
    merge_ranked(gone, hidden, merge_ranked(shown, back, plants));

    patch.shown = patch.shown + returning - going;
    cell.hidden = cell.hidden + going - returning;
    ++cell.revision;
}

}  // namespace populace::foliage
