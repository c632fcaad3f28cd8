#include "core/limits.h"
#include "core/view.h"
#include "io/world/world_reader.h"

namespace populace::io {
namespace {

void read_light(JsonReader& in, const LocatedJson& object, std::string_view key, glm::vec3& out) {
    constexpr float brightest = 16.0F;
    if (const auto* value = object.find(key)) out = in.color(*value, false, brightest);
}

void read_sun(JsonReader& in, const LocatedJson& value, Lighting& lighting) {
    if (!in.object(
            value, "the sun", {},
            {"azimuth", "elevation", "color", "sky_color", "ground_color", "shadow_distance"}))
        return;
    const glm::vec3 usual = glm::normalize(lighting.to_sun);
    float azimuth = std::atan2(usual.x, -usual.z);
    float elevation = std::asin(usual.y);
    Members members(in, value);
    members.degrees("azimuth", azimuth, -360, 360);
    members.degrees("elevation", elevation, -90, 90);
    const float level = std::cos(elevation);
    lighting.to_sun = {level * std::sin(azimuth), std::sin(elevation), -level * std::cos(azimuth)};
    read_light(in, value, "color", lighting.sun_color);
    read_light(in, value, "sky_color", lighting.sky_color);
    read_light(in, value, "ground_color", lighting.ground_color);
    members.number("shadow_distance", lighting.shadow_distance, 1, 1e6);
}

void read_camera(JsonReader& in, const LocatedJson& value, Map& map) {
    if (!in.object(value, "a camera", {"eye", "look_at"}, {"name", "field_of_view"})) return;
    Members members(in, value);
    Viewpoint camera{members.name("camera", names_of(map.cameras))};
    members.numbers<3>("eye", camera.eye, "[x, y, z]", limits::coordinate);
    members.numbers<3>("look_at", camera.look_at, "[x, y, z]", limits::coordinate);
    members.degrees("field_of_view", camera.field_of_view, 1, 170);
    if (camera.eye == camera.look_at)
        in.refuse(value, "a camera looks at its own eye", R"(move "look_at" away from "eye")");
    map.cameras.push_back(std::move(camera));
}

}  // namespace

void read_looks(JsonReader& in, const LocatedJson& value, Map& map) {
    map.lighting = afternoon;
    map.lighting.fog_distance = 0.0F;
    if (const auto* sun = value.find("sun")) read_sun(in, *sun, map.lighting);
    if (const auto* fog = value.find("fog");
        fog != nullptr && in.object(*fog, "the fog", {}, {"distance", "color"})) {
        Members(in, *fog).number("distance", map.lighting.fog_distance, 1, 1e9);
        read_light(in, *fog, "color", map.lighting.horizon_color);
    }
    if (const auto* wind = value.find("wind");
        wind != nullptr && in.object(*wind, "the wind", {}, {"velocity", "strength"})) {
        Members members(in, *wind);
        members.numbers<2>("velocity", map.wind.velocity, "[x, z]", 1000);
        members.number("strength", map.wind.strength, 0, 1);
    }
    for (const LocatedJson& camera : in.list(value.find("cameras"))) read_camera(in, camera, map);
}

}  // namespace populace::io
