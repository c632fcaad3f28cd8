#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "io/findings.h"
#include "io/heights/wording.h"
#include "populace/heightmap.h"
#include "populace/mesh.h"
#include "populace/result.h"

// The steps from a heightmap's bytes to its mesh. Errors name no file.
namespace populace::io {

enum class SampleKind {
    byte,      ///< From 0 to 255.
    word,      ///< From 0 to 65535.
    floating,  ///< Metres, or from 0 to 1.
    metres,    ///< Terrain-RGB, decoded.
};

struct HeightGrid {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    SampleKind kind = SampleKind::word;
    std::vector<float> values;  ///< The top row first. A void is NaN.
};

/// Fails unless a grid of this size has an area, and is within the limits.
[[nodiscard]] Result<void> check_grid_size(std::int64_t columns, std::int64_t rows);

[[nodiscard]] Result<HeightGrid> decode_png_heights(std::span<const std::byte> bytes,
                                                    HeightEncoding encoding,
                                                    HeightWording words = {});

[[nodiscard]] Result<HeightGrid> decode_exr_heights(std::span<const std::byte> bytes,
                                                    Findings& findings);

[[nodiscard]] Result<HeightGrid> decode_raw_heights(std::span<const std::byte> bytes,
                                                    const HeightmapOptions& options,
                                                    Findings& findings, HeightWording words = {});

/// Reads words as signed if only that makes sense of them as metres. The lowest is then a void.
void recover_signs(HeightGrid& grid, Findings& findings);

/// Makes voids of the values by which elevation data marks them, if the samples are metres.
void mark_voids(HeightGrid& grid);

/// Gives each void the mean of its neighbours, working inwards from the edge of its hole.
[[nodiscard]] Result<void> fill_voids(HeightGrid& grid, Findings& findings);

/// A vertex for each of the grid's values, which are metres, over `size` metres in x and z.
[[nodiscard]] Mesh mesh_grid(const HeightGrid& grid, glm::vec2 size);

}  // namespace populace::io
