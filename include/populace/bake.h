#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "populace/baked_crowd.h"
#include "populace/executor.h"

namespace populace {

/// Where a face goes on a character.
struct FaceArea {
    std::string character = "*";  ///< A glob.
    std::string material = "*";   ///< A glob. The first textured material that matches is used.
    glm::vec4 area{0, 0, 1, 1};   ///< Left, top, right, bottom on its base colour image, 0 to 1.
};

struct FaceOptions {
    Image sheet;
    std::uint32_t columns = 1;
    std::uint32_t rows = 1;
    std::vector<FaceArea> areas;  ///< A character takes the last that matches; `*` yields.
};

struct BakeOptions {
    /// How far any vertex may stray at any time, in metres. The default is 1 mm for a character
    /// 1.8 m tall, and in proportion for others.
    std::optional<float> tolerance;
    /// By default each character gets the smaller encoding that meets the tolerance.
    std::optional<Encoding> encoding;
    std::vector<std::string> clips;    ///< Names or globs of the clips to keep; empty keeps all.
    std::vector<std::string> sockets;  ///< Globs of joints to keep although they move no vertex.
    std::optional<FaceOptions> faces;
    bool lods = false;                      ///< Adds coarser levels of detail.
    std::uint32_t texture_width = 4096;     ///< Of the animation texture, at most: a power of two.
    std::uint32_t max_texture_side = 8192;  ///< For that texture and the atlas.
};

/// Bakes characters into one mesh, one atlas and one buffer of animation. In `populace::bake`.
///
/// Each character's error is measured by decoding the result, on its keys and between them. One
/// that misses the tolerance fails the bake. Images must be decoded.
[[nodiscard]] Result<BakedCrowd> bake(std::span<const Model> characters, Executor& executor,
                                      Warnings& warnings, BakeOptions options = {});

}  // namespace populace
