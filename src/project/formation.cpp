#include "project/formation.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"

namespace populace::project {
namespace {

constexpr float row_gap = 0.95F;  // Of the spacing.

/// A spot of a brick pattern, nudged so that no rows show.
glm::vec3 spot_at(int row, int column, float spacing, std::uint64_t seed) {
    Random random(seed + 1, std::uint64_t{static_cast<std::uint32_t>(row)} << 32U |
                                static_cast<std::uint32_t>(column));
    const float x =
        static_cast<float>(column) + (row % 2 == 0 ? 0.0F : 0.5F) + random.between(-0.24F, 0.24F);
    const float z = static_cast<float>(row) * row_gap + random.between(-0.28F, 0.28F);
    return glm::vec3(x, 0.0F, -z) * spacing;
}

}  // namespace

Throng lay_out_throng(std::uint32_t count, const Figure& figure, float aspect, std::uint64_t seed) {
    constexpr float pitch = 0.235F;
    constexpr float last_row_dip = 0.115F;  // Radians below the horizon.
    Throng throng;
    Camera& camera = throng.camera;
    const float slope = std::tan(camera.field_of_view / 2) * aspect;
    const float area = static_cast<float>(count) * figure.spacing * figure.spacing * row_gap;
    const float height = std::max(last_row_dip * std::sqrt(area / slope), 2.1F * figure.height);
    camera.eye = {0.0F, height, 0.0F};
    camera.look_at = {0.0F, 0.0F, -height / std::tan(pitch)};
    camera.near_plane = height / 4;
    camera.far_plane = 100.0F * height + 2.0F * area / figure.spacing;

    const float first =
        height / std::tan(pitch + camera.field_of_view / 2) + 0.45F * figure.spacing;
    throng.spots.reserve(count);
    for (int row = 0; throng.spots.size() < count; ++row) {
        const float ahead = first + static_cast<float>(row) * row_gap * figure.spacing;
        const float reach = slope * (ahead * std::cos(pitch) + height * std::sin(pitch));
        const int side = static_cast<int>(reach / figure.spacing) + 1;
        // From the middle outward, so that an unfinished last row is centred.
        for (int i = 0; i <= 2 * side && throng.spots.size() < count; ++i) {
            const glm::vec3 spot =
                spot_at(row, i % 2 == 0 ? i / 2 : -(i + 1) / 2, figure.spacing, seed);
            if (std::abs(spot.x) < reach) throng.spots.emplace_back(spot.x, 0.0F, spot.z - first);
        }
    }
    return throng;
}

std::vector<glm::vec3> lay_out_group(std::uint32_t count, const Figure& figure, float aspect,
                                     std::uint64_t seed) {
    std::vector<glm::vec3> spots;
    if (static_cast<float>(count) * figure.spacing < 2.6F * aspect * figure.height || count == 1) {
        for (std::uint32_t i = 0; i < count; ++i) {
            spots.emplace_back(static_cast<float>(i) * 1.1F * figure.spacing, 0.0F, 0.0F);
        }
        return spots;
    }
    const int side = static_cast<int>(2.0F * std::sqrt(static_cast<float>(count))) + 1;
    for (int row = -side; row <= side; ++row) {
        for (int column = -side; column <= side; ++column) {
            spots.push_back(spot_at(row, column, figure.spacing, seed) *
                            glm::vec3(1.1F, 1.0F, 1.35F));
        }
    }
    const auto from_middle = [&](const glm::vec3& p) {
        return std::hypot(p.x / aspect, p.z * 0.65F);
    };
    std::stable_sort(spots.begin(), spots.end(), [&](const glm::vec3& a, const glm::vec3& b) {
        return from_middle(a) < from_middle(b);
    });
    spots.resize(count);
    return spots;
}

Camera frame_points(std::span<const glm::vec3> points, float pitch, float aspect) {
    Camera camera;
    camera.field_of_view = 0.5F;
    const glm::vec3 back(0.0F, std::sin(pitch), std::cos(pitch));
    const glm::vec3 up(0.0F, back.z, -back.y);
    const glm::vec2 slope = 0.86F * std::tan(camera.field_of_view / 2) * glm::vec2(aspect, 1.0F);

    // Push each side plane of the view against the points. Opposite planes then meet at the eye.
    Box planes;
    Box all;
    for (const glm::vec3& point : points) {
        const glm::vec2 across(point.x, glm::dot(point, up));
        const glm::vec2 lean = slope * glm::dot(point, back);
        planes.add(Box{{across - lean, 0.0F}, {across + lean, 0.0F}});
        all.add(point);
    }
    const glm::vec2 distances = glm::vec2(planes.max - planes.min) / (2.0F * slope);
    const float size = std::max(glm::length(all.size()), 1e-3F);
    const float distance = std::max(distances.x, distances.y) + 0.01F * size;
    camera.eye = glm::vec3(planes.center().x, 0, 0) + up * planes.center().y + back * distance;
    camera.look_at = camera.eye - back * size;
    camera.near_plane = 0.02F * size;
    camera.far_plane = 100.0F * size;
    return camera;
}

}  // namespace populace::project
