#include "io/foliage/read_strokes.h"
#include "core/fail.h"
#include "core/limits.h"
#include "core/names.h"
#include "io/foliage/rules_reader.h"
#include "populace/field_io.h"

namespace populace {
namespace io {
namespace {

/// The items of a list, or the value itself.
std::span<const LocatedJson> one_or_more(JsonReader& in, const LocatedJson* value) {
    return value != nullptr && value->kind == LocatedJson::Kind::text ? std::span(value, 1)
                                                                      : in.list(value);
}

std::vector<std::uint32_t> chosen_species(JsonReader& in, const LocatedJson& stroke,
                                          const FieldSetup& setup) {
    std::vector<std::uint32_t> chosen;
    for (const LocatedJson& name : one_or_more(in, stroke.find("species")))
        chosen.push_back(in.one_of(name, "species", names_of(setup.species)));
    for (const LocatedJson& name : one_or_more(in, stroke.find("layer"))) {
        const std::uint32_t layer = in.one_of(name, "layer", names_of(setup.layers));
        for (std::uint32_t s = 0; s < setup.species.size(); ++s) {
            if (setup.species[s].layer == layer) chosen.push_back(s);
        }
    }
    for (const char* key : {"species", "layer"}) {
        if (const auto* value = stroke.find(key); value != nullptr && chosen.empty())
            in.mismatch(*value, "at least one name, or leave it out for all");
    }
    return chosen;
}

RecordedStroke read_stroke(JsonReader& in, const LocatedJson& value, const FieldSetup& setup) {
    RecordedStroke stroke{.line = value.line};
    if (!in.object(value, "a stroke", {"tool"},
                   {"points", "radius", "density", "falloff", "scale", "species", "layer"}))
        return stroke;
    const std::vector<std::string> tools{"paint", "erase", "place", "reapply", "undo", "redo"};
    const std::uint32_t tool = in.one_of(*value.find("tool"), "tool", tools);
    if (tool == none) return stroke;
    if (tools[tool] == "undo" || tools[tool] == "redo") {
        in.object(value, "an undo or redo", {"tool"}, {});
        stroke.action =
            tools[tool] == "undo" ? RecordedStroke::Action::undo : RecordedStroke::Action::redo;
        return stroke;
    }
    Brush& brush = stroke.brush;
    brush.tool = static_cast<BrushTool>(tool);
    const auto need = [&](const char* key) {
        if (value.find(key) == nullptr)
            in.refuse(value, fmt::format("a stroke of '{}' has no '{}'", tools[tool], key),
                      fmt::format("add \"{}\" to it", key));
    };
    need("points");
    if (brush.tool != BrushTool::place) need("radius");
    if (brush.tool == BrushTool::paint) need("density");
    for (const LocatedJson& point : in.list(value.find("points")))
        stroke.points.push_back(in.numbers<3>(point, "points like [[x, y, z]]", -limits::coordinate,
                                              limits::coordinate));
    if (const auto* points = value.find("points"); points != nullptr && stroke.points.empty())
        in.mismatch(*points, "at least one point");
    if (const auto* radius = value.find("radius"))
        brush.radius = static_cast<float>(in.precise(*radius, 1e-3, 1e5));
    if (const auto* density = value.find("density"))
        brush.density = in.number(*density, 0, limits::plant_density);
    if (const auto* falloff = value.find("falloff")) brush.falloff = in.number(*falloff, 0, 1);
    if (const auto* scale = value.find("scale")) brush.scale = read_interval(in, *scale, 1e-4, 1e4);
    brush.species = chosen_species(in, value, setup);
    return stroke;
}

}  // namespace
}  // namespace io

Result<std::vector<RecordedStroke>> read_strokes(const std::filesystem::path& path,
                                                 const FieldSetup& setup) {
    const auto parse = [&](const io::LocatedJson& root) -> Result<std::vector<RecordedStroke>> {
        io::JsonReader in(path.parent_path());
        in.version(root, "strokes file", 1);
        in.object(root, "a strokes file", {"strokes"}, {"version"});
        std::vector<RecordedStroke> strokes;
        for (const io::LocatedJson& item : in.list(root.find("strokes")))
            strokes.push_back(io::read_stroke(in, item, setup));
        POPULACE_TRY(in.result());
        return strokes;
    };
    return in_file(path.string(), io::read_located_json(path).and_then(parse));
}

}  // namespace populace
