#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "core/prefetch.h"
#include "populace/result.h"
#include "populace/space.h"

namespace populace {

/// A place on a lane.
struct LaneSpot {
    std::uint32_t node = none;
    float along = 0.0F;  ///< In metres past that node.
};

/// The lines that a crowd walks along.
class LaneSet {
public:
    [[nodiscard]] Result<std::uint32_t> add(std::span<const glm::vec3> points, bool closed);
    [[nodiscard]] std::size_t size() const { return firsts_.size() - 1; }

    /// Any finite distance will do: it wraps.
    [[nodiscard]] LaneSpot find(std::uint32_t lane, double distance) const;

    void advance(LaneSpot& spot, float metres) const {
        spot.along += metres;
        if (spot.along >= nodes_[spot.node].length) spot.along -= nodes_[spot.node++].length;
        if (!(spot.along >= 0.0F && spot.along < nodes_[spot.node].length)) spot = settled(spot);
    }

    void prefetch_at(const LaneSpot& spot) const {
        prefetch(nodes_.data(), (spot.node + 1U) * sizeof(Node));
    }

    /// The rotation turns +Z along the lane.
    void locate(const LaneSpot& spot, glm::vec3& position, glm::vec4& rotation) const {
        const Node& from = nodes_[spot.node];
        const Node& to = nodes_[spot.node + 1];
        const float share = spot.along / from.length;
        position = from.position + (to.position - from.position) * share;
        rotation = from.rotation + (to.rotation - from.rotation) * share;
        // It is all but unit already, except at a sharp corner.
        const float square = glm::dot(rotation, rotation);
        rotation *= square > 0.999F ? 1.5F - 0.5F * square : 1.0F / std::sqrt(square);
    }

private:
    struct Node {
        glm::vec3 position;
        float length;        ///< To the next. Zero at the end of a lane.
        glm::vec4 rotation;  ///< As (x, y, z, w), in the hemisphere of the one before.
    };

    [[nodiscard]] LaneSpot settled(const LaneSpot& spot) const;

    std::vector<Node> nodes_;
    std::vector<double> distances_;         ///< Of each node, from the start of its lane.
    std::vector<std::uint32_t> firsts_{0};  ///< Each lane's first node, and the end.
};

}  // namespace populace
