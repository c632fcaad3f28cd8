#pragma once

#include "apps/editor/lens.h"

namespace populace::window {

/// Moves a camera by the mouse and the keys.
struct Navigator {
    Viewpoint camera{{}, {0, 8, 12}, {0, 0, 0}};

    /// Call it each frame, after the viewport's item. `ground` may be null. `lens` gives the frame.
    void steer(Lens lens, const Editor* ground, bool middle_pans);

    /// Keeps its direction, and fills the view with that sphere.
    void frame(const glm::dvec3& centre, double radius);

    void go_to(const Viewpoint& view);

private:
    void turn(const glm::vec2& pixels, bool about_target);
    void zoom(const glm::dvec3& toward, double factor);
    void fly(const Lens& lens);
    void shift(const glm::dvec3& by) { camera.eye += by, camera.look_at += by; }

    double pace_ = 1.0;
};

}  // namespace populace::window
