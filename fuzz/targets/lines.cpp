// Profiles and paths.
#include "io/foreign/libraries.h"
#include "io/foreign/obj_text.h"
#include "populace/sweep_io.h"
#include "targets/checks.h"
#include "targets/targets.h"
#include "targets/uses.h"

namespace populace::fuzz {
namespace {

bool read_as_section(const std::filesystem::path& path, const ReadSectionOptions& options) {
    Warnings warnings;
    const Result<Section> section = read_section(path, warnings, options);
    if (accepted(section)) use_section(*section);
    return section.has_value();
}

bool read_as_curves(const std::filesystem::path& path) {
    Warnings warnings;
    const Result<std::vector<FileCurve>> curves = read_curves(path, warnings);
    if (!accepted(curves)) return false;
    require(!curves->empty(), "a file without curves is an error");
    for (const FileCurve& line : *curves) {
        for (const CurvePoint& point : line.curve.points) {
            const glm::dvec3& at = point.position;
            require(std::isfinite(at.x) && std::isfinite(at.y) && std::isfinite(at.z),
                    "a curve's points are finite");
        }
    }
    use_curve(curves->back().curve);
    return true;
}

/// All that is done with an OBJ's materials outside assimp.
bool read_as_library(std::string_view input) {
    io::Libraries libraries(as_file(input, "looks.mtl").replace_extension(".obj"));
    const bool read = has(libraries.open("looks.mtl"), "Kd");
    Warnings warnings;
    libraries.report({.meshes = {{}}, .materials = {{"wood"}}}, warnings);
    return read;
}

/// An input's length also chooses its options.
ReadSectionOptions options_for(std::string_view input) {
    ReadSectionOptions options{.tolerance = 0.05F, .open = input.size() % 3 == 0};
    if (input.size() % 2 == 0) options.width = 2.0F;
    return options;
}

}  // namespace

bool run_svg(std::string_view input) {
    const std::filesystem::path path = as_file(input, "drawing.svg");
    const bool section = read_as_section(path, options_for(input));
    return read_as_curves(path) || section;
}

bool run_table(std::string_view input) {
    if (has(input, "newmtl")) return read_as_library(input);
    if (has(input, "\nv ")) {
        glm::dvec3 origin(0.0);
        accepted(io::tidy_obj(input, origin));
        return read_as_curves(as_file(input, "lines.obj"));
    }
    const std::filesystem::path path = as_file(input, "table.csv");
    const bool section = read_as_section(path, options_for(input));
    return read_as_curves(path) || section;
}

bool run_track(std::string_view input) {
    return read_as_curves(as_file(input, has(input, "<") ? "track.gpx" : "track.json"));
}

}  // namespace populace::fuzz
