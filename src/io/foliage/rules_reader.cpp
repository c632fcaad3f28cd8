#include "io/foliage/rules_reader.h"

#include <algorithm>

#include "core/fail.h"
#include "core/limits.h"
#include "core/names.h"
#include "io/paths.h"
#include "populace/field_io.h"

namespace populace {
namespace io {
namespace {

using Kind = LocatedJson::Kind;

constexpr double farthest = limits::coordinate;

GroundSource read_ground_source(JsonReader& in, const LocatedJson& value) {
    GroundSource ground;
    if (value.kind == Kind::text) return {in.path(value).string()};
    if (!in.object(value, "a ground", {"file"},
                   {"role", "scale", "size", "heights", "encoding", "samples"}))
        return ground;
    ground.file = in.path(*value.find("file")).string();
    Members members(in, value);
    members.choice("role", ground.role, {"paintable", "blocking", "ignored"});
    members.number("scale", ground.scale, 1e-6, 1e6);
    HeightmapOptions& map = ground.heightmap;
    members.choice("encoding", map.encoding, {"auto", "terrain-rgb", "big-endian"});
    if (const auto* size = value.find("size"))
        map.size = in.numbers<2>(*size, "[x, z]", 0, farthest);
    if (const auto* heights = value.find("heights"))
        map.heights = in.numbers<2>(*heights, "[min, max]", -farthest, farthest);
    if (const auto* samples = value.find("samples"))
        map.samples = in.numbers<2>(*samples, "[columns, rows]", 2, 1e6);
    return ground;
}

Noise read_noise(JsonReader& in, const LocatedJson& value) {
    Noise noise;
    if (!in.object(value, "noise", {"size"}, {"coverage", "softness", "seed", "invert"}))
        return noise;
    Members members(in, value);
    members.number("size", noise.size, 0.01, 1e7);
    members.number("coverage", noise.coverage, 0, 1);
    members.number("softness", noise.softness, 0, 1);
    members.whole("seed", noise.seed, 0, none);
    members.boolean("invert", noise.invert);
    return noise;
}

std::vector<Boundary> read_polygons(JsonReader& in, const LocatedJson* value) {
    std::span<const LocatedJson> lists = in.list(value);
    const bool single =
        !lists.empty() && !lists[0].items.empty() && lists[0].items[0].kind == Kind::number;
    if (single) lists = {value, 1};
    std::vector<Boundary> polygons;
    for (const LocatedJson& list : lists) polygons.push_back(read_polygon(in, list));
    return polygons;
}

/// The item of that name, or else a new one.
template <class Item>
Item named_or_new(const std::vector<Item>& items, const std::string& name) {
    const std::uint32_t index = index_of(items, name);
    return index != none ? items[index] : Item{name};
}

void read_species(JsonReader& in, const LocatedJson& value, const FieldSetup& defaults,
                  FieldSetup& setup) {
    const bool bare = value.kind == Kind::text;
    if (!bare &&
        !in.object(value, "a plant", {"model"},
                   {"name", "share", "spacing", "scale", "heading", "tilt", "clump", "clump_radius",
                    "sink", "color_variation", "ground_blend", "sway", "thin_from", "thin_until"}))
        return;
    const std::string model = in.path(bare ? value : *value.find("model")).string();
    Members members(in, value);
    Species species =
        named_or_new(defaults.species, members.name(model_stem(model), names_of(setup.species)));
    species.layer = static_cast<std::uint32_t>(setup.layers.size() - 1);
    species.model = model;
    members.number("share", species.share, 0, 1e9);
    members.number("spacing", species.spacing, 0, 1e4);
    members.interval("scale", species.scale, 1e-4, 1e4);
    members.degrees("heading", species.heading, -720, 720);
    members.number("tilt", species.tilt, 0, 1);
    members.whole("clump", species.clump, 1, 256);
    members.number("clump_radius", species.clump_radius, 0, 100);
    members.number("sink", species.sink, -1e4, 1e4);
    members.number("color_variation", species.color_variation, 0, 1);
    members.number("ground_blend", species.ground_blend, 0, 1e4);
    members.number("sway", species.sway, 0, 1);
    members.number("thin_from", species.thin_from, 0, 1e7);
    members.number("thin_until", species.thin_until, 0, 1e7);
    setup.species.push_back(std::move(species));
}

Result<FieldSetup> parse_rules(const LocatedJson& root, const std::filesystem::path& folder,
                               const FieldSetup& defaults) {
    JsonReader in(folder);
    in.version(root, "rules file", 1);
    FieldSetup setup;
    if (in.object(root, "a rules file", {"layers"}, {"version", "ground"})) {
        if (const auto* ground = root.find("ground")) setup.ground = read_ground(in, *ground);
        for (const LocatedJson& layer : in.list(root.find("layers")))
            read_layer(in, layer, setup, defaults);
    }
    POPULACE_TRY(in.result());
    POPULACE_TRY(validate(setup));
    return setup;
}

}  // namespace

Boundary read_polygon(JsonReader& in, const LocatedJson& value) {
    Boundary polygon;
    for (const LocatedJson& corner : in.list(&value))
        polygon.push_back(in.numbers<2>(corner, "a corner: [x, z]", -farthest, farthest));
    if (polygon.size() < 3) in.mismatch(value, "a polygon of three or more corners");
    return polygon;
}

std::vector<GroundSource> read_ground(JsonReader& in, const LocatedJson& value) {
    std::vector<GroundSource> sources;
    for (const LocatedJson& item : one_or_many(&value))
        sources.push_back(read_ground_source(in, item));
    return sources;
}

void read_layer(JsonReader& in, const LocatedJson& value, FieldSetup& setup,
                const FieldSetup& defaults) {
    if (!in.object(value, "a layer", {"plants"},
                   {"density", "cell_size", "name", "seed", "spacing", "clearance", "slope",
                    "altitude", "mask", "mask_area", "noise", "keep_in", "keep_out"}))
        return;
    const std::vector<std::string> taken = names_of(setup.layers);
    const std::size_t first = setup.species.size();
    Layer& layer = setup.layers.emplace_back();
    for (const LocatedJson& plant : in.list(value.find("plants")))
        read_species(in, plant, defaults, setup);
    if (setup.species.size() == first)
        return in.mismatch(*value.find("plants"), "at least one plant");
    Members members(in, value);
    layer = named_or_new(defaults.layers, members.name(setup.species[first].name, taken));
    if (value.find("density") == nullptr && index_of(defaults.layers, layer.name) == none)
        in.refuse(value, "a layer has no 'density'", "add \"density\" to it");
    members.whole("cell_size", layer.cell_size, 16, 128);
    members.whole("seed", layer.seed, 0, none);
    members.number("density", layer.density, 0, limits::plant_density);
    members.number("spacing", layer.spacing, 0, 1e4);
    members.number("clearance", layer.clearance, 0, 1e4);
    members.degrees("slope", layer.slope, 0, 180);
    members.interval("altitude", layer.altitude, -farthest, farthest);
    if (const auto* mask = value.find("mask")) layer.mask = in.path(*mask).string();
    if (const auto* area = value.find("mask_area")) {
        layer.mask_area = in.numbers<4>(*area, "[x0, z0, x1, z1]", -farthest, farthest);
        if (layer.mask.empty())
            in.refuse(*area, "'mask_area' has no 'mask' to place", "add one, or use 'keep_in'");
    }
    if (const auto* noise = value.find("noise")) layer.noise = read_noise(in, *noise);
    if (const auto* areas = value.find("keep_in")) layer.keep_in = read_polygons(in, areas);
    if (const auto* areas = value.find("keep_out")) layer.keep_out = read_polygons(in, areas);
}

}  // namespace io

Result<FieldSetup> read_rules(const std::filesystem::path& path, const FieldSetup& defaults) {
    return in_file(path.string(),
                   io::read_located_json(path).and_then([&](const io::LocatedJson& root) {
                       return io::parse_rules(root, path.parent_path(), defaults);
                   }));
}

}  // namespace populace
