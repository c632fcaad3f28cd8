#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace populace {

/// Numbers from zero, in sets that can be joined. Each starts alone.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t items) : parents_(items) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    /// The member that stands for the item's set.
    [[nodiscard]] std::uint32_t of(std::uint32_t item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }

    /// The member that stood for `b` then stands for both.
    void join(std::uint32_t a, std::uint32_t b) { parents_[of(a)] = of(b); }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace populace
