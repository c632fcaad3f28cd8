#pragma once

#include <array>
#include <functional>
#include <span>

#include "populace/model.h"
#include "samples/nature/chance.h"

// The shapes that plants are made of. Colours are linear.
namespace populace::samples::nature {

/// From sRGB, written as 0xRRGGBB.
glm::vec3 linear(std::uint32_t hex);

struct Point {
    glm::vec3 position;
    glm::vec3 normal;  ///< Of any length.
    glm::vec3 color;
    glm::vec2 uv{0.0F};
};

/// A quadratic Bézier curve.
struct Arc {
    glm::vec3 from;
    glm::vec3 bend;
    glm::vec3 to;

    [[nodiscard]] glm::vec3 at(float t) const;
    [[nodiscard]] glm::vec3 direction(float t) const;
};

/// Two unit vectors that make a right-handed frame with the unit vector `axis`.
glm::mat2x3 across(const glm::vec3& axis);

/// A flat strip along an arc.
struct Blade {
    Arc spine;
    glm::vec3 side;  ///< From the spine to an edge, where it is widest.
    glm::vec3 root_color;
    glm::vec3 tip_color;
};

/// Outlines for a blade: its width at even steps from root to tip.
inline constexpr std::array short_blade{1.0F, 0.85F, 0.0F};
inline constexpr std::array long_blade{0.8F, 1.0F, 0.7F, 0.0F};
inline constexpr std::array diamond{0.0F, 1.0F, 0.0F};
inline constexpr std::array oval{0.0F, 1.0F, 0.9F, 0.0F};

/// Triangles of one material. Each is wound so that its front agrees with its normals.
class Growth {
public:
    std::uint32_t add(const Point& point);
    void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);

    /// A sheet whose points are asked for row by row.
    void grid(int columns, int rows, const std::function<Point(int column, int row)>& point_at);

    /// Its normals lean far upward, so that it is lit like the ground that it stands on.
    void blade(const Blade& blade, std::span<const float> outline);

    /// Round, with a radius for each of its evenly spaced rings. U goes once round, and V as far
    /// in about three girths.
    void tube(const Arc& spine, int sides, std::span<const float> radii,
              const glm::vec3& root_color, const glm::vec3& tip_color);

    /// Becomes a mesh of `model`, with its own material. An image is its base colour.
    void add_to(Model& model, Material material, Image image = {}) &&;

private:
    Mesh mesh_{.uvs = {{}}};
};

/// A plant that is all opaque, double-sided and coloured by its vertices.
Model herb(Growth growth);

}  // namespace populace::samples::nature
