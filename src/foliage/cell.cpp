#include "foliage/cell.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "foliage/even_sort.h"

namespace populace::foliage {
namespace {

/// The most patches, of at least 4 m, that hold 12 plants each on average. Files depend on this.
std::uint32_t level_for(std::size_t count, std::uint32_t shift) {
    std::uint32_t level = 0;
    while (level < 3 && shift - level > 11 && count >= std::size_t{48} << 2 * level) ++level;
    return level;
}

struct RunOrder {
    std::uint32_t shift;
    std::uint32_t level;

    [[nodiscard]] std::uint32_t patch(const Plant& plant) const {
        const std::uint32_t down = shift - level;
        return (std::uint32_t{plant.z} >> down << level) | std::uint32_t{plant.x} >> down;
    }

    [[nodiscard]] std::uint64_t key(const Plant& plant) const {
        return std::uint64_t{patch(plant)} << 32U | plant.rank();
    }

    [[nodiscard]] bool holds(std::span<const Plant> plants) const {
        std::uint64_t last = 0;
        for (std::size_t i = 0; i < plants.size(); ++i) {
            const std::uint64_t next = key(plants[i]);
            if (next <= last && i > 0 && (next < last || plants[i] < plants[i - 1])) return false;
            last = next;
        }
        return true;
    }

    void sort(std::span<Plant> plants) const {
        even_sort(plants, 32 + 2 * level, [this](const Plant& plant) { return key(plant); });
    }
};

void index_run(Cell& cell, const PlantRun& run, const RunOrder& order) {
    RunIndex index{static_cast<std::uint32_t>(cell.patches.size()), order.level};
    const std::span<const Plant> plants = cell.of(run);
    auto next = plants.begin();
    for (std::uint32_t p = 0; p < 1U << 2 * order.level; ++p) {
        const auto end = std::partition_point(
            next, plants.end(), [&](const Plant& plant) { return order.patch(plant) <= p; });
        const auto count = static_cast<std::uint32_t>(end - next);
        Patch patch{run.first + static_cast<std::uint32_t>(next - plants.begin()), count, count};
        for (; next != end; ++next) {
            patch.low = std::min(patch.low, next->y);
            patch.high = std::max(patch.high, next->y);
            index.size = std::max(index.size, next->size);
            index.lean = std::max<std::uint16_t>(index.lean,
                                                 std::abs(next->lean_x) + std::abs(next->lean_z));
        }
        index.low = std::min(index.low, patch.low);
        index.high = std::max(index.high, patch.high);
        cell.patches.push_back(patch);
    }
    cell.index.push_back(index);
}

}  // namespace

void Cell::append(std::uint32_t species, std::span<const Plant> more) {
    if (more.empty()) return;
    runs.push_back({species, static_cast<std::uint32_t>(plants.size()),
                    static_cast<std::uint32_t>(more.size())});
    plants.insert(plants.end(), more.begin(), more.end());
}

void Cell::finish() {
    plants.shrink_to_fit();
    std::size_t count = 0;
    for (const PlantRun& run : runs) count += std::size_t{1} << 2 * level_for(run.count, shift);
    patches.reserve(count);
    index.reserve(runs.size());
    for (const PlantRun& run : runs) {
        const RunOrder order{shift, level_for(run.count, shift)};
        if (!order.holds(of(run))) order.sort(std::span(plants).subspan(run.first, run.count));
        index_run(*this, run, order);
    }
}

std::vector<Plant> Cell::unhidden() const {
    std::vector<Plant> out = plants;
    for (const Patch& patch : patches) {
        if (patch.shown == patch.count) continue;
        const auto first = out.begin() + patch.first;
        std::inplace_merge(first, first + patch.shown, first + patch.count, ranks_before);
    }
    return out;
}

Cell empty_cell(const Tiling& tiling, const CellKey& key) {
    return {key, tiling.shift, to_metres(tiling.origin(key))};
}

bool subtract(std::vector<Plant>& plants, std::vector<Plant> removed) {
    if (removed.empty()) return true;
    if (removed.size() > plants.size()) return false;
    RunOrder{16, 0}.sort(removed);
    // Ranks are even, so their top bits find the few that could match, and most often none.
    const int bits = std::min<int>(std::bit_width(removed.size()) + 3, 22);
    const auto bin_of = [bits](const Plant& plant) { return plant.rank() >> (32 - bits); };
    std::vector<std::uint32_t> starts((std::size_t{1} << bits) + 1);
    for (const Plant& plant : removed) ++starts[bin_of(plant) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> taken(removed.size());  // Counted at the first of equal plants.
    const auto takes = [&](const Plant& plant) {
        const std::uint32_t bin = bin_of(plant);
        if (starts[bin] == starts[bin + 1]) return false;
        const Plant* const end = removed.data() + starts[bin + 1];
        const Plant* first = removed.data() + starts[bin];
        first = std::lower_bound(first, end, plant, ranks_before);
        if (first == end) return false;
        std::uint32_t& count = taken[first - removed.data()];
        if (first + count == end || first[count] != plant) return false;
        ++count;
        return true;
    };
    return std::erase_if(plants, takes) == removed.size();
}

[[gnu::flatten]] Plant& CellMaker::add(std::uint32_t species, const Steps& root) {
    const RunKey key{tiling_.key(root), species};
    const glm::uvec3 at(key.first.x, key.first.y, key.first.z);
    Runs::value_type*& run = recent_[(at.x + 8 * at.z + 67 * at.y + 37 * species) % recent_.size()];
    if (run == nullptr || run->first != key) run = &*runs_.try_emplace(key).first;
    Plant& plant = run->second.emplace_back();
    tiling_.place(root, plant);
    return plant;
}

std::vector<Cell> CellMaker::finish() const {
    std::vector<Cell> cells;
    for (const auto& [key, plants] : runs_) {
        if (cells.empty() || cells.back().key != key.first)
            cells.push_back(empty_cell(tiling_, key.first));
        cells.back().append(key.second, plants);
    }
    for (Cell& cell : cells) cell.finish();
    return cells;
}

}  // namespace populace::foliage
