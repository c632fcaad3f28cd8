#include "populace/c/map.h"

#include "capi/crowd.h"
#include "core/limits.h"
#include "populace/load.h"

using namespace populace;
using namespace populace::capi;

namespace {

PopulaceFootprint footprint_view(const Building& building) {
    const Footprint footprint = building.footprint();
    PopulaceFootprint out{.size = offsetof(PopulaceFootprint, cells) + sizeof(void*),
                          .shape = POPULACE_FOOTPRINT_CELLS,
                          .heading = footprint.heading,
                          .extent = {building.cell_size, building.cell_size},
                          .count = count_of(building.cells),
                          .cells = view_of<std::int32_t>(building.cells)};
    put(out.position, footprint.position);
    put(out.height, footprint.height);
    return out;
}

PopulaceViewpoint viewpoint_view(const Viewpoint& camera) {
    PopulaceViewpoint out{.name = camera.name.c_str(), .field_of_view = camera.field_of_view};
    put(out.eye, camera.eye);
    put(out.look_at, camera.look_at);
    return out;
}

struct MapObject final : Object {
    static constexpr Kind kind{"map", true};

    explicit MapObject(Map loaded) : map(std::move(loaded)) {
        describe_contents();
        describe_weather();
    }

    void describe_contents() {
        info.scenery_count = count_of(map.scenery);
        info.building_count = count_of(map.buildings);
        info.camera_count = count_of(map.cameras);
        std::uint64_t members = 0;
        for (const Gathering& g : map.gatherings) members += g.stands.size() + g.walkers;
        if (members > limits::characters) {
            refuse(
                POPULACE_BAD_FILE,
                fmt::format("the map has {} people; the limit is {}", members, limits::characters),
                "build the world again");
        }
        info.member_count = static_cast<std::uint32_t>(members);
        put(info.origin, map.origin);
        info.name = map.name.c_str();
        info.ground = map.ground.c_str();
        info.field = map.field.c_str();
        info.cast = map.cast.c_str();
        info.scenery = arrays.add(map.scenery, [](const std::string& s) { return s.c_str(); });
        const PopulaceFootprint* footprint = arrays.add(map.buildings, footprint_view);
        info.buildings = arrays.add(map.buildings, [&](const Building& b) {
            return PopulaceBuilding{b.name.c_str(), b.model.c_str(), b.scale, footprint++};
        });
        info.cameras = arrays.add(map.cameras, viewpoint_view);
    }

    void describe_weather() {
        const Lighting& light = map.lighting;
        put(info.to_sun, light.to_sun);
        put(info.sun_color, light.sun_color);
        put(info.sky_color, light.sky_color);
        put(info.horizon_color, light.horizon_color);
        put(info.ground_color, light.ground_color);
        put(info.shadow_color, light.shadow_color);
        info.fog_distance = light.fog_distance;
        info.shadow_distance = light.shadow_distance;
        put(info.wind_velocity, map.wind.velocity);
        info.wind_strength = map.wind.strength;
    }

    Map map;
    Arrays arrays;
    PopulaceMapInfo info = POPULACE_MAP_INFO_INIT;
};

}  // namespace

PopulaceStatus populace_map_load(const void* bytes, size_t byte_count, PopulaceMap* out) {
    return create(out, [&] {
        return std::make_shared<MapObject>(
            value_of(load_map(file_of(bytes, byte_count)), POPULACE_BAD_FILE));
    });
}

PopulaceStatus populace_map_destroy(PopulaceMap map) {
    return destroy<MapObject>(map);
}

PopulaceStatus populace_map_info(PopulaceMap map, PopulaceMapInfo* out) {
    return with<MapObject>(map, [&](const MapObject& o) { sized(out, "out") = o.info; });
}

PopulaceStatus populace_map_populate(PopulaceMap map, PopulaceBakedCrowd cast,
                                     PopulaceMemberId* members, size_t capacity,
                                     PopulaceCrowd* out) {
    return create(out, [&] {
        const Use<MapObject> o(map);
        const Use<BakedObject> source(cast);
        if (members != nullptr) check_room(capacity, o->info.member_count, "members");
        MapCrowd people = value_of(populate(o->map, source->baked));
        auto made = std::make_shared<CrowdObject>(source.keep(), std::move(people.crowd));
        for (std::size_t m = 0; members != nullptr && m < people.members.size(); ++m)
            members[m] = made->id_as<PopulaceMemberId>(people.members[m]);
        return made;
    });
}
