#pragma once

#include "core/random.h"
#include "foliage/record.h"

namespace populace::foliage {

/// Random bits for a point of a grid.
[[nodiscard]] inline std::uint64_t hash_at(std::uint64_t seed, std::int64_t u, std::int64_t v) {
    return Random::mix(seed + static_cast<std::uint64_t>(u) * 0xD1B54A32D192ED03U +
                       static_cast<std::uint64_t>(v) * 0xAEF17502108EF2D9U);
}

/// What a layer's layout follows from. Adding or removing other layers leaves a named one's alone.
[[nodiscard]] inline std::uint64_t layout_seed(const FieldSetup& setup, std::uint32_t layer) {
    const Layer& own = setup.layers[layer];
    std::uint64_t seed = Random::mix(own.seed) + (own.name.empty() ? layer : 0);
    for (const char letter : own.name) seed = Random::mix(seed + static_cast<std::uint8_t>(letter));
    return seed;
}

/// From 0 up to 1: one of the four 16-bit parts of a hash.
[[nodiscard]] inline float part_of(std::uint64_t hash, unsigned part) {
    return static_cast<float>(static_cast<std::uint16_t>(hash >> 16 * part)) * 0x1p-16F;
}

/// From 0 to 1, smooth, with features one unit wide.
[[nodiscard]] inline float value_noise(std::uint64_t seed, const glm::dvec2& point) {
    const glm::dvec2 corner(rounded(point.x - 0.5), rounded(point.y - 0.5));
    const auto u = static_cast<std::int64_t>(corner.x);
    const auto v = static_cast<std::int64_t>(corner.y);
    glm::vec2 t = point - corner;
    t = t * t * (3.0F - 2.0F * t);
    const auto at = [&](int du, int dv) { return part_of(hash_at(seed, u + du, v + dv), 0); };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), t.x), glm::mix(at(0, 1), at(1, 1), t.x), t.y);
}

}  // namespace populace::foliage
