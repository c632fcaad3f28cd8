#pragma once

#include <optional>
#include <string_view>

#include "populace/bake.h"
#include "populace/footprint.h"
#include "populace/sweep_files.h"

// The values that flags take. Each gives nothing for text that is not such a value.
namespace populace::cli {

/// Metres, from `0.002`, `2mm`, `0.2 cm` or `0.002m`. It must be above zero.
[[nodiscard]] std::optional<float> parse_length(std::string_view text);

/// The same, or zero.
[[nodiscard]] std::optional<float> parse_distance(std::string_view text);

/// From `MIN,MAX`, or one number for both.
[[nodiscard]] std::optional<glm::vec2> parse_range(std::string_view text);

/// From `SIZE[,COVERAGE]`.
[[nodiscard]] std::optional<Noise> parse_noise(std::string_view text);

/// From `X,Z,X,Z,...`. Two corners are those of a rectangle.
[[nodiscard]] std::optional<Boundary> parse_polygon(std::string_view text);

/// A box of any height, from `X0,Z0,X1,Z1`.
[[nodiscard]] std::optional<Footprint> parse_footprint(std::string_view text);

/// Two lengths, from `500,2km`.
[[nodiscard]] std::optional<glm::vec2> parse_extent(std::string_view text);

/// Metres of either sign, the lower first, from `-20,1.5km`.
[[nodiscard]] std::optional<glm::vec2> parse_heights(std::string_view text);

/// Two whole numbers above zero, from `1280x720`.
[[nodiscard]] std::optional<glm::uvec2> parse_size(std::string_view text);

/// From `[CHARACTER=]LEFT,TOP,RIGHT,BOTTOM[,MATERIAL]`.
[[nodiscard]] std::optional<FaceArea> parse_face_area(std::string_view text);

/// From `X,Y,Z`.
[[nodiscard]] std::optional<glm::dvec3> parse_point(std::string_view text);

/// From `[MATERIAL=]FILE`. The name of a file that exists is never split.
[[nodiscard]] std::optional<MaterialImage> parse_material_image(std::string_view text);

/// From `FILE@SPACING[,X,Y[,DEGREES]]`.
[[nodiscard]] std::optional<PropSource> parse_prop(std::string_view text);

}  // namespace populace::cli
