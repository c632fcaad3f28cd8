#include "core/limits.h"
#include "io/world/world_reader.h"

namespace populace::io {
namespace {

/// A file, or the name of a built-in profile, which has neither a slash nor an extension.
std::string read_profile(JsonReader& in, const LocatedJson& value) {
    std::string text = in.text(value);
    const bool built_in = text.find_first_of("./\\") >= text.find(':');
    return built_in && text.find_first_of("/\\") == std::string::npos ? text
                                                                      : in.path(value).string();
}

void read_road_point(JsonReader& in, const LocatedJson& value, world::RoadPlan& road) {
    CurvePoint& point = road.points.emplace_back();
    const LocatedJson* at = &value;
    if (value.kind == LocatedJson::Kind::object) {
        if (!in.object(value, "a point", {"at"}, {"roll", "width"})) return;
        Members members(in, value);
        members.degrees("roll", point.roll, -89, 89);
        members.number("width", point.width, 0.01, 1e4);
        at = value.find("at");
    }
    constexpr std::string_view form = "a point: [x, z] on the ground, or [x, y, z]";
    constexpr double most = limits::coordinate;
    road.grounded.push_back(at->items.size() == 2);
    if (road.grounded.back()) {
        const glm::dvec2 place = in.numbers<2>(*at, form, -most, most);
        point.position = {place.x, 0.0, place.y};
    } else {
        point.position = in.numbers<3>(*at, form, -most, most);
    }
}

void read_span(JsonReader& in, const LocatedJson& value, world::RoadPlan& road) {
    if (!in.object(value, "a span", {"kind", "from", "to"}, {"profile"})) return;
    world::SpanPlan& span = road.spans.emplace_back();
    const std::vector<std::string> kinds{"bridge", "tunnel"};
    if (in.one_of(*value.find("kind"), "kind", kinds) == 1) span.passage = world::Passage::tunnel;
    span.points = read_point_range(in, value);
    if (const auto* profile = value.find("profile")) span.profile = read_profile(in, *profile);
}

void read_road_prop(JsonReader& in, const LocatedJson& value, world::RoadPlan& road) {
    if (!in.object(value, "a prop", {"model"},
                   {"spacing", "start", "offset", "heading", "upright"}))
        return;
    world::PropPlan& prop = road.props.emplace_back();
    prop.model = in.path(*value.find("model")).string();
    Members members(in, value);
    members.number("spacing", prop.options.spacing, 0.05, 1e6);
    members.number("start", prop.options.start, 0, 1e6);
    members.numbers<2>("offset", prop.options.offset, "[right, up]", 1e4);
    members.degrees("heading", prop.options.heading, -720, 720);
    members.boolean("upright", prop.options.upright);
}

void read_road_line(JsonReader& in, const LocatedJson& value, world::RoadPlan& road) {
    const LocatedJson* points = value.find("points");
    const LocatedJson* path = value.find("path");
    if ((points == nullptr) == (path == nullptr)) {
        return in.refuse(
            value,
            path != nullptr ? "a road has both 'points' and 'path'" : "a road has no 'points'",
            R"(give either "points", or the "path" of a file)");
    }
    if (path != nullptr) road.path = in.path(*path).string();
    for (const LocatedJson& point : in.list(points)) read_road_point(in, point, road);
    if (points != nullptr && road.points.size() < 2) in.mismatch(*points, "two or more points");
    Members members(in, value);
    members.boolean("on_ground", road.on_ground);
    members.numbers<3>("offset", road.offset, "[x, y, z]", limits::coordinate);
    members.boolean("closed", road.closed);
    if (value.find("curve") != nullptr)
        members.choice("curve", road.curve.emplace(), {"linear", "smooth", "quadratic", "cubic"});
}

}  // namespace

world::PointRange read_point_range(JsonReader& in, const LocatedJson& value) {
    world::PointRange range;
    Members members(in, value);
    members.whole("from", range.from, 0, limits::curve_points);
    members.whole("to", range.to, 1, limits::curve_points);
    if (range.to <= range.from)
        in.refuse(value, "'to' does not come after 'from'", "give the lower point first");
    return range;
}

void read_road(JsonReader& in, const LocatedJson& value, world::MapPlan& map) {
    if (!in.object(
            value, "a road", {},
            {"name", "points", "path", "on_ground", "offset", "curve", "closed", "profile", "width",
             "textures", "uv", "tile", "fit", "bank_slope", "verge", "spans", "props"}))
        return;
    Members members(in, value);
    world::RoadPlan road{members.name("road", names_of(map.roads)), value.line};
    read_road_line(in, value, road);
    if (const auto* profile = value.find("profile")) road.profile = read_profile(in, *profile);
    members.number("width", road.width, 0.01, 1e4);
    members.textures("textures", road.textures);
    members.choice("uv", road.uv, {"tile", "stretch", "fit"});
    members.number("tile", road.tile, 1e-3, 1e5);
    members.choice("fit", road.fit, {"cut", "drape", "free"});
    members.degrees("bank_slope", road.bank, 5, 80);
    members.number("verge", road.verge, 0, 1000);
    if (const auto* bank = value.find("bank_slope"); bank != nullptr && road.fit != RoadFit::cut)
        in.refuse(*bank, "only a road that is cut has a 'bank'", R"(remove it, or "fit")");
    for (const LocatedJson& span : in.list(value.find("spans"))) read_span(in, span, road);
    for (const LocatedJson& prop : in.list(value.find("props"))) read_road_prop(in, prop, road);
    map.roads.push_back(std::move(road));
}

}  // namespace populace::io
