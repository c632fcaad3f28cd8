#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "populace/field_setup.h"

namespace populace {

struct GroundMesh {
    std::span<const glm::vec3> positions;
    std::span<const std::uint32_t> indices;  ///< Three for each triangle.
    glm::dmat4 to_world{1.0};
    GroundRole role = GroundRole::paintable;
};

struct GroundPoint {
    glm::dvec3 position{0.0};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};
};

/// Triangles that plants can be placed on. In `populace::bake`. It never changes, and any number of
/// threads may use it at once.
class Ground {
public:
    /// Copies the meshes. It fails if the paintable ones have no area. If they all face down, they
    /// are turned over, with a warning.
    [[nodiscard]] static Result<Ground> create(std::span<const GroundMesh> meshes,
                                               Warnings& warnings);

    Ground(Ground&&) noexcept;
    Ground& operator=(Ground&&) noexcept;
    ~Ground();

    /// Of the paintable meshes, in square metres.
    [[nodiscard]] double area() const;

    /// The paintable point under a cursor: the first along the ray, unless a blocker comes before.
    /// The first call indexes the triangles for rays, and only that can fail.
    [[nodiscard]] Result<std::optional<GroundPoint>> pick(const glm::dvec3& origin,
                                                          const glm::dvec3& direction) const;

    /// The nearest paintable point, if one is within `reach` metres.
    [[nodiscard]] std::optional<GroundPoint> nearest(const glm::dvec3& point, double reach) const;

private:
    friend struct GroundAccess;
    struct State;
    explicit Ground(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace populace
