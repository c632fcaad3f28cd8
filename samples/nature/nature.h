#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "populace/model.h"

// The demo's land and what grows on it, in metres.
namespace populace::samples {

/// Grasses, flowers, other small plants, bushes, rocks and trees, in that order.
[[nodiscard]] std::vector<std::string_view> plant_names();

/// It stands on its origin, and reaches a little below y = 0. Each blade, bloom and leaf card is a
/// piece of its own.
[[nodiscard]] Result<Model> plant_model(std::string_view name);

/// The side of the square, about the origin, that holds the valley and the crests around it.
inline constexpr float valley_size = 600.0F;

/// Within this distance of the origin the ground is all but level, for a village.
inline constexpr float valley_floor_radius = 60.0F;

/// A valley that winds along Z, toward mountains in the north (-Z). The hills go on without end.
[[nodiscard]] float valley_height(float x, float z);

/// The square of that side about the origin, as a grid of `cells` by `cells`. One texture of turf
/// and rock covers it, with its top at -Z.
[[nodiscard]] Model valley_model(float size = valley_size, std::uint32_t cells = 300);

}  // namespace populace::samples
