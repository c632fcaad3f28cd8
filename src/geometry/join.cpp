#include "geometry/join.h"

#include <algorithm>

#include "core/maps.h"
#include "core/sort_unique.h"
#include "geometry/mesh_edit.h"

namespace populace {
namespace {

template <class T>
void append(const std::vector<T>& values, std::vector<T>& to) {
    to.insert(to.end(), values.begin(), values.end());
}

void append_influences(const Mesh& mesh, std::size_t first, Mesh& joined) {
    joined.joints.resize(joined.positions.size() * joined.influences);
    joined.weights.resize(joined.joints.size());
    for (std::size_t v = 0; mesh.influences > 0 && v < mesh.positions.size(); ++v) {
        const std::size_t to = (first + v) * joined.influences;
        std::copy_n(&mesh.joints[v * mesh.influences], mesh.influences, &joined.joints[to]);
        std::copy_n(&mesh.weights[v * mesh.influences], mesh.influences, &joined.weights[to]);
    }
}

std::vector<glm::vec4> tangents_for(Mesh mesh) {
    generate_tangents(mesh);
    return std::move(mesh.tangents);
}

template <class T>
std::vector<T> pick(const std::vector<T>& values, std::span<const std::uint32_t> vertices,
                    std::size_t width = 1) {
    std::vector<T> picked;
    if (values.empty()) return picked;
    picked.reserve(vertices.size() * width);
    for (const std::uint32_t v : vertices) {
        picked.insert(picked.end(), &values[v * width], &values[v * width] + width);
    }
    return picked;
}

}  // namespace

Mesh join_meshes(std::span<const Mesh* const> meshes) {
    Mesh joined;
    bool tangents = false;
    bool colors = false;
    for (const Mesh* mesh : meshes) {
        tangents = tangents || !mesh->tangents.empty();
        colors = colors || !mesh->colors.empty();
        joined.influences = std::max(joined.influences, mesh->influences);
        joined.uvs.resize(std::max(joined.uvs.size(), mesh->uvs.size()));
    }
    for (const Mesh* mesh : meshes) {
        const auto first = static_cast<std::uint32_t>(joined.positions.size());
        append(mesh->positions, joined.positions);
        append(mesh->normals, joined.normals);
        append(mesh->colors, joined.colors);
        append(mesh->tangents, joined.tangents);
        if (colors) joined.colors.resize(joined.positions.size(), glm::vec4(1.0F));
        if (tangents && mesh->tangents.empty()) append(tangents_for(*mesh), joined.tangents);
        for (std::size_t set = 0; set < joined.uvs.size(); ++set) {
            if (set < mesh->uvs.size()) append(mesh->uvs[set], joined.uvs[set]);
            joined.uvs[set].resize(joined.positions.size(), glm::vec2(0.0F));
        }
        append_influences(*mesh, first, joined);
        for (const std::uint32_t index : mesh->indices) joined.indices.push_back(first + index);
    }
    return joined;
}

Mesh cut_out(const Mesh& mesh, std::span<const std::uint32_t> indices,
             std::vector<std::uint32_t>& sources) {
    Mesh piece;
    piece.indices.resize(indices.size());
    const auto [low, high] = std::minmax_element(indices.begin(), indices.end());
    if (!indices.empty() && *high - *low < 16 * indices.size()) {
        std::vector<std::uint32_t> places(*high - *low + 1, none);
        for (const std::uint32_t index : indices) places[index - *low] = 0;
        sources.clear();
        for (std::uint32_t i = 0; i < places.size(); ++i) {
            if (places[i] == none) continue;
            places[i] = static_cast<std::uint32_t>(sources.size());
            sources.push_back(*low + i);
        }
        std::transform(indices.begin(), indices.end(), piece.indices.begin(),
                       [&, first = *low](std::uint32_t v) { return places[v - first]; });
    } else {
        sources.assign(indices.begin(), indices.end());
        sort_unique(sources);
        std::transform(indices.begin(), indices.end(), piece.indices.begin(), [&](std::uint32_t v) {
            return static_cast<std::uint32_t>(std::lower_bound(sources.begin(), sources.end(), v) -
                                              sources.begin());
        });
    }
    piece.positions = pick(mesh.positions, sources);
    piece.normals = pick(mesh.normals, sources);
    piece.tangents = pick(mesh.tangents, sources);
    piece.colors = pick(mesh.colors, sources);
    for (const auto& set : mesh.uvs) piece.uvs.push_back(pick(set, sources));
    piece.influences = mesh.influences;
    piece.joints = pick(mesh.joints, sources, mesh.influences);
    piece.weights = pick(mesh.weights, sources, mesh.influences);
    for (const Morph& morph : mesh.morphs) {
        piece.morphs.push_back(
            {morph.name, pick(morph.positions, sources), pick(morph.normals, sources)});
    }
    return piece;
}

std::vector<std::uint32_t> adopt_materials(const Model& from, Model& to) {
    const auto place_of = [](auto& items, const auto& item, const auto& equal) {
        const auto same = std::find_if(items.begin(), items.end(), equal);
        const auto index = static_cast<std::uint32_t>(same - items.begin());
        if (same == items.end()) items.push_back(item);
        return index;
    };
    std::vector<std::uint32_t> images(from.images.size(), none), places;
    for (Material material : from.materials) {
        for (const MapSlot& slot : map_slots) {
            std::optional<Texture>& map = material.*slot.map;
            if (!map) continue;
            const Image& image = from.images[map->image];
            if (images[map->image] == none) {
                images[map->image] = place_of(to.images, image, [&](const Image& other) {
                    return other.width == image.width && other.encoded == image.encoded &&
                           (!image.encoded.empty() || other.pixels == image.pixels);
                });
            }
            map->image = images[map->image];
        }
        places.push_back(place_of(to.materials, material,
                                  [&](const Material& other) { return other == material; }));
    }
    return places;
}

}  // namespace populace
