#include "apps/editor/navigator.h"

#include <algorithm>

#include "apps/editor/theme.h"

namespace populace::window {

void Navigator::turn(const glm::vec2& pixels, bool about_target) {
    const glm::dvec3 way = camera.look_at - camera.eye;
    const glm::dvec2 angles = glm::dvec2(pixels) * (about_target ? 0.09 : 0.05) / double{em(1)};
    const double yaw = std::atan2(way.x, way.z) - angles.x;
    const double pitch =
        std::clamp(std::atan2(way.y, std::hypot(way.x, way.z)) - angles.y, -1.55, 1.55);
    const glm::dvec3 next =
        glm::length(way) * glm::dvec3(std::sin(yaw) * std::cos(pitch), std::sin(pitch),
                                      std::cos(yaw) * std::cos(pitch));
    (about_target ? camera.eye : camera.look_at) =
        about_target ? camera.look_at - next : camera.eye + next;
}

void Navigator::zoom(const glm::dvec3& toward, double factor) {
    const double distance = glm::distance(camera.eye, camera.look_at);
    factor = std::clamp(factor * distance, 0.2, 2e5) / distance;
    camera.eye = glm::mix(toward, camera.eye, factor);
    camera.look_at = glm::mix(toward, camera.look_at, factor);
}

void Navigator::fly(const Lens& lens) {
    const ImGuiIO& io = ImGui::GetIO();
    pace_ = std::clamp(pace_ * std::pow(1.25, io.MouseWheel), 0.02, 50.0);
    const auto axis = [](int more, int less) {
        return (ImGui::IsKeyDown(more) ? 1.0 : 0.0) - (ImGui::IsKeyDown(less) ? 1.0 : 0.0);
    };
    const glm::dvec3 way = lens.axes() * glm::dvec3(axis('D', 'A'), 0, axis('W', 'S')) +
                           glm::dvec3(0, axis('E', 'Q'), 0);
    const double speed =
        pace_ * std::clamp(0.4 * glm::distance(camera.eye, camera.look_at), 2.0, 200.0);
    shift(way * speed * (io.KeyShift ? 4.0 : 1.0) * std::min<double>(io.DeltaTime, 0.1));
}

void Navigator::frame(const glm::dvec3& centre, double radius) {
    const glm::dvec3 way = glm::normalize(camera.look_at - camera.eye);
    camera.look_at = centre;
    camera.eye = centre - way * std::max(radius, 0.5) / std::sin(camera.field_of_view / 2.0);
}

void Navigator::go_to(const Viewpoint& view) {
    camera = view;
    // Straight down, there would be no telling left from right.
    const glm::dvec3 way = view.look_at - view.eye;
    if (std::hypot(way.x, way.z) < 1e-3 * glm::length(way)) camera.eye.z += 0.02 * glm::length(way);
}

void Navigator::steer(Lens lens, const Editor* ground, bool middle_pans) {
    const ImGuiIO& io = ImGui::GetIO();
    lens.camera = camera;
    const auto hit = [&](const glm::vec2& pixel) {
        return ground != nullptr ? ground->pick(camera.eye, lens.ray(pixel)) : std::nullopt;
    };
    const bool left = ImGui::IsMouseDown(0) && io.KeyAlt, right = ImGui::IsMouseDown(1),
               middle = ImGui::IsMouseDown(2);
    const bool wheel = ImGui::IsItemHovered() && io.MouseWheel != 0.0F && !right;
    if (wheel || (ImGui::IsItemActivated() && (left || middle))) {
        // Turning and panning feel right only about the ground that is in view.
        if (const auto ahead = hit(lens.corner + lens.size / 2.0F);
            ahead && glm::distance(ahead->position, camera.eye) > 0.2)
            camera.look_at =
                camera.eye + lens.axes()[2] * glm::distance(ahead->position, camera.eye);
    }
    if (wheel)
        zoom(hit(pointer()).value_or(GroundPoint{camera.look_at}).position,
             std::pow(0.85, io.MouseWheel));
    if (!ImGui::IsItemActive()) return;
    const glm::vec2 moved(io.MouseDelta.x, io.MouseDelta.y);
    if (right && !io.KeyAlt) fly(lens);
    if (moved == glm::vec2(0.0F)) return;
    if ((right && io.KeyAlt) || (middle && io.KeyCtrl)) {
        zoom(camera.look_at, std::exp((moved.y - moved.x) * 0.06 / em(1)));
    } else if ((left && (io.KeyCtrl || io.KeyShift)) ||
               (middle && (io.KeyShift || io.KeyAlt || middle_pans))) {
        shift(lens.axes() * glm::dvec3(-moved.x, moved.y, 0) * lens.pixel_size(camera.look_at));
    } else if (left || middle || right) {
        turn(moved, !right);
    }
}

}  // namespace populace::window
