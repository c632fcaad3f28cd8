#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "foliage/extent.h"
#include "foliage/record.h"
#include "populace/field.h"

namespace populace::foliage {

/// The plants of a run in one square of its cell. Those that show come first, and each half is in
/// order of rank.
struct Patch {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t shown = 0;
    std::uint16_t low = 0xFFFF;  ///< The least `Plant::y`.
    std::uint16_t high = 0;
};

/// How a run is cut into patches, row by row, and how far its plants reach.
struct RunIndex {
    std::uint32_t first_patch = 0;
    std::uint32_t level = 0;  ///< It has 2^level patches along each side.
    std::uint16_t low = 0xFFFF;
    std::uint16_t high = 0;
    std::uint16_t size = 0;  ///< The largest `Plant::size`.
    std::uint16_t lean = 0;  ///< The largest |lean_x| + |lean_z|.
    Box reach;               ///< From a root, in metres. `CellStore` sets it.
};

struct Cell {
    CellKey key;
    std::uint32_t shift = 0;  ///< As in `Tiling`.
    glm::dvec3 origin{0.0};
    std::vector<Plant> plants;
    std::vector<PlantRun> runs;  ///< By species, and none is empty.
    std::vector<RunIndex> index;
    std::vector<Patch> patches;
    std::size_t hidden = 0;
    std::uint64_t revision = 0;

    /// In metres.
    [[nodiscard]] float side(std::uint32_t level = 0) const {
        return static_cast<float>((1U << (shift - level)) * Plant::step);
    }

    /// All that lies over or under it.
    [[nodiscard]] Extent column() const { return Extent{origin, origin + double{side()}}.column(); }

    [[nodiscard]] std::span<const Plant> of(const PlantRun& run) const {
        return std::span(plants).subspan(run.first, run.count);
    }

    /// Appends some plants, of a later species than any before. Call `finish` after the last.
    void append(std::uint32_t species, std::span<const Plant> more);

    /// Sorts each run unless it is in order, and indexes it. Every root must lie in the cell.
    void finish();

    /// `plants` in their order without footprints.
    [[nodiscard]] std::vector<Plant> unhidden() const;
};

[[nodiscard]] Cell empty_cell(const Tiling& tiling, const CellKey& key);

/// The order within a patch.
[[nodiscard]] inline bool ranks_before(const Plant& a, const Plant& b) {
    const std::uint32_t first = a.rank();
    const std::uint32_t second = b.rank();
    return first != second ? first < second : a < b;
}

/// Takes `removed` out of `plants`, which keep their order. False if one was not there.
[[nodiscard]] bool subtract(std::vector<Plant>& plants, std::vector<Plant> removed);

/// Sorts plants of one layer into cells.
class CellMaker {
public:
    explicit CellMaker(const Tiling& tiling) : tiling_(tiling) {}

    /// Returns the new plant, for its looks. The reference lasts until the next call.
    Plant& add(std::uint32_t species, const Steps& root);

    /// In order of key.
    [[nodiscard]] std::vector<Cell> finish() const;

private:
    using RunKey = std::pair<CellKey, std::uint32_t>;
    using Runs = std::map<RunKey, std::vector<Plant>>;

    Tiling tiling_;
    Runs runs_;
    std::array<Runs::value_type*, 256> recent_{};  ///< By a hash of the key.
};

}  // namespace populace::foliage
