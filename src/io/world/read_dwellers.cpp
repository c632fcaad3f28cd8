#include "core/limits.h"
#include "io/foliage/rules_reader.h"
#include "io/paths.h"
#include "io/world/world_reader.h"

// Buildings and crowds.
namespace populace::io {
namespace {

glm::ivec2 read_cell(JsonReader& in, const LocatedJson& value) {
    constexpr std::string_view form = "a cell of the grid: [x, z] in whole numbers";
    const glm::dvec2 cell = in.numbers<2>(value, form, -1e8, 1e8);
    if (cell != glm::floor(cell))
        in.refuse(value, fmt::format("'{}' has a fraction", value.key),
                  fmt::format("give {}", form));
    return cell;
}

void refuse_keys(JsonReader& in, const LocatedJson& crowd, JsonReader::Keys keys,
                 std::string_view needed) {
    for (const std::string_view key : keys) {
        if (const auto* value = crowd.find(key))
            in.refuse(*value, fmt::format("'{}' applies only to a crowd with {}", key, needed),
                      "remove it");
    }
}

}  // namespace

void read_building(JsonReader& in, const LocatedJson& value, world::MapPlan& map) {
    if (!in.object(value, "a building", {"model", "at"},
                   {"name", "heading", "scale", "y", "cells"}))
        return;
    world::BuildingPlan building{.line = value.line,
                                 .model = in.path(*value.find("model")).string()};
    Members members(in, value);
    // Names may repeat, as the kinds of building in a game do.
    building.name = members.name(model_stem(building.model), {});
    building.at = read_cell(in, *value.find("at"));
    members.degrees("heading", building.heading, -720, 720);
    members.number("scale", building.scale, 1e-6, 1e6);
    if (const auto* y = value.find("y"))
        building.y = in.precise(*y, -limits::coordinate, limits::coordinate);
    const LocatedJson* cells = value.find("cells");
    for (const LocatedJson& cell : in.list(cells)) building.cells.push_back(read_cell(in, cell));
    if (cells != nullptr && building.cells.empty()) in.mismatch(*cells, "at least one cell");
    map.buildings.push_back(std::move(building));
}

void read_gathering(JsonReader& in, const LocatedJson& value, world::MapPlan& map) {
    if (!in.object(value, "a crowd", {"count"},
                   {"name", "characters", "clips", "scale", "seed", "area", "spacing", "facing",
                    "road", "from", "to", "lanes", "speed"}))
        return;
    world::CrowdPlan crowd{.line = value.line};
    Gathering& gathering = crowd.gathering;
    std::vector<std::string> taken;
    taken.reserve(map.crowds.size());
    for (const world::CrowdPlan& other : map.crowds) taken.push_back(other.gathering.name);
    Members members(in, value);
    gathering.name = members.name("crowd", taken);
    gathering.seed = map.crowds.size() * 16 + 1;
    members.whole("count", crowd.count, 0, limits::characters);
    std::size_t everyone = crowd.count;
    for (const world::CrowdPlan& other : map.crowds) everyone += other.count;
    if (everyone > limits::characters) {
        return in.refuse(value,
                         fmt::format("this crowd brings the map to {} people; the limit is {}",
                                     everyone, limits::characters),
                         "use smaller counts");
    }
    members.texts("characters", gathering.characters);
    members.texts("clips", gathering.clips);
    members.interval("scale", gathering.scale, 1e-3, 1e3);
    members.whole("seed", gathering.seed, 0, none);
    const LocatedJson* area = value.find("area");
    const LocatedJson* road = value.find("road");
    if ((area == nullptr) == (road == nullptr)) {
        return in.refuse(
            value,
            area != nullptr ? "a crowd has both 'area' and 'road'" : "a crowd has nowhere to be",
            R"(give either an "area" to stand in, or a "road" to walk along)");
    }
    if (area != nullptr) {
        refuse_keys(in, value, {"from", "to", "lanes", "speed"}, "a 'road'");
        crowd.area = read_polygon(in, *area);
        members.number("spacing", crowd.spacing, 0.01, 100);
        members.numbers<2>("facing", crowd.facing, "a point: [x, z]", limits::coordinate);
    } else {
        refuse_keys(in, value, {"spacing", "facing"}, "an 'area'");
        crowd.road = in.one_of(*road, "road", names_of(map.roads));
        crowd.between = read_point_range(in, value);
        members.whole("lanes", crowd.lanes, 1, 64);
        members.number("speed", gathering.speed, 0.01, 100);
    }
    map.crowds.push_back(std::move(crowd));
}

}  // namespace populace::io
