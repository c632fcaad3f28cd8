#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "foliage/extent.h"
#include "foliage/record.h"

namespace populace::foliage {

/// Bits, so that they combine by `|`. An unsure plant may or may not be there.
enum class Conflict : std::uint32_t { none = 0, unsure = 1, sure = 3 };

/// Roots that each keep one radius clear, binned as seen from above. Distances are in space.
///
/// A bin is four lanes that the compiler tests at once, and neither call branches on its data
/// unless a bin overflows. Walking lists is slower, since no branch in that can be guessed.
class SpacingGrid {
public:
    /// `radius` is in metres. Roots outside the box work too, but slowly.
    SpacingGrid(const Extent& box, double radius, std::size_t expected)
        : corner_(glm::dvec2(box.min.x, box.min.z) * steps_per_metre),
          radius_(radius * steps_per_metre),
          // Rounded up, so that no sum of floats lets a pair come too near.
          square_(static_cast<float>(radius_ * radius_ * (1.0 + 4e-7))) {
        const glm::dvec2 size =
            glm::max(glm::dvec2(box.max.x, box.max.z) * steps_per_metre - corner_, 0.0);
        const auto bins = static_cast<double>(expected + 1);
        radius_ = radius_ * (1.0 + 1e-6) + 0.5;
        per_step_ = 1.0 / std::max({2 * radius_, std::sqrt(size.x * size.y / bins),
                                    std::max(size.x, size.y) / bins});
        last_ = glm::floor(size * per_step_);
        // A spare row and column let `test` always read two by two.
        across_ = static_cast<std::size_t>(last_.x) + 2;
        const std::size_t count = across_ * (static_cast<std::size_t>(last_.y) + 2);
        bins_.reserve(count + count / 8);
        bins_.resize(count);
        next_.resize(bins_.size());
    }

    /// `Conflict::none` adds nothing.
    void add(const Steps& root, Conflict kind = Conflict::sure) {
        std::size_t index = bin_of(root, 0.0);
        if (bins_[index].kind[3] != 0) {
            if (kind == Conflict::none) return;
            index = with_room(index);
        }
        Bin& bin = bins_[index];
        const std::uint32_t lane = (bin.kind[0] & 1U) + (bin.kind[1] & 1U) + (bin.kind[2] & 1U);
        bin.x[lane] = static_cast<std::uint32_t>(root.x);
        bin.y[lane] = static_cast<std::uint32_t>(root.y);
        bin.z[lane] = static_cast<std::uint32_t>(root.z);
        bin.kind[lane] = static_cast<std::uint32_t>(kind);
    }

    /// The surest root that is nearer than the radius.
    [[nodiscard]] Conflict test(const Steps& root) const {
        const std::size_t first = bin_of(root, -radius_);
        const glm::uvec3 at(root);
        Lanes found{};
        for (const std::size_t index : {first, first + 1, first + across_, first + across_ + 1}) {
            compare(bins_[index], at, found);
            for (std::uint32_t more = next_[index]; more != 0; more = next_[more])
                compare(bins_[more], at, found);
        }
        return static_cast<Conflict>(found[0] | found[1] | found[2] | found[3]);
    }

private:
    using Lanes = std::array<std::uint32_t, 4>;

    /// The low bits of the roots' steps, whose differences are exact up to 4,000 km.
    struct alignas(64) Bin {
        Lanes x;
        Lanes y;
        Lanes z;
        Lanes kind;
    };

    void compare(const Bin& bin, const glm::uvec3& at, Lanes& found) const {
        const auto squared = [](std::uint32_t gap) {
            const auto length = static_cast<float>(static_cast<std::int32_t>(gap));
            return length * length;
        };
        for (std::size_t i = 0; i < 4; ++i) {
            const float square =
                squared(bin.x[i] - at.x) + squared(bin.y[i] - at.y) + squared(bin.z[i] - at.z);
            found[i] |= bin.kind[i] & (square < square_ ? ~0U : 0U);
        }
    }

    [[nodiscard]] std::size_t bin_of(const Steps& root, double shift) const {
        const glm::dvec2 at = (glm::dvec2(root.x, root.z) - corner_ + shift) * per_step_;
        const glm::i64vec2 bin = glm::min(glm::max(at, 0.0), last_);
        return bin.y * across_ + bin.x;
    }

    /// The overflow of a full bin. The newest comes first.
    std::size_t with_room(std::size_t full) {
        const std::uint32_t newest = next_[full];
        if (newest != 0 && bins_[newest].kind[3] == 0) return newest;
        next_[full] = static_cast<std::uint32_t>(bins_.size());
        next_.push_back(newest);
        bins_.emplace_back();
        return next_[full];
    }

    glm::dvec2 corner_;
    double radius_;  ///< In steps.
    float square_;
    double per_step_ = 1.0;
    glm::dvec2 last_{0.0};
    std::size_t across_ = 1;
    std::vector<Bin> bins_;
    std::vector<std::uint32_t> next_;  ///< For each bin, its overflow, or zero.
};

[[nodiscard]] inline Conflict test_all(const std::vector<SpacingGrid>& grids, const Steps& root) {
    Conflict found = Conflict::none;
    for (const SpacingGrid& grid : grids) found = std::max(found, grid.test(root));
    return found;
}

}  // namespace populace::foliage
