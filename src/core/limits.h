#pragma once

#include <cstddef>

// Inputs past these are refused before anything is allocated for them.
namespace populace::limits {

inline constexpr std::size_t file_bytes = std::size_t{1} << 31U;
inline constexpr std::size_t vertices = 50'000'000;
inline constexpr std::size_t triangles = 200'000'000;
inline constexpr std::size_t joints = 4096;
inline constexpr std::size_t node_depth = 1024;
inline constexpr std::size_t image_side = 16384;
inline constexpr std::size_t deflate_ratio = 1032;  ///< The most that deflate shrinks anything.
inline constexpr std::size_t json_depth = 128;
inline constexpr std::size_t characters = 10'000'000;
inline constexpr std::size_t profile_points = 30'000;
inline constexpr std::size_t curve_points = 10'000'000;
inline constexpr std::size_t swept_triangles = 100'000'000;
inline constexpr std::size_t plants = 200'000'000;
inline constexpr float plant_density = 10'000.0F;  ///< For each square metre.
inline constexpr double coordinate = 1e9;          ///< Of ground, in metres.

}  // namespace populace::limits
