#pragma once

#include <cstdint>

namespace populace {

/// Numbers that depend only on a seed and an item's index, so that items can be made in any order
/// and on any thread. SplitMix64 (Steele et al. 2014).
class Random {
public:
    Random(std::uint64_t seed, std::uint64_t index) : state_(mix(mix(seed + gamma) + index)) {}

    /// From 0 up to, but not including, `count`.
    std::uint32_t below(std::uint64_t count) {
        return static_cast<std::uint32_t>((next() >> 32U) * count >> 32U);
    }

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(next() >> 40U) * 0x1p-24F;
    }

    /// Every bit of the result depends on every bit of `z`.
    static constexpr std::uint64_t mix(std::uint64_t z) {
        z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
        z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
        return z ^ (z >> 31U);
    }

private:
    static constexpr std::uint64_t gamma = 0x9E3779B97F4A7C15U;

    std::uint64_t next() { return mix(state_ += gamma); }

    std::uint64_t state_;
};

}  // namespace populace
