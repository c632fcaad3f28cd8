#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "sweep/stations.h"

namespace populace::sweeping {

/// Where the profile stands. The two stations of a corner share one.
struct Hoop {
    glm::vec3 centre;
    glm::vec3 x;
    glm::vec3 y;
    std::uint32_t station;  ///< The one that leaves it, or the last of a run.

    [[nodiscard]] glm::vec3 at(const glm::vec2& point) const {
        return centre + point.x * x + point.y * y;
    }

    /// Not of unit length.
    [[nodiscard]] glm::vec3 forward() const { return glm::cross(y, x); }
};

/// All that shades one ring of vertices.
struct Ring {
    std::uint32_t hoop;
    glm::vec3 right;
    glm::vec3 up;
    glm::vec3 tangent;
    glm::vec2 scale;
    glm::vec2 scale_rate;  ///< In a metre, like the next two.
    glm::vec2 bend;        ///< Toward right and up.
    float twist_rate;
    double along;
    bool linked;  ///< Whether a surface joins it to the next.
};

/// Replaces `hoops` and `rings`. A hard corner has two rings, and a loop's last repeats its first.
void make_rings(std::span<const Station> stations, const Profile::Data& profile,
                std::vector<Hoop>& hoops, std::vector<Ring>& rings);

/// Gives the station's right and up, after roll. Returning a pair stalls on its way through the
/// stack.
inline void roll_axes(const Station& station, glm::vec3& right, glm::vec3& up) {
    right = station.right;
    up = station.up();
    if (station.shape.z == 0.0F) return;
    const float cosine = std::cos(station.shape.z);
    const float sine = std::sin(station.shape.z);
    right = cosine * station.right - sine * up;
    up = sine * station.right + cosine * up;
}

}  // namespace populace::sweeping
