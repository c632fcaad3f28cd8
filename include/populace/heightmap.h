#pragma once

#include <cstdint>
#include <optional>

#include "populace/space.h"

namespace populace {

enum class HeightEncoding {
    automatic,    ///< Grey or float samples, and little-endian in a raw file.
    terrain_rgb,  ///< Metres are -10000 + (65536 R + 256 G + B) / 10.
    big_endian,   ///< Of a raw file.
};

/// What a heightmap's file does not say. The terrain is centred on the origin, with the image's
/// top at -Z, which is north.
struct HeightmapOptions {
    std::optional<glm::vec2>
        size;  ///< Along x and z, in metres, from the first sample to the last.

    /// In metres: what the lowest and highest value that a sample can hold stand for, such as 0
    /// and 65535, or 0 and 1 in an EXR.
    std::optional<glm::vec2> heights;

    HeightEncoding encoding = HeightEncoding::automatic;
    std::optional<glm::uvec2> samples;  ///< Columns and rows of a raw file that is not square.

    bool operator==(const HeightmapOptions&) const = default;
};

}  // namespace populace
