#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "populace/curve.h"
#include "populace/result.h"
#include "populace/section.h"

namespace populace {

struct ReadSectionOptions {
    std::optional<float> width;  ///< In metres: scales the section to be this wide.
    float tolerance = 0.005F;    ///< In metres, after that: how closely lines follow its curves.
    bool open = false;           ///< A table's outlines do not return to their first points.
};

/// Reads a table, an SVG, or a flat mesh in a format that `read_model` knows.
///
/// Only a mesh gives `caps`. An SVG is centred on the path; the others keep their own origin.
[[nodiscard]] Result<Section> read_section(const std::filesystem::path& path, Warnings& warnings,
                                           const ReadSectionOptions& options = {});

/// One of the lines in a file.
struct FileCurve {
    std::string name;
    Curve curve;                      ///< Smooth and open, unless the file says otherwise.
    std::vector<std::uint32_t> rows;  ///< In a table, the row of each point, from 1; else empty.
    bool recorded = false;            ///< It is a GPS track, so its points are noisy.
};

/// Reads a table, JSON, GeoJSON, GPX, SVG, or the line segments of an OBJ or glTF file.
/// Longitude and latitude become metres from the first point: x east and z south.
[[nodiscard]] Result<std::vector<FileCurve>> read_curves(const std::filesystem::path& path,
                                                         Warnings& warnings);

}  // namespace populace
