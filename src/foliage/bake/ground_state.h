#pragma once

#include <mutex>

#include "foliage/bake/surface.h"
#include "geometry/rays/ray_scene.h"
#include "populace/ground.h"

namespace populace {
namespace foliage {

struct GroundData {
    Surface paintable;
    Surface blocking;
    double area = 0.0;

    /// Whether a blocker lies at or above that root.
    [[nodiscard]] bool blocked(const glm::dvec3& root) const;
};

}  // namespace foliage

struct Ground::State : foliage::GroundData {
    std::once_flag indexing;
    Result<void> indexed;
    RayScene rays;  ///< The paintable triangles, then the blocking ones, about the former's centre.
};

struct GroundAccess {
    static const foliage::GroundData& of(const Ground& ground) { return *ground.state_; }
};

}  // namespace populace
