#pragma once

#include <optional>
#include <span>

#include <imgui.h>

#include "populace/internal/editor.h"

namespace populace::window {

/// Between the world and the pixels of the viewport, and drawing over its picture.
struct Lens {
    Viewpoint camera;
    glm::vec2 corner{0.0F};
    glm::vec2 size{1.0F};

    /// Right, up and ahead.
    [[nodiscard]] glm::dmat3 axes() const;

    /// From the eye, of unit length.
    [[nodiscard]] glm::dvec3 ray(const glm::vec2& at) const;

    /// Nothing for a point behind the eye.
    [[nodiscard]] std::optional<glm::vec2> pixel(const glm::dvec3& point) const;

    /// How many metres a pixel covers there.
    [[nodiscard]] double pixel_size(const glm::dvec3& point) const;

    /// In pixels, and huge behind the eye.
    [[nodiscard]] float gap(const glm::vec2& from, const glm::dvec3& point) const;
    [[nodiscard]] float gap(const glm::vec2& from, std::span<const glm::dvec3> line) const;

    /// Where the ray meets the level plane at that height.
    [[nodiscard]] std::optional<glm::dvec3> on_level(const glm::vec2& at, double y) const;

    /// With a dark edge, so that it shows on any ground. Widths are in heights of the font.
    void draw_line(std::span<const glm::dvec3> points, ImU32 color, float width = 0.12F) const;
    void draw_dot(const glm::dvec3& point, ImU32 color, float radius = 0.38F) const;
};

[[nodiscard]] inline glm::vec2 pointer() {
    return {ImGui::GetMousePos().x, ImGui::GetMousePos().y};
}

}  // namespace populace::window
