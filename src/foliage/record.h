#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#include <glm/ext/vector_int3_sized.hpp>

#include "populace/plant.h"

// Writes the fields of a `Plant`. All roots lie on one lattice, whatever their cell.
namespace populace::foliage {

/// A point of that lattice, in steps from the world's origin.
using Steps = glm::i64vec3;

inline constexpr double steps_per_metre = 1.0 / Plant::step;

/// Cells are 2^16 steps high. They start half of that below zero, so that low ground lies in one.
inline constexpr std::int64_t floor_steps = 1 << 15;

/// `Plant::size` is a float's bits without the lowest 12, less this.
inline constexpr std::uint32_t size_bias = 0x37800;

/// Rounds down, without a call into the C library.
[[nodiscard]] inline std::int64_t floored(double value) {
    const auto whole = static_cast<std::int64_t>(value);
    return whole - (value < static_cast<double>(whole) ? 1 : 0);
}

/// Rounds to a whole number, likewise. Adding this much leaves a double no fraction.
[[nodiscard]] inline double rounded(double value) {
    return value + 0x1.8p52 - 0x1.8p52;
}

[[nodiscard]] inline Steps to_steps(const glm::dvec3& metres) {
    const glm::dvec3 steps = metres * steps_per_metre;
    return {rounded(steps.x), rounded(steps.y), rounded(steps.z)};
}

[[nodiscard]] inline glm::dvec3 to_metres(const Steps& steps) {
    return glm::dvec3(steps) * Plant::step;
}

/// The cells of one layer.
struct Tiling {
    std::uint32_t layer = 0;
    std::uint32_t shift = 14;  ///< A cell is 2^shift steps wide.

    [[nodiscard]] static Tiling of(const FieldSetup& setup, std::uint32_t layer) {
        std::uint32_t shift = 13;
        while (1U << shift < setup.layers[layer].cell_size * 512) ++shift;
        return {layer, shift};
    }

    [[nodiscard]] CellKey key(const Steps& root) const {
        return {layer, static_cast<std::int32_t>(root.z >> shift),
                static_cast<std::int32_t>(root.x >> shift),
                static_cast<std::int32_t>((root.y + floor_steps) >> 16)};
    }

    [[nodiscard]] Steps origin(const CellKey& key) const {
        const std::int64_t side = std::int64_t{1} << shift;
        return {key.x * side, key.y * (2 * floor_steps) - floor_steps, key.z * side};
    }

    /// Puts the plant's root there, and returns its cell.
    CellKey place(const Steps& root, Plant& plant) const {
        const std::int64_t mask = (std::int64_t{1} << shift) - 1;
        plant.x = static_cast<std::uint16_t>(root.x & mask);
        plant.y = static_cast<std::uint16_t>(root.y + floor_steps);
        plant.z = static_cast<std::uint16_t>(root.z & mask);
        return key(root);
    }
};

[[nodiscard]] inline Steps steps_of(const Plant& plant) {
    return {plant.x, plant.y, plant.z};
}

[[nodiscard]] inline std::uint16_t size_of(float scale) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &scale, sizeof bits);
    return static_cast<std::uint16_t>(
        std::clamp((bits + 0x800) >> 12U, size_bias, size_bias + 0xFFFF) - size_bias);
}

/// `up` may have any length but zero.
void set_lean(Plant& plant, const glm::vec3& up);

[[nodiscard]] glm::vec3 up_of(const Plant& plant);

}  // namespace populace::foliage
