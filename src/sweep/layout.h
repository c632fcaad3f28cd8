#pragma once

#include <span>
#include <vector>

#include "sweep/hoops.h"

namespace populace::sweeping {

/// Rings that one task writes. A chunk's first repeats the last of the chunk before.
struct Block {
    std::uint32_t first_ring = 0;
    std::uint32_t rings = 0;
    std::uint32_t first_vertex = 0;
    /// Its chunk's, of which there is one for each material in use.
    std::uint32_t first_range = 0;
    std::uint32_t first_link = 0;  ///< Among its chunk's.
    bool ends_chunk = false;
};

struct Cap {
    std::uint32_t hoop = 0;
    std::uint32_t range = 0;
    std::uint32_t first_vertex = 0;
    std::uint32_t first_index = 0;
};

/// Where everything goes in the buffers.
struct Layout {
    std::vector<Block> blocks;
    std::vector<Cap> caps;
    std::vector<SweepRange> ranges;
    std::size_t vertex_count = 0;
    std::size_t index_count = 0;
};

void lay_out(std::span<const Station> stations, std::span<const Hoop> hoops,
             std::span<const Ring> rings, const Profile::Data& profile, const SweepOptions& options,
             Layout& out);

}  // namespace populace::sweeping
