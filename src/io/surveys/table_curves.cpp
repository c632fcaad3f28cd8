#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "io/surveys/points.h"
#include "io/surveys/surveys.h"
#include "io/surveys/table.h"

namespace populace::io::surveys {
namespace {

Schema path_schema() {
    using enum Column;
    const std::vector<Column> extras{roll, scale, width};
    return {{{{x, y, z}, extras},
             {{x, y}, {up, roll, scale, width}},
             {{east, north, up}, extras},
             {{east, north}, {z, roll, scale, width}},
             {{longitude, latitude, up}, extras},
             {{longitude, latitude}, {z, roll, scale, width}},
             {{x, z}, {up, roll, scale, width}}},
            3,
            "give it a header such as x,y,z or x,y or easting,northing,elevation or lat,lon,ele, "
            "and a row for each point"};
}

/// Which columns give a position.
struct Axes {
    Column across;
    Column along;  ///< Northward, unless it is z.
    Column height;
};

Axes axes_of(const Table& table) {
    using enum Column;
    const Column height = table.has(up) ? up : z;
    if (table.has(longitude)) return {longitude, latitude, height};
    if (table.has(east)) return {east, north, height};
    if (table.has(z)) return {x, z, table.has(y) ? y : up};
    return {x, y, up};
}

Result<CurvePoint> point_in_row(const Table& table, const Axes& axes, std::size_t index) {
    const auto number = [&](Column column) { return table.number(column, index); };
    const double across = number(axes.across);
    const double along = number(axes.along);
    if (axes.across == Column::longitude && !is_on_earth(across, along)) {
        const Column wrong = is_on_earth(across, 0.0) ? Column::latitude : Column::longitude;
        return table.refuse(wrong, index, fmt::format("{} degrees is out of range", number(wrong)),
                            "give decimal degrees, and check that the columns are not swapped");
    }
    const CurvePoint point{axes.along == Column::z ? glm::dvec3(across, number(axes.height), along)
                                                   : from_plan(across, along, number(axes.height)),
                           static_cast<float>(glm::radians(number(Column::roll))),
                           static_cast<float>(number(Column::scale)),
                           static_cast<float>(number(Column::width))};
    if (point.scale <= 0.0F) {
        return table.refuse(Column::scale, index, fmt::format("{} is not above zero", point.scale),
                            "give a factor such as 1, or leave the cell blank");
    }
    if (point.width < 0.0F) {
        return table.refuse(Column::width, index, fmt::format("{} m is negative", point.width),
                            "give the full width, or leave the cell blank");
    }
    return point;
}

/// QGIS and CAD programs also call their columns x, y and z, but may mean degrees, or z for up.
void doubt_axes(const Axes& axes, const Curve& curve, Findings& findings) {
    const bool has_y = axes.along == Column::y || axes.height == Column::y;
    if (!has_y || curve.points.size() < 2) return;
    glm::dvec3 low(HUGE_VAL);
    glm::dvec3 high(-HUGE_VAL);
    for (const CurvePoint& point : curve.points) {
        const glm::dvec3& at = point.position;
        const glm::dvec3 written = axes.along == Column::z ? at : glm::dvec3(at.x, -at.z, 0.0);
        low = glm::min(low, written);
        high = glm::max(high, written);
    }

    const glm::dvec3 span = high - low;
    const double reach = std::max(span.x, span.y);
    if (std::min(span.x, span.y) > 0.0 && reach < 0.5 && is_on_earth(high.x, high.y) &&
        std::hypot(low.x, low.y) > std::max(5.0, 100 * reach)) {
        findings.add(
            "x and y are read as metres; if they are degrees, call the columns lon and lat");
    } else if (axes.height == Column::y &&
               (std::abs(low.y) > 1e4 || (span.y > 100.0 && span.y > 5 * span.z))) {
        findings.add(
            "y is read as up; if z is up, call the columns easting, northing and elevation");
    }
}

}  // namespace

Result<Curves> table_curves(std::string_view text, Findings& findings) {
    Result<Table> table = read_table(text, path_schema(), findings);
    POPULACE_TRY(table);
    const Axes axes = axes_of(*table);
    POPULACE_TRY(table->require(axes.across));
    if (axes.height == Column::y) POPULACE_TRY(table->require(axes.height));
    POPULACE_TRY(table->require(axes.along));

    Curves curves(1);
    Curve& curve = curves[0].curve;
    curve.points.reserve(table->rows.size());
    for (std::size_t i = 0; i < table->rows.size(); ++i) {
        const Result<CurvePoint> point = point_in_row(*table, axes, i);
        POPULACE_TRY(point);
        curve.points.push_back(*point);
    }
    if (axes.across == Column::longitude) project(curves, findings);
    doubt_axes(axes, curve, findings);
    fill_gaps(curve, findings);
    curves[0].rows = std::move(table->rows);
    return curves;
}

}  // namespace populace::io::surveys
