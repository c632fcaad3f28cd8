#pragma once

#include "io/json_members.h"
#include "populace/field_setup.h"

// The parts of a rules file, for any JSON file that holds them.
namespace populace::io {

Boundary read_polygon(JsonReader& in, const LocatedJson& value);

/// A path, an object, or a list of those.
std::vector<GroundSource> read_ground(JsonReader& in, const LocatedJson& value);

/// Appends a layer and its species. Each starts from the one of its name in `defaults`.
void read_layer(JsonReader& in, const LocatedJson& value, FieldSetup& setup,
                const FieldSetup& defaults = {});

}  // namespace populace::io
