#pragma once

#include <compare>
#include <cstdint>

#include "populace/field_setup.h"

namespace populace {

/// A plant, as it lies in memory, in a file and on a GPU. docs/foliage-format.md has the formulas.
struct Plant {
    static constexpr double step = 1.0 / 512;  ///< In metres.

    std::uint16_t x = 0;  ///< Its root, in steps from the origin of its cell.
    std::uint16_t y = 0;
    std::uint16_t z = 0;
    std::uint16_t size = 0x8000;  ///< Its scale, as a small float. This value is 1.
    std::uint8_t heading = 0;     ///< In 256ths of a turn.
    std::uint8_t shade = 128;     ///< Where it lies in its species' colour variation.
    std::int8_t lean_x = 0;       ///< Its up axis, in octahedral form.
    std::int8_t lean_z = 0;

    [[nodiscard]] glm::vec3 offset() const { return glm::vec3(x, y, z) * static_cast<float>(step); }
    [[nodiscard]] float scale() const;
    [[nodiscard]] glm::quat rotation() const;

    /// Multiplies the base colour.
    [[nodiscard]] glm::vec3 tint(const Species& species) const;

    /// From the model's space to the cell's, sunk as its species says.
    [[nodiscard]] Transform transform(const Species& species) const;

    /// Evenly spread over all 32 bits. Thinning keeps the plants of lowest rank.
    [[nodiscard]] std::uint32_t rank() const {
        std::uint32_t h = (x | std::uint32_t{z} << 16U) + 0x9E3779B9U;
        h = (h ^ (h >> 16U)) * 0x7FEB352DU;
        h = (h ^ (h >> 15U)) * 0x846CA68BU;
        return h ^ (h >> 16U);
    }

    auto operator<=>(const Plant&) const = default;  // NOLINT(modernize-use-nullptr)
};

static_assert(sizeof(Plant) == 12);

/// Names a box of space in one layer: `cell_size` wide, and 128 m high.
struct CellKey {
    std::uint32_t layer = 0;
    std::int32_t z = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;

    auto operator<=>(const CellKey&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// How plants thin out with distance. Each shrinks into the ground before it is dropped.
struct Thinning {
    float from = 0.0F;  ///< In metres.
    float until = 0.0F;
    float density = 1.0F;

    /// `detail` multiplies the species' distances, and `density` is the share that is ever drawn.
    [[nodiscard]] static Thinning of(const Species& species, float detail = 1, float density = 1);

    /// The rank, as a share of 2^32, from which plants at that distance are gone.
    [[nodiscard]] float limit(float distance) const;

    /// From 0 to 1: what multiplies the plant's scale, with its root that far from the eye.
    [[nodiscard]] float growth(const Plant& plant, float distance) const;
};

}  // namespace populace
