#include "load/map_format.h"

#include <cmath>

#include "core/fail.h"
#include "load/container.h"
#include "load/glb_view.h"
#include "populace/load.h"

namespace populace {
namespace {

constexpr const char* map_mark = "populace.map";
constexpr std::uint32_t map_version = 1;

/// Lists each member once, for both directions.
template <class Io, class Item>
void map_members(Io& io, Item& it) {
    using T = std::remove_const_t<Item>;
    if constexpr (std::is_same_v<T, Map>) {
        io("name", it.name)("origin", it.origin)("ground", it.ground)("scenery", it.scenery);
        io("field", it.field)("cast", it.cast)("buildings", it.buildings)("gatherings",
                                                                          it.gatherings);
        io("cameras", it.cameras)("lighting", it.lighting)("wind", it.wind);
    } else if constexpr (std::is_same_v<T, Building>) {
        io("name", it.name)("position", it.position)("heading", it.heading)("height", it.height);
        io("model", it.model)("scale", it.scale)("cell_size", it.cell_size)("cells", it.cells);
    } else if constexpr (std::is_same_v<T, Gathering>) {
        io("name", it.name)("seed", it.seed)("characters", it.characters)("clips", it.clips);
        io("scale", it.scale)("stands", it.stands)("lanes", it.lanes)("walkers", it.walkers)(
            "speed", it.speed);
    } else if constexpr (std::is_same_v<T, Stand>) {
        io("position", it.position)("heading", it.heading);
    } else if constexpr (std::is_same_v<T, Lane>) {
        io("points", it.points)("closed", it.closed);
    } else if constexpr (std::is_same_v<T, Interval>) {
        io("min", it.min)("max", it.max);
    } else if constexpr (std::is_same_v<T, Viewpoint>) {
        io("name", it.name)("eye", it.eye)("look_at", it.look_at)("field_of_view",
                                                                  it.field_of_view);
    } else if constexpr (std::is_same_v<T, Lighting>) {
        io("to_sun", it.to_sun)("sun_color", it.sun_color)("sky_color", it.sky_color);
        io("horizon_color", it.horizon_color)("ground_color", it.ground_color)("shadow_color",
                                                                               it.shadow_color);
        io("fog_distance", it.fog_distance)("shadow_distance", it.shadow_distance);
    } else {
        io("velocity", it.velocity)("strength", it.strength);
    }
}

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

template <class T>
concept Tuple = requires {
    typename T::bool_type;
};

template <class T>
concept List = requires(T list) {
    list.emplace_back();
};

struct MapWriter {
    nlohmann::json out;

    template <class T>
    MapWriter& operator()(const char* key, const T& value) {
        out[key] = json_of(value);
        return *this;
    }

    template <class T>
    static nlohmann::json json_of(const T& value) {
        MapWriter writer{nlohmann::json::value_t::array};
        if constexpr (std::is_same_v<T, float>) {
            // The fewest digits that give the same float back.
            if (value == 0.0F || !std::isfinite(value)) return value;
            return nlohmann::json::parse(fmt::format("{}", value)).template get<double>();
        } else if constexpr (Scalar<T>) {
            return value;
        } else if constexpr (Tuple<T>) {
            for (int i = 0; i < T::length(); ++i) writer.out.push_back(json_of(value[i]));
        } else if constexpr (List<T>) {
            for (const auto& item : value) writer.out.push_back(json_of(item));
        } else {
            writer.out = nullptr;
            map_members(writer, value);
        }
        return std::move(writer.out);
    }
};

struct MapReader {
    const nlohmann::json& in;

    template <class T>
    MapReader& operator()(const char* key, T& value) {
        read(in.at(key), value);
        return *this;
    }

    template <class T>
    static void read(const nlohmann::json& json, T& value) {
        if constexpr (std::is_same_v<T, float>) {
            value = finite_number(json);
        } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
            value = exact_integer<T>(json);
        } else if constexpr (Scalar<T>) {
            json.get_to(value);
        } else if constexpr (Tuple<T>) {
            for (int i = 0; i < T::length(); ++i) read(json.at(i), value[i]);
        } else if constexpr (List<T>) {
            for (const auto& item : json.get_ref<const nlohmann::json::array_t&>())
                read(item, value.emplace_back());
        } else {
            MapReader reader{json};
            map_members(reader, value);
        }
    }
};

}  // namespace

std::string encode_map(const Map& map) {
    nlohmann::json json = MapWriter::json_of(map);
    json["format"] = map_mark;
    json["version"] = map_version;
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

Result<Map> load_map(std::span<const std::byte> bytes) try {
    const auto* text = reinterpret_cast<const char*>(bytes.data());
    const nlohmann::json json = nlohmann::json::parse(text, text + bytes.size());
    if (!json.is_object() || json.value("format", "") != map_mark)
        return fail("it is not a built map", "give a map.json that `populace build` wrote");
    POPULACE_TRY(open_container(bytes));  // For the limit on depth.
    if (const std::uint32_t found = whole_number(json.at("version")); found > map_version) {
        return fail(
            fmt::format("it is a map of version {}, and this Populace reads up to version {}",
                        found, map_version),
            "update Populace, or build the world again with this one");
    }
    Map map;
    MapReader::read(json, map);
    return map;
} catch (const std::exception& fault) {
    std::string_view cause = fault.what();
    if (cause.starts_with("[json.")) cause.remove_prefix(cause.find("] ") + 2);
    return fail(fmt::format("the map is damaged: {}", cause), "build the world again");
}

}  // namespace populace
