#pragma once

#include <cmath>
#include <cstdint>

#include <glm/gtc/constants.hpp>

#include "populace/space.h"

namespace populace::samples::nature {

inline constexpr glm::vec3 up(0.0F, 1.0F, 0.0F);
inline constexpr float full_turn = glm::two_pi<float>();
inline constexpr float golden_angle = 2.399963F;

/// The level direction at that angle from +X toward +Z.
inline glm::vec3 heading(float angle) {
    return {std::cos(angle), 0.0F, std::sin(angle)};
}

/// Direction `index` of a spiral that covers the unit sphere evenly, if `y` changes in even steps.
inline glm::vec3 on_spiral(int index, float y) {
    return heading(golden_angle * static_cast<float>(index)) * std::sqrt(1.0F - y * y) + y * up;
}

/// Where item `index` of `count` lies, from just over 0 to just under 1.
inline float share(int index, int count) {
    return (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
}

/// Random numbers that are the same on every platform. Roll once in an expression, or within
/// braces, since C++ leaves the order of operands open.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : state_(seed * 0x632BE5ABU) {}

    float operator()(float low = 0.0F, float high = 1.0F);

    /// Evenly spread over the unit sphere.
    glm::vec3 direction();

private:
    std::uint32_t state_;
};

/// Smooth gradient noise from about -1 to 1, with features about 1 apart. It repeats every
/// `period`.
float noise(glm::vec2 point, std::uint32_t seed, glm::ivec2 period = {4096, 4096});

/// Noise with finer layers on top, each half as large and half as strong.
float layered_noise(glm::vec2 point, std::uint32_t seed, int layers);

}  // namespace populace::samples::nature
