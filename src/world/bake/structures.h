#pragma once

#include <vector>

#include "world/bake/site.h"

// The stone bridges and tunnels that a span gets unless it names a profile.
namespace populace::world {

/// A tunnel's bore or a bridge's deck, wide enough for the road.
[[nodiscard]] Result<Section> span_section(const Course& course, const Span& span);

/// Something more to sweep. Its caps are of its own first material.
struct Masonry {
    Section section;
    Curve curve;
};

/// A tunnel's two portals, or a bridge's arches, whose piers keep off `all` the roads below.
[[nodiscard]] Result<std::vector<Masonry>> masonry_for(const Course& course, const Span& span,
                                                       std::span<const Course> all,
                                                       const Site& site);

}  // namespace populace::world
