#pragma once

#include <vector>

#include "foliage/cell_store.h"
#include "foliage/plot.h"

namespace populace::foliage {

/// Keeps the plants that any footprint covers at the end of their patches.
///
/// A patch is always judged afresh against every footprint on it, so overlaps undo exactly with no
/// count for each plant.
class Footprints {
public:
    void reserve(std::uint32_t count, std::uint32_t points);

    [[nodiscard]] Result<FootprintId> add(const Footprint& footprint, CellStore& store);
    [[nodiscard]] Result<void> move(FootprintId id, const glm::dvec3& position, float heading,
                                    CellStore& store);
    [[nodiscard]] Result<void> remove(FootprintId id, CellStore& store);

    /// Call it for each cell that is put in the store.
    void adopt(Cell& cell);

private:
    [[nodiscard]] Result<void> check(FootprintId id) const;
    void gather(const Extent& box);
    void refresh(const Extent& box, CellStore& store);
    void refresh(const Extent& box, Cell& cell);
    void partition(Cell& cell, Patch& patch);

    std::vector<Plot> plots_;
    std::vector<Extent> bounds_;  ///< Empty for a free slot.
    std::vector<std::uint32_t> generations_;
    std::vector<std::uint32_t> free_;
    std::uint32_t used_ = 0;  ///< Slots from here on have never held a footprint.
    std::uint32_t points_ = 0;

    std::vector<std::uint32_t> near_;
    std::vector<std::uint8_t> flags_;  ///< These four have room for the largest patch.
    std::vector<Plant> spare_;
    std::vector<std::uint32_t> ranks_;
    std::vector<std::uint64_t> keys_;
};

}  // namespace populace::foliage
