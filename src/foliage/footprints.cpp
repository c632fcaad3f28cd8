#include "foliage/footprints.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "core/fail.h"
#include "foliage/rank_kernels.h"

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

/// A plant's rank in the high half, and its index in the low.
using RankKey = std::uint64_t;

/// Lists the plants from `first` to `end` by their flags, without a branch. A key above all others
/// follows each list.
void sift(const std::uint32_t* ranks, const std::uint8_t* flags, std::size_t first, std::size_t end,
          RankKey* clear, RankKey* flagged) {
    for (std::size_t i = first; i < end; ++i) {
        const std::size_t flag = flags[i];
        *clear = *flagged = RankKey{ranks[i]} << 32U | i;
        clear += 1 - flag, flagged += flag;
    }
    *clear = *flagged = std::numeric_limits<RankKey>::max();
}

/// Copies the plants of two lists from `sift` in order of rank.
Plant* merge_ranked(const Plant* plants, std::span<const RankKey> many,
                    std::span<const RankKey> few, Plant* out) {
    if (many.size() < few.size()) std::swap(many, few);
    const auto plant = [plants](RankKey key) -> const Plant& { return plants[key & 0xFFFFFFFFU]; };
    const RankKey* next = many.data();
    const RankKey* const end = next + many.size();
    for (const RankKey key : few) {
        for (const RankKey least = key >> 32U << 32U; *next < least;) *out++ = plant(*next++);
        while (*next >> 32U == key >> 32U && next != end && plant(*next) < plant(key))
            *out++ = plant(*next++);
        *out++ = plant(key);
    }
    return std::transform(next, end, out, plant);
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
    std::size_t most = spare_.size();
    for (const Patch& patch : cell.patches) most = std::max<std::size_t>(most, patch.count);
    flags_.resize(most);
    spare_.resize(most);
    ranks_.resize(most);
    keys_.resize(most + 4);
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
    const std::span shown(keys_.data(), patch.shown - going);
    const std::span gone(shown.data() + shown.size() + 1, going);
    const std::span back(gone.data() + going + 1, returning);
    const std::span hidden(back.data() + returning + 1, staying);
    list_ranks({plants, patch.count}, ranks_.data());
    sift(ranks_.data(), flags, 0, patch.shown, shown.data(), gone.data());
    sift(ranks_.data(), flags, patch.shown, patch.count, back.data(), hidden.data());
    std::copy_n(plants, patch.count, spare_.data());
    merge_ranked(spare_.data(), gone, hidden, merge_ranked(spare_.data(), shown, back, plants));

    patch.shown = patch.shown + returning - going;
    cell.hidden = cell.hidden + going - returning;
    ++cell.revision;
}

}  // namespace populace::foliage
