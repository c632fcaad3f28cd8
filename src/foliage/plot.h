#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "foliage/extent.h"
#include "populace/footprint.h"
#include "populace/plant.h"

namespace populace::foliage {

/// A footprint that owns its shape, and can tell which plants it covers.
class Plot {
public:
    [[nodiscard]] static Result<void> check(const Footprint& footprint);
    [[nodiscard]] static Result<void> check(const glm::dvec3& position, float heading);

    void reserve(std::size_t points) { points_.reserve(points); }

    /// Takes one that has passed `check`.
    void assign(const Footprint& footprint);
    void move(const glm::dvec3& position, float heading);

    [[nodiscard]] Extent bounds() const;

    /// Sets the flag of each plant that it covers, in the cell with that origin.
    void mark(const glm::dvec3& origin, std::span<const Plant> plants, std::uint8_t* flags) const;

private:
    enum class Kind { box, polygon, cells };

    void set_shape(const FootprintBox& box);
    void set_shape(const FootprintPolygon& polygon);
    void set_shape(const FootprintCells& grid);

    /// From its own x and z to the world's.
    [[nodiscard]] glm::dvec2 turned(const glm::dvec2& own) const {
        return {own.x * cos_ + own.y * sin_, own.y * cos_ - own.x * sin_};
    }

    Kind kind_ = Kind::box;
    glm::dvec2 corner_{0.0};  ///< Of its own bounding rectangle.
    glm::dvec2 size_{0.0};
    glm::dvec2 cell_size_{1.0};
    std::vector<glm::dvec2> points_;  ///< From `corner_`: corners in metres, or cells in order.
    Interval height_;
    glm::dvec3 position_{0.0};
    double cos_ = 1.0;
    double sin_ = 0.0;
};

}  // namespace populace::foliage
