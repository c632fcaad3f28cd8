// What people type: worlds, wardrobes, rules, strokes and the values of flags.
#include "io/foliage/read_strokes.h"
#include "io/json_document.h"
#include "io/world/world_reader.h"
#include "populace/field_io.h"
#include "populace/wardrobe_io.h"
#include "targets/checks.h"
#include "targets/targets.h"
#include "targets/uses.h"
#include "values.h"

namespace populace::fuzz {
namespace {

void use_setup(const FieldSetup& setup) {
    if (Result<Field> field = Field::create(setup); accepted(field)) use_field(*field);
}

/// Changes the text as the editor would, at a place that its length chooses.
void edit_document(std::string_view input) {
    Result<io::JsonDocument> document = io::JsonDocument::parse(as_bytes(input));
    if (!accepted(document)) return;
    io::JsonPath path;
    std::size_t choice = input.size() / 3;
    for (const io::LocatedJson* at = &document->root(); !at->items.empty() && choice > 0;) {
        const std::size_t index = choice % at->items.size();
        choice /= at->items.size() + 1;
        path = at->kind == io::LocatedJson::Kind::list ? path / index : path / at->items[index].key;
        at = &at->items[index];
    }
    if (path.steps.empty()) return;
    const std::string value = document->text_of(*document->at(path));
    require(io::parse_located_json(as_bytes(value)), "a value's own text parses");
    if (input.size() % 3 == 0) document->erase(path);
    if (input.size() % 3 == 1) document->set(path, "7");
    if (input.size() % 3 == 2) document->insert(path, input.size() % 5, "{}");
    require(document->status(), "an edited document still parses");
}

bool read_as_world(std::string_view input) {
    const Result<world::Plan> plan = io::read_world(as_file(input, "world.json"));
    if (!accepted(plan)) return false;
    for (const world::MapPlan& map : plan->maps) {
        use_setup(map.foliage);
        for (const world::RoadPlan& road : map.roads) {
            use_curve(
                {road.points, road.curve.value_or(CurveKind::smooth), road.closed.value_or(false)});
        }
        for (const world::CrowdPlan& crowd : map.crowds)
            require(crowd.road == none || crowd.road < map.roads.size(), "a crowd's road exists");
        require(map.cast == none || map.cast < plan->casts.size(), "a map's cast exists");
    }
    edit_document(input);
    return true;
}

bool read_as_wardrobe(std::string_view input) {
    const Result<WardrobeFile> file = read_wardrobe(as_file(input, "wardrobe.json"));
    if (!accepted(file)) return false;
    require(validate(file->wardrobe), "a wardrobe that was read is valid");
    require(file->garments.size() == file->wardrobe.garments.size(), "each garment has a source");
    use_wardrobe(file->wardrobe);
    return true;
}

FieldSetup meadow_setup() {
    return {.ground = {{"ground.glb"}},
            .layers = {{.name = "meadow", .density = 2}},
            .species = {{"grass", "grass.glb"}, {"poppy", "poppy.glb"}}};
}

bool read_as_strokes(std::string_view input) {
    const FieldSetup setup = meadow_setup();
    const auto strokes = read_strokes(as_file(input, "strokes.json"), setup);
    if (!accepted(strokes)) return false;
    for (const RecordedStroke& stroke : *strokes) {
        for (const std::uint32_t species : stroke.brush.species)
            require(species < setup.species.size(), "a stroke's species exist");
    }
    edit_document(input);
    return true;
}

bool read_as_rules(std::string_view input) {
    const Result<FieldSetup> setup = read_rules(as_file(input, "rules.json"), meadow_setup());
    if (!accepted(setup)) return false;
    use_setup(*setup);
    edit_document(input);
    return true;
}

template <class Vector>
bool finite_if_given(const std::optional<Vector>& value) {
    for (int i = 0; value && i < Vector::length(); ++i)
        require(std::isfinite((*value)[i]), "a flag's numbers are finite");
    return value.has_value();
}

}  // namespace

bool run_document(std::string_view input) {
    if (has(input, "strokes")) return read_as_strokes(input);
    if (has(input, "bodies")) return read_as_wardrobe(input);
    return has(input, "roads") ? read_as_world(input) : read_as_rules(input);
}

bool run_flag(std::string_view input) {
    const std::optional<float> length = cli::parse_length(input);
    require(!length || (*length > 0 && std::isfinite(*length)), "a length is above zero");
    const std::optional<float> distance = cli::parse_distance(input);
    require(length ? distance == length : distance.value_or(0) == 0, "a distance may be zero");
    const std::optional<glm::vec2> range = cli::parse_range(input);
    require(!range || range->x <= range->y, "a range rises");
    const std::optional<Boundary> polygon = cli::parse_polygon(input);
    require(!polygon || polygon->size() >= 3, "a polygon has three corners");
    const std::optional<Footprint> footprint = cli::parse_footprint(input);
    if (footprint) accepted(Field::create(meadow_setup()).value().add_footprint(*footprint));
    const std::optional<FaceArea> face = cli::parse_face_area(input);
    if (face) finite_if_given(std::optional(face->area));
    const std::optional<PropSource> prop = cli::parse_prop(input);
    const std::array given{finite_if_given(range),
                           finite_if_given(cli::parse_extent(input)),
                           finite_if_given(cli::parse_heights(input)),
                           finite_if_given(cli::parse_point(input)),
                           cli::parse_noise(input).has_value(),
                           cli::parse_size(input).has_value()};
    return distance || polygon || face || prop || std::ranges::count(given, true) > 0;
}

}  // namespace populace::fuzz
