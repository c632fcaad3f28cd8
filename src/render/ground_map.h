#pragma once

#include "render/framebuffer.h"
#include "render/still_pass.h"

namespace populace::render {

/// The ground around the eye as seen from above, and from below for the sake of what grows under a
/// bridge. Plants look up the colour at their roots in it.
class GroundMap {
public:
    /// Draws it again if the eye has moved far enough, or the ground's colour may have changed.
    void update(const Shot& shot, StillPass& stills, const CoverMap& cover);

    void set(const Program& program, const glm::dvec3& origin) const;
    void release() { framebuffer_.release(); }

private:
    /// All that its contents depend on.
    struct Key {
        glm::dvec2 corner{0.0};
        double side = 1.0;
        double origin_y = 0.0;
        glm::vec3 ground_color{0.0F};
        std::uint64_t cover = 0;
        std::uint64_t ground = 0;

        bool operator==(const Key&) const = default;
    };

    Key key_;
    Framebuffer framebuffer_;
};

}  // namespace populace::render
