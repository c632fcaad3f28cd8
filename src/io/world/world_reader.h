#pragma once

#include <filesystem>

#include "io/json_members.h"
#include "world/plan.h"

namespace populace::io {

/// Reads and checks a world file, but opens none of the files that it names.
[[nodiscard]] Result<world::Plan> read_world(const std::filesystem::path& path);

/// The same, for what that file holds.
[[nodiscard]] Result<world::Plan> read_world(const LocatedJson& root,
                                             const std::filesystem::path& path);

/// The text of schemas/world.schema.json.
[[nodiscard]] std::string_view world_schema_text();

// The parts of a map. Each appends to it.
void read_road(JsonReader& in, const LocatedJson& value, world::MapPlan& map);
void read_building(JsonReader& in, const LocatedJson& value, world::MapPlan& map);
void read_gathering(JsonReader& in, const LocatedJson& value, world::MapPlan& map);

/// Sun, fog, wind and cameras, from the object that is the map.
void read_looks(JsonReader& in, const LocatedJson& value, Map& map);

/// `from` and `to` of an object.
[[nodiscard]] world::PointRange read_point_range(JsonReader& in, const LocatedJson& value);

}  // namespace populace::io
