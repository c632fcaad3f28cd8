#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include "foliage/cell.h"
#include "foliage/extent.h"

namespace populace::foliage {

/// A cell, or up to 4 by 4 nodes of the level below.
struct CellNode {
    Extent bounds;       ///< Of whole plants, in full wind.
    float until = 0.0F;  ///< The greatest `Thinning::until` among them.
    std::uint32_t cell = none;
    std::uint32_t parent = none;
    std::vector<std::uint32_t> children;
};

/// A field's cells, under a tree for each layer.
class CellStore {
public:
    [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
    [[nodiscard]] Cell& at(std::uint32_t index) { return cells_[index]; }
    [[nodiscard]] const std::map<CellKey, std::uint32_t>& in_order() const { return by_key_; }
    [[nodiscard]] const Cell* find(const CellKey& key) const;
    [[nodiscard]] std::size_t plants() const { return plants_; }

    [[nodiscard]] std::span<const CellNode> nodes() const { return nodes_; }
    [[nodiscard]] std::span<const std::uint32_t> roots() const { return roots_; }

    /// Adds a finished cell, or replaces the one with its key, and returns its index.
    std::uint32_t put(Cell cell, std::span<const Species> species);

    /// After the species have changed.
    void refit(std::span<const Species> species);

    /// Calls `visit(index)` for each cell whose plants may meet the box.
    template <class Visit>
    void for_each_cell(const Extent& box, const Visit& visit) const {
        descend(roots_, box, visit);
    }

private:
    template <class Visit>
    void descend(std::span<const std::uint32_t> nodes, const Extent& box,
                 const Visit& visit) const {
        for (const std::uint32_t index : nodes) {
            const CellNode& node = nodes_[index];
            if (node.bounds.empty() || !node.bounds.meets(box)) continue;
            if (node.cell != none) visit(node.cell);
            descend(node.children, box, visit);
        }
    }

    std::uint32_t add_leaf(const CellKey& key, std::uint32_t cell);
    void fit(std::uint32_t index, std::span<const Species> species);

    std::vector<Cell> cells_;
    std::vector<std::uint32_t> leaves_;  ///< For each cell.
    std::map<CellKey, std::uint32_t> by_key_;
    std::vector<CellNode> nodes_;
    std::map<CellKey, std::uint32_t> branches_;  ///< With the level in place of y.
    std::vector<std::uint32_t> roots_;
    std::size_t plants_ = 0;
};

/// Calls `visit(run, patch, box)` for each patch with plants whose roots' box meets `box`.
template <class AnyCell, class Visit>
void for_each_patch(AnyCell& cell, const Extent& box, const Visit& visit) {
    for (std::size_t r = 0; r < cell.runs.size(); ++r) {
        const RunIndex& index = cell.index[r];
        const double side = cell.side(index.level);
        const int across = 1 << index.level;
        const auto square = [&](double metres) {
            return static_cast<int>(std::clamp(metres / side, 0.0, across - 1.0));
        };
        const glm::dvec3 low = box.min - cell.origin;
        const glm::dvec3 high = box.max - cell.origin;
        for (int z = square(low.z); z <= square(high.z); ++z) {
            for (int x = square(low.x); x <= square(high.x); ++x) {
                auto& patch = cell.patches[index.first_patch + z * across + x];
                const Extent roots{
                    cell.origin + glm::dvec3(x * side, patch.low * Plant::step, z * side),
                    cell.origin +
                        glm::dvec3((x + 1) * side, patch.high * Plant::step, (z + 1) * side)};
                if (patch.count > 0 && roots.meets(box)) visit(cell.runs[r], patch, roots);
            }
        }
    }
}

}  // namespace populace::foliage
