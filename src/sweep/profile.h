#pragma once

#include <cstdint>
#include <vector>

#include "populace/sweep.h"

namespace populace {
namespace sweeping {

/// Lists that kernels read are padded to a multiple of this, which is also their widest vector.
inline constexpr std::size_t lanes = 16;

[[nodiscard]] constexpr std::size_t padded(std::size_t count) {
    return (count + lanes - 1) / lanes * lanes;
}

/// Points of a profile. On the surface each makes a *rail*: a line of vertices along the path.
struct Rails {
    std::size_t count = 0;
    std::vector<float> x;
    std::vector<float> y;
    std::vector<float> normal_x;
    std::vector<float> normal_y;
    std::vector<float> around;  ///< In metres, from the start of its strip: a run of one material.
    std::vector<float> around_x;  ///< The part of that which grows with width.
    std::vector<float> strip;     ///< The width of that strip, in metres.
};

/// The triangles of one material between a ring at vertex 0 and the next, then the next, and so on.
struct Pattern {
    std::size_t link_indices = 0;
    std::size_t period = 0;              ///< Whole links, and at least a vector.
    std::vector<std::uint32_t> corners;  ///< A period, and a vector more.
};

}  // namespace sweeping

struct Profile::Data {
    sweeping::Rails rails;
    std::vector<sweeping::Pattern> patterns;  ///< For each material.
    std::size_t link_indices = 0;             ///< In all of them.

    sweeping::Rails cap_points;              ///< Only `x` and `y`.
    std::vector<std::uint32_t> cap_indices;  ///< Of the start cap.

    std::vector<glm::vec2> hull;
    glm::vec2 low{0.0F};
    glm::vec2 high{0.0F};
    float reach = 0.0F;  ///< How far the farthest point is from the path.
    float width = 0.0F;  ///< What a point's width measures.
    float longest_edge = 0.0F;
    bool slanted = false;  ///< Whether an edge runs along neither axis, and so turns with width.
    /// The share of its perimeter that runs along x, and so grows with width.
    float across = 0.0F;
    ProfileOptions options;
};

}  // namespace populace
