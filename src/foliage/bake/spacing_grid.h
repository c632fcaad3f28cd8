#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "foliage/extent.h"
#include "foliage/record.h"

namespace populace::foliage {

/// In rising order of weight. An unsure plant may or may not be there.
enum class Conflict : std::uint32_t { none, unsure, sure };

/// Roots that each keep one radius clear, binned as seen from above. Distances are in space.
class SpacingGrid {
public:
    /// `radius` is in metres. Roots outside the box work too, but slowly.
    SpacingGrid(const Extent& box, double radius, std::size_t expected)
        : corner_(glm::dvec2(box.min.x, box.min.z) * steps_per_metre),
          radius_(radius * steps_per_metre) {
        const glm::dvec2 size =
            glm::max(glm::dvec2(box.max.x, box.max.z) * steps_per_metre - corner_, 0.0);
        const auto bins = static_cast<double>(expected + 1);
        per_step_ = 1.0 / std::max({2 * radius_ + 1, std::sqrt(size.x * size.y / bins),
                                    std::max(size.x, size.y) / bins, 1.0});
        last_ = glm::floor(size * per_step_);
        // A spare row and column let `test` always read two by two.
        across_ = static_cast<std::size_t>(last_.x) + 2;
        heads_.assign(across_ * (static_cast<std::size_t>(last_.y) + 2), none);
        entries_.reserve(expected);
    }

    void add(const Steps& root, Conflict kind = Conflict::sure) {
        const glm::dvec3 at(root);
        const glm::ivec2 bin = bin_of(at, 0.0);
        std::uint32_t& head = heads_[bin.y * across_ + bin.x];
        Entry& entry = entries_.emplace_back();
        entry.at = at;
        entry.next = head;
        entry.kind = kind;
        head = static_cast<std::uint32_t>(entries_.size() - 1);
    }

    /// The weightiest root nearer than the radius.
    [[nodiscard]] Conflict test(const Steps& root) const {
        const glm::dvec3 at(root);
        const glm::ivec2 first = bin_of(at, -radius_);
        const std::uint32_t* heads = &heads_[first.y * across_ + first.x];
        // All four lists go through one loop, which is then the only branch to guess.
        std::array<std::uint32_t, 4> open{};
        std::size_t count = 0;
        for (const std::uint32_t head : {heads[0], heads[1], heads[across_], heads[across_ + 1]}) {
            open[count] = head;
            count += head != none ? 1 : 0;
        }
        std::uint32_t found = 0;
        while (count > 0) {
            const Entry& entry = entries_[open[count - 1]];
            const glm::dvec3 gap = entry.at - at;
            const auto near = static_cast<std::uint32_t>(glm::dot(gap, gap) < radius_ * radius_);
            found = std::max(found, near * static_cast<std::uint32_t>(entry.kind));
            open[count - 1] = entry.next;
            count -= entry.next == none ? 1 : 0;
        }
        return static_cast<Conflict>(found);
    }

private:
    struct Entry {
        glm::dvec3 at;  ///< In steps, which are whole, so that every gap is exact.
        std::uint32_t next;
        Conflict kind;
    };

    [[nodiscard]] glm::ivec2 bin_of(const glm::dvec3& at, double shift) const {
        const glm::dvec2 bin = (glm::dvec2(at.x, at.z) - corner_ + shift) * per_step_;
        return glm::min(glm::max(bin, 0.0), last_);
    }

    glm::dvec2 corner_;
    double radius_;
    double per_step_ = 1.0;
    glm::dvec2 last_{0.0};
    std::size_t across_ = 1;
    std::vector<std::uint32_t> heads_;
    std::vector<Entry> entries_;
};

[[nodiscard]] inline Conflict test_all(const std::vector<SpacingGrid>& grids, const Steps& root) {
    Conflict found = Conflict::none;
    for (const SpacingGrid& grid : grids) {
        found = std::max(found, grid.test(root));
        if (found == Conflict::sure) break;
    }
    return found;
}

}  // namespace populace::foliage
