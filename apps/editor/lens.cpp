#include "apps/editor/lens.h"

#include <algorithm>

#include "apps/editor/theme.h"

namespace populace::window {

glm::dmat3 Lens::axes() const {
    const glm::dvec3 ahead = glm::normalize(camera.look_at - camera.eye);
    const glm::dvec3 right = glm::normalize(glm::cross(ahead, {0, 1, 0}));
    return {right, glm::cross(right, ahead), ahead};
}

glm::dvec3 Lens::ray(const glm::vec2& at) const {
    const glm::vec2 slope =
        (at - corner - size / 2.0F) * (2 * std::tan(camera.field_of_view / 2) / size.y);
    return glm::normalize(axes() * glm::dvec3(slope.x, -slope.y, 1));
}

double Lens::pixel_size(const glm::dvec3& point) const {
    return glm::dot(point - camera.eye, glm::normalize(camera.look_at - camera.eye)) * 2 *
           std::tan(camera.field_of_view / 2) / size.y;
}

std::optional<glm::vec2> Lens::pixel(const glm::dvec3& point) const {
    const glm::dvec3 own = (point - camera.eye) * axes();
    if (own.z < 0.02 * glm::length(own) || own.z <= 0.0) return std::nullopt;
    return corner + size / 2.0F + glm::vec2(glm::dvec2(own.x, -own.y) / pixel_size(point));
}

float Lens::gap(const glm::vec2& from, const glm::dvec3& point) const {
    const std::optional<glm::vec2> at = pixel(point);
    return at ? glm::distance(*at, from) : FLT_MAX;
}

float Lens::gap(const glm::vec2& from, std::span<const glm::dvec3> line) const {
    float least = FLT_MAX;
    std::optional<glm::vec2> last;
    for (const glm::dvec3& point : line) {
        const std::optional<glm::vec2> next = pixel(point);
        if (last && next) {
            const glm::vec2 way = *next - *last;
            const float along = glm::dot(from - *last, way) / (glm::dot(way, way) + 1e-6F);
            least =
                std::min(least, glm::distance(from, *last + std::clamp(along, 0.0F, 1.0F) * way));
        }
        last = next;
    }
    return least;
}

std::optional<glm::dvec3> Lens::on_level(const glm::vec2& at, double y) const {
    const glm::dvec3 way = ray(at);
    const double along = (y - camera.eye.y) / way.y;
    if (!(along > 0.0) || std::abs(way.y) < 0.01) return std::nullopt;
    return camera.eye + along * way;
}

void Lens::draw_line(std::span<const glm::dvec3> points, ImU32 color, float width) const {
    std::vector<ImVec2> run;
    const auto flush = [&] {
        const auto count = static_cast<int>(run.size());
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (width > 0.1F) list.AddPolyline(run.data(), count, color::shade, 0, em(width) + 2);
        list.AddPolyline(run.data(), count, color, 0, em(width));
        run.clear();
    };
    for (const glm::dvec3& point : points) {
        const std::optional<glm::vec2> at = pixel(point);
        if (!at) flush();
        // Points that crowd together would make spikes.
        if (at && (run.empty() || &point == &points.back() ||
                   glm::distance(*at, {run.back().x, run.back().y}) > 3))
            run.emplace_back(at->x, at->y);
    }
    flush();
}

void Lens::draw_dot(const glm::dvec3& point, ImU32 color, float radius) const {
    const std::optional<glm::vec2> at = pixel(point);
    if (!at) return;
    ImGui::GetWindowDrawList()->AddCircleFilled({at->x, at->y}, em(radius) + 1.5F,
                                                IM_COL32(0, 0, 0, 200));
    ImGui::GetWindowDrawList()->AddCircleFilled({at->x, at->y}, em(radius), color);
}

}  // namespace populace::window
