#include "core/limits.h"
#include "foliage/setup_check.h"

namespace populace {
namespace {

using foliage::RangeCheck;

constexpr double farthest = 1e7;
constexpr double widest_spacing = 1e4;

std::string owner_of(std::string_view kind, const std::string& name, std::size_t index) {
    return name.empty() ? fmt::format("{} {}", kind, index + 1)
                        : fmt::format("{} '{}'", kind, name);
}

void check_polygons(RangeCheck& check, std::string_view name, const std::vector<Boundary>& all) {
    for (const Boundary& polygon : all) {
        if (polygon.size() < 3)
            check.refuse(fmt::format("a polygon of its {} has {} corners", name, polygon.size()),
                         "give at least three");
        double spread = 0.0;
        for (std::size_t c = 0; c < polygon.size(); ++c) {
            for (int i = 0; i < 2; ++i)
                check.number(name, polygon[c][i], -limits::coordinate, limits::coordinate);
            const glm::dvec2 a = polygon[c] - polygon[0];
            const glm::dvec2 b = polygon[(c + 1) % polygon.size()] - polygon[0];
            spread += std::abs(a.x * b.y - a.y * b.x);
        }
        if (spread == 0.0)
            check.refuse(fmt::format("a polygon of its {} has no area", name),
                         "give corners as x, z that are not all in one line");
    }
}

Result<void> check_ground(const GroundSource& ground, std::size_t index) {
    RangeCheck check(owner_of("ground", ground.file, index));
    check.number("scale", ground.scale, 1e-6F, 1e6);
    const HeightmapOptions& map = ground.heightmap;
    for (int i = 0; i < 2; ++i) {
        if (map.size) check.number("size", (*map.size)[i], 0, limits::coordinate);
        if (map.heights)
            check.number("height", (*map.heights)[i], -limits::coordinate, limits::coordinate);
    }
    return check.result();
}

Result<void> check_layer(const Layer& layer, std::size_t index) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    RangeCheck check(owner_of("layer", layer.name, index));
    check.number("density", layer.density, 0, limits::plant_density);
    check.number("spacing", layer.spacing, 0, widest_spacing);
    check.number("clearance", layer.clearance, 0, widest_spacing);
    check.interval("slope in degrees",
                   {glm::degrees(layer.slope.min), glm::degrees(layer.slope.max)}, 0, 180.0001);
    check.interval("altitude", layer.altitude, -endless, endless);
    if (layer.noise.size != 0.0F) check.number("noise size", layer.noise.size, 0.01F, farthest);
    check.number("noise coverage", layer.noise.coverage, 0, 1);
    check.number("noise softness", layer.noise.softness, 0, 1);
    check_polygons(check, "keep_in", layer.keep_in);
    check_polygons(check, "keep_out", layer.keep_out);
    if (const auto& area = layer.mask_area) {
        for (int i = 0; i < 4; ++i)
            check.number("mask area", (*area)[i], -limits::coordinate, limits::coordinate);
        if (!(area->x < area->z && area->y < area->w))
            check.refuse("its mask area is empty", "give x0, z0, x1, z1, the lower corner first");
    }
    const std::uint32_t side = layer.cell_size;
    if (side != 0 && side != 16 && side != 32 && side != 64 && side != 128)
        check.refuse(fmt::format("its cell size is {}", side), "give 16, 32, 64 or 128");
    return check.result();
}

Result<void> check_species(const Species& species, std::size_t index, std::size_t layers) {
    RangeCheck check(owner_of("species", species.name, index));
    if (species.layer >= layers)
        check.refuse(fmt::format("it is in layer {} of {}", species.layer + std::size_t{1}, layers),
                     "add that layer");
    for (int i = 0; i < 3; ++i)
        check.interval("model's extent", {species.bounds.min[i], species.bounds.max[i]}, -farthest,
                       farthest);
    check.number("share", species.share, 0, 1e9);
    check.number("spacing", species.spacing, 0, widest_spacing);
    check.scale(species.scale);
    check.interval("heading", species.heading, -100, 100);
    check.number("tilt", species.tilt, 0, 1);
    check.number("clump", species.clump, 1, 256);
    check.number("clump radius", species.clump_radius, 0, 100);
    check.number("sink", species.sink, -1e4, 1e4);
    check.number("colour variation", species.color_variation, 0, 1);
    check.number("ground blend", species.ground_blend, 0, 1e4);
    check.number("sway", species.sway, 0, 1);
    check.number("thin_from", species.thin_from, 0, farthest);
    check.number("thin_until", species.thin_until, 0, farthest);
    return check.result();
}

}  // namespace

Result<void> validate(const FieldSetup& setup) {
    for (std::size_t i = 0; i < setup.ground.size(); ++i)
        POPULACE_TRY(check_ground(setup.ground[i], i));
    for (std::size_t i = 0; i < setup.layers.size(); ++i)
        POPULACE_TRY(check_layer(setup.layers[i], i));
    for (std::size_t i = 0; i < setup.species.size(); ++i)
        POPULACE_TRY(check_species(setup.species[i], i, setup.layers.size()));
    return {};
}

}  // namespace populace
