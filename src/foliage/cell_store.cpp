#include "foliage/cell_store.h"

#include <cmath>

namespace populace::foliage {
namespace {

/// A root spans 4^5 cells each way.
constexpr int tree_levels = 5;

/// Holds every plant of a run at any heading, in full wind, with its root at zero.
Box reach_of(const Species& species, const RunIndex& run) {
    const Box& model = species.bounds;
    const glm::vec3 far = glm::max(glm::abs(model.min), glm::abs(model.max));
    const float radius = std::hypot(far.x, far.z);
    const float below = std::max(species.sink - model.min.y, 0.0F);
    const float above = std::max(model.max.y - species.sink, 0.0F);
    const float sphere = std::hypot(radius, std::max(above, below));
    // The tangent of the steepest lean is at most this, and so is its sine.
    const float lean = static_cast<float>(run.lean) / 127.0F;
    const float sine = lean < 0.5F ? lean / (1.0F - lean) : 1.0F;
    glm::vec3 reach(radius + sine * std::max(above, below), below + sine * radius,
                    above + sine * radius);
    reach = lean < 0.5F ? glm::min(reach, sphere) : glm::vec3(sphere);
    reach = (reach + species.sway * model.size().y) * (1.0001F * Plant{.size = run.size}.scale()) +
            1e-3F;
    return {{-reach.x, -reach.y, -reach.x}, {reach.x, reach.z, reach.x}};
}

}  // namespace

const Cell* CellStore::find(const CellKey& key) const {
    const auto found = by_key_.find(key);
    return found == by_key_.end() ? nullptr : &cells_[found->second];
}

std::uint32_t CellStore::put(Cell cell, std::span<const Species> species) {
    const auto [found, is_new] =
        by_key_.try_emplace(cell.key, static_cast<std::uint32_t>(cells_.size()));
    const std::uint32_t index = found->second;
    if (is_new) {
        cells_.emplace_back();
        leaves_.push_back(add_leaf(cell.key, index));
    }
    plants_ = plants_ + cell.plants.size() - cells_[index].plants.size();
    cell.revision = cells_[index].revision + 1;
    cells_[index] = std::move(cell);
    fit(index, species);
    return index;
}

void CellStore::refit(std::span<const Species> species) {
    for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) fit(cell, species);
}

std::uint32_t CellStore::add_leaf(const CellKey& key, std::uint32_t cell) {
    const auto leaf = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({.cell = cell});
    std::uint32_t child = leaf;
    for (int level = 1; level <= tree_levels; ++level) {
        const auto [found, is_new] =
            branches_.try_emplace({key.layer, key.z >> 2 * level, key.x >> 2 * level, level},
                                  static_cast<std::uint32_t>(nodes_.size()));
        if (is_new) nodes_.emplace_back();
        nodes_[found->second].children.push_back(child);
        nodes_[child].parent = found->second;
        if (!is_new) return leaf;
        child = found->second;
    }
    roots_.push_back(child);
    return leaf;
}

void CellStore::fit(std::uint32_t index, std::span<const Species> species) {
    Cell& cell = cells_[index];
    CellNode* node = &nodes_[leaves_[index]];
    node->bounds = {};
    node->until = 0.0F;
    for (std::size_t r = 0; r < cell.runs.size(); ++r) {
        const Species& kind = species[cell.runs[r].species];
        RunIndex& run = cell.index[r];
        run.reach = reach_of(kind, run);
        const glm::dvec3 low(0.0, run.low * Plant::step, 0.0);
        const glm::dvec3 high(cell.side(), run.high * Plant::step, cell.side());
        node->bounds.add(Extent{cell.origin + low + glm::dvec3(run.reach.min),
                                cell.origin + high + glm::dvec3(run.reach.max)});
        node->until = std::max(node->until, Thinning::of(kind).until);
    }
    while (node->parent != none) {
        node = &nodes_[node->parent];
        node->bounds = {};
        node->until = 0.0F;
        for (const std::uint32_t child : node->children) {
            node->bounds.add(nodes_[child].bounds);
            node->until = std::max(node->until, nodes_[child].until);
        }
    }
}

}  // namespace populace::foliage
