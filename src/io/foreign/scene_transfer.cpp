#include "io/foreign/scene_transfer.h"

#include <algorithm>
#include <tuple>
#include <type_traits>

#include "core/large_buffer.h"
#include "core/track.h"
#include "io/foreign/damaged.h"

namespace populace::io {
namespace {

/// The members of whatever is not sent as its own bytes, in the order that they travel.
template <class T>
auto members_of(T& x) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Plain, Scene>) {
        return std::tie(x.nodes, x.shown, x.meshes, x.materials, x.embedded, x.clips, x.left_out,
                        x.generator);
    } else if constexpr (std::is_same_v<Plain, Node>) {
        return std::tie(x.name, x.parent, x.rest, x.weights);
    } else if constexpr (std::is_same_v<Plain, SceneMesh>) {
        return std::tie(x.name, x.material, x.indices, x.positions, x.normals, x.tangents,
                        x.bitangents, x.uvs, x.colors, x.bones, x.shapes);
    } else if constexpr (std::is_same_v<Plain, SceneBone>) {
        return std::tie(x.name, x.inverse_bind, x.weights);
    } else if constexpr (std::is_same_v<Plain, SceneShape>) {
        return std::tie(x.name, x.positions, x.normals);
    } else if constexpr (std::is_same_v<Plain, SceneMaterial>) {
        return std::tie(x.name, x.base_color, x.diffuse, x.emissive, x.opacity, x.shininess,
                        x.metallic, x.roughness, x.reflectivity, x.two_sided, x.maps);
    } else if constexpr (std::is_same_v<Plain, SceneMap>) {
        auto& t = x.texture;
        return std::tie(x.type, x.path, t.uv_set, t.wrap_u, t.wrap_v, t.offset, t.rotation,
                        t.scale);
    } else if constexpr (std::is_same_v<Plain, Image>) {
        return std::tie(x.name, x.encoded);
    } else if constexpr (std::is_same_v<Plain, Clip>) {
        return std::tie(x.name, x.duration, x.tracks);
    } else {
        static_assert(std::is_same_v<Plain, Track>);
        return std::tie(x.node, x.property, x.times, x.values);
    }
}

template <class T>
concept Optional = requires(T x) {
    x.has_value();
};

template <class T>
concept List = requires(T x) {
    x.data();
};

/// Any bytes make a value of these.
template <class T>
concept Numbers = std::is_trivially_copyable_v<T> && !Optional<T> && !std::is_same_v<T, bool>;

template <class T>
void put(Channel& channel, const T& value) {
    if constexpr (Numbers<T>) {
        channel.write(std::as_bytes(std::span(&value, 1)));
    } else if constexpr (Optional<T>) {
        put(channel, std::uint8_t{value.has_value()});
        if (value) put(channel, *value);
    } else if constexpr (!List<T>) {
        std::apply([&](const auto&... member) { (put(channel, member), ...); }, members_of(value));
    } else {
        put(channel, std::uint64_t{value.size()});
        if constexpr (Numbers<typename T::value_type>) {
            channel.write(std::as_bytes(std::span(value)));
        } else {
            for (const auto& item : value) put(channel, item);
        }
    }
}

template <class T>
void get(Channel& channel, T& value) {
    if constexpr (Numbers<T>) {
        channel.read(std::as_writable_bytes(std::span(&value, 1)));
    } else if constexpr (Optional<T>) {
        std::uint8_t present = 0;
        get(channel, present);
        if (present != 0) get(channel, value.emplace());
    } else if constexpr (!List<T>) {
        std::apply([&](auto&... member) { (get(channel, member), ...); }, members_of(value));
    } else {
        using Item = typename T::value_type;
        std::uint64_t count = 0;
        get(channel, count);
        if (!channel.expect(count, sizeof(Item))) return;
        if constexpr (Numbers<Item>) {
            value.reserve(count);
            prefer_huge_pages(value.data(), count * sizeof(Item));
            value.resize(count);
            channel.read(std::as_writable_bytes(std::span(value)));
        } else {
            while (value.size() < count && channel.good()) get(channel, value.emplace_back());
        }
    }
}

bool all_below(std::span<const std::uint32_t> indices, std::size_t count) {
    return indices.empty() || std::ranges::max(indices) < count;
}

bool is_sound(const SceneMesh& mesh) {
    const auto fits = [&](const auto& values) {
        return values.empty() || values.size() == mesh.positions.size();
    };
    const auto shape_fits = [&](const SceneShape& s) {
        return fits(s.positions) && fits(s.normals);
    };
    return mesh.indices.size() % 3 == 0 && fits(mesh.normals) && fits(mesh.tangents) &&
           mesh.bitangents.size() == mesh.tangents.size() && fits(mesh.colors) &&
           std::ranges::all_of(mesh.uvs, fits) && std::ranges::all_of(mesh.shapes, shape_fits);
}

bool is_sound(const SceneMap& map) {
    constexpr std::uint32_t most_uv_sets = 8;
    const auto known = [](Wrap wrap) { return wrap >= Wrap::repeat && wrap <= Wrap::mirror; };
    return map.texture.uv_set < most_uv_sets && known(map.texture.wrap_u) &&
           known(map.texture.wrap_v);
}

bool is_sound(const Track& track, std::span<const Node> nodes) {
    if (track.node >= nodes.size() || track.property < Property::translation ||
        track.property > Property::weights) {
        return false;
    }
    const std::size_t width = value_width(track.property, nodes[track.node]);
    return !track.values.empty() && track.values.size() == track.times.size() * width;
}

bool is_sound(const Scene& scene) {
    bool sound = !scene.nodes.empty() && scene.shown.size() == scene.nodes.size();
    for (std::size_t i = 0; sound && i < scene.nodes.size(); ++i) {
        const std::uint32_t parent = scene.nodes[i].parent;
        sound = (i == 0 ? parent == none : parent < i) &&
                all_below(scene.shown[i], scene.meshes.size());
    }
    for (const SceneMesh& mesh : scene.meshes) sound = sound && is_sound(mesh);
    for (const SceneMaterial& material : scene.materials) {
        for (const SceneMap& map : material.maps) sound = sound && is_sound(map);
    }
    for (const Clip& clip : scene.clips) {
        for (const Track& track : clip.tracks) sound = sound && is_sound(track, scene.nodes);
    }
    return sound;
}

}  // namespace

void send_text(Channel& channel, const std::string& text) {
    put(channel, text);
}

std::string receive_text(Channel& channel) {
    std::string text;
    get(channel, text);
    return text;
}

void send_scene(Channel& channel, const Scene& scene) {
    put(channel, scene);
}

Result<Scene> receive_scene(Channel& channel) {
    Scene scene;
    get(channel, scene);
    if (!is_sound(scene)) return damaged("its parts do not agree");
    for (const SceneMesh& mesh : scene.meshes) {
        if (all_below(mesh.indices, mesh.positions.size())) continue;
        return damaged(fmt::format("mesh '{}' refers to a vertex that it lacks", mesh.name));
    }
    return scene;
}

}  // namespace populace::io
