#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/atlas/layout.h"

namespace populace::atlas {

/// The texel that stands for an absent map: a flat normal, or else white.
[[nodiscard]] glm::u8vec4 neutral_texel(std::size_t slot);

/// Gives the rows of one tile for one map, such that `merged` shows there what the look did.
class Brush {
public:
    Brush() = default;
    Brush(const Tile& tile, std::size_t slot, std::span<const Image* const> images,
          const Material& merged);

    /// `y` counts from the top of the tile, and `out` is as long as the tile is wide.
    void row(int y, std::span<glm::u8vec4> out) const;

private:
    [[nodiscard]] const Image& image() const { return shrunk_.pixels.empty() ? *source_ : shrunk_; }
    void copy_row(int y, std::span<glm::u8vec4> out) const;
    void resample_row(int y, std::span<glm::u8vec4> out) const;

    const Tile* tile_ = nullptr;
    std::size_t slot_ = 0;
    const Image* source_ = nullptr;  ///< Null if the look lacks the map.
    Texture texture_;
    Image shrunk_;                        ///< The source, if it is finer than the tile.
    std::vector<std::uint32_t> columns_;  ///< For each of the tile's; empty unless the grids agree.
    /// What each channel's values become with the factors.
    std::array<glm::u8vec4, 256> levels_{};
};

}  // namespace populace::atlas
