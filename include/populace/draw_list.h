#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "populace/space.h"

// What a renderer uploads each frame. shaders/playback.glsl reads `DrawInstance` and `DrawPose` as
// texels of four 32-bit words.
namespace populace {

struct DrawInstance {
    std::array<glm::vec4, 3> rows;      ///< Of the matrix from model space to the world.
    std::array<std::uint16_t, 4> tint;  ///< Red, green and blue in 4096ths; the last is unused.
    std::uint32_t face;                 ///< A cell of the face sheet, or `none`.
    std::uint32_t pose;                 ///< Into `DrawList::poses`.
};

struct DrawPose {
    struct Layer {
        std::uint32_t address;  ///< Of the clip's keys or, in the vertex encoding, its frames.
        float time;             ///< In seconds or, in the vertex encoding, in frames.
    };

    Layer current;
    Layer fading;
    float fade;  ///< The share of `fading`.
    std::uint32_t rig;
    std::uint32_t skin;  ///< `none` in the vertex encoding.
    std::uint32_t character;
};

/// One instance in one draw: a vertex attribute of two words.
struct DrawEntry {
    static constexpr std::uint32_t plain = 0x00FFFFFFU;  ///< The style with no tint or variant.

    std::uint32_t instance;  ///< Into `DrawList::instances`.
    std::uint32_t style;  ///< From the low byte: the square roots of a tint, in 255ths; a variant.
};

/// A range of the crowd's indices, to be drawn instanced.
struct Draw {
    std::uint32_t view;
    std::uint32_t material;
    std::uint32_t first_index;
    std::uint32_t index_count;
    std::uint32_t first_instance;  ///< Into `DrawList::order`.
    std::uint32_t instance_count;
};

struct DrawList {
    std::vector<DrawInstance> instances;  ///< The members that any view sees.
    std::vector<DrawPose> poses;          ///< Distant members share them.
    std::vector<std::uint32_t> slots;     ///< `MemberId::slot` for each instance.
    std::vector<DrawEntry> order;         ///< A run for each draw. Draws may share one.
    std::vector<Draw> draws;              ///< By view, then by material, so each run is one call.
};

}  // namespace populace
