#pragma once

#include "populace/renderer.h"
#include "render/program.h"

namespace populace::render {

/// How a quality tier thins plants and picks their level of detail.
struct Tier {
    float detail = 1.0F;
    float density = 1.0F;
    float coarseness = 1.0F;  ///< Multiplies the size of a pixel.

    [[nodiscard]] static Tier of(FoliageQuality quality) {
        return quality == FoliageQuality::low ? Tier{0.6F, 0.6F, 1.5F} : Tier{};
    }
};

/// A whole field from above: how densely it is planted, and in what colour. Ground takes that on
/// where the plants themselves have thinned out.
class CoverMap {
public:
    /// Paints it again once the number of plants that show has changed by a fiftieth.
    void update(const Field& field, std::span<const PlantMesh> plants, const Tier& tier);

    /// Makes the next update paint it.
    void forget() { shown_ = -1.0; }

    void set(const Program& program, const glm::dvec3& origin) const;

    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    GLuint texture_ = 0;
    std::uint64_t revision_ = 0;
    double shown_ = 0.0;
    glm::dvec2 corner_{0.0};
    glm::vec2 size_{1.0F};
    std::array<glm::vec3, 2> thinning_{};  ///< Typical of the low plants, and of the tall.
};

}  // namespace populace::render
