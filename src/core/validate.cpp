#include <algorithm>
#include <cmath>
#include <span>

#include "core/fail.h"
#include "core/limits.h"
#include "core/maps.h"
#include "core/model_size.h"
#include "core/track.h"
#include "core/validate.h"
#include "populace/model.h"

namespace populace {
namespace {

constexpr const char* export_again = "fix it in the tool that made it, and export again";

/// The index of the first item that holds a NaN or an infinity, or `items.size()`.
template <class T>
std::size_t first_not_finite(std::span<const T> items) {
    constexpr std::size_t width = sizeof(T) / sizeof(float);  // NOLINT(bugprone-sizeof-expression)
    const auto* begin = reinterpret_cast<const float*>(items.data());
    const float* found = std::find_if(begin, begin + items.size() * width,
                                      [](float value) { return !std::isfinite(value); });
    return static_cast<std::size_t>(found - begin) / width;
}

template <class T>
bool finite(const T& item) {
    return first_not_finite(std::span<const T>(&item, 1)) == 1;
}

template <class T>
bool finite(const std::vector<T>& items) {
    return first_not_finite(std::span<const T>(items)) == items.size();
}

enum class Need { required, optional };

template <class T>
Result<void> check_attribute(const Mesh& mesh, const std::vector<T>& values, const char* what,
                             Need need, std::size_t per_vertex = 1) {
    if (values.empty() && need == Need::optional) return {};
    if (values.size() != mesh.positions.size() * per_vertex) {
        return fail(fmt::format("mesh '{}' has {} {} values for {} vertices", mesh.name,
                                values.size(), what, mesh.positions.size()),
                    export_again);
    }
    if (const std::size_t at = first_not_finite(std::span<const T>(values)); at < values.size()) {
        return fail(fmt::format("mesh '{}': the {} of vertex {} is NaN or infinite", mesh.name,
                                what, at / per_vertex),
                    export_again);
    }
    return {};
}

Result<void> check_index(std::size_t index, std::size_t count, const char* owner_kind,
                         const std::string& owner, const char* kind) {
    if (index < count) return {};
    return fail(fmt::format("{} '{}': {} index {} is out of range; there are {}", owner_kind, owner,
                            kind, index, count),
                export_again);
}

Result<void> check_nodes(const Model& model) {
    std::vector<std::size_t> depths(model.nodes.size(), 1);
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const Node& node = model.nodes[i];
        if (node.parent != none && node.parent >= i) {
            return fail(fmt::format("node '{}' does not come after its parent", node.name),
                        "list parents first; a node cannot be its own ancestor");
        }
        if (node.parent != none) depths[i] = depths[node.parent] + 1;
        if (depths[i] > limits::node_depth) {
            return fail(fmt::format("node '{}' lies {} levels deep; the limit is {}", node.name,
                                    depths[i], limits::node_depth),
                        "flatten the hierarchy");
        }
        if (!finite(node.rest) || !finite(node.weights)) {
            return fail(fmt::format("node '{}' has a NaN or infinite transform", node.name),
                        export_again);
        }
    }
    return {};
}

Result<void> check_skin(const Model& model, std::size_t index) {
    const Skin& skin = model.skins[index];
    if (skin.joints.size() > limits::joints) {
        return fail(fmt::format("skin {} has {} joints; the limit is {}", index, skin.joints.size(),
                                limits::joints),
                    "export only the joints that deform the mesh");
    }
    if (skin.inverse_binds.size() != skin.joints.size() || !finite(skin.inverse_binds)) {
        return fail(fmt::format("skin {} has a missing or NaN inverse bind matrix", index),
                    export_again);
    }
    for (const std::uint32_t joint : skin.joints) {
        POPULACE_TRY(check_index(joint, model.nodes.size(), "skin", std::to_string(index), "node"));
    }
    return {};
}

Result<void> check_placement(const Model& model, const Mesh& mesh) {
    POPULACE_TRY(check_index(mesh.node, model.nodes.size(), "mesh", mesh.name, "node"));
    POPULACE_TRY(check_index(mesh.material, model.materials.size(), "mesh", mesh.name, "material"));
    if (mesh.morphs.size() > model.nodes[mesh.node].weights.size()) {
        return fail(fmt::format("mesh '{}' has {} morphs, but its node has {} weights", mesh.name,
                                mesh.morphs.size(), model.nodes[mesh.node].weights.size()),
                    export_again);
    }
    if ((mesh.skin == none) != (mesh.influences == 0)) {
        return fail(fmt::format("mesh '{}' has a skin or joint weights, but not both", mesh.name),
                    export_again);
    }
    if (mesh.skin == none) return {};
    POPULACE_TRY(check_index(mesh.skin, model.skins.size(), "mesh", mesh.name, "skin"));
    const auto last = std::max_element(mesh.joints.begin(), mesh.joints.end());
    if (last == mesh.joints.end()) return {};
    return check_index(*last, model.skins[mesh.skin].joints.size(), "mesh", mesh.name, "joint");
}

Result<void> check_track(const Model& model, const Clip& clip, const Track& track) {
    POPULACE_TRY(check_index(track.node, model.nodes.size(), "clip", clip.name, "node"));
    const Node& node = model.nodes[track.node];
    const std::size_t width = value_width(track.property, node);
    const std::size_t per_key = width * (track.interpolation == Interpolation::cubic ? 3 : 1);
    const char* fault = nullptr;
    if (track.times.empty() || width == 0 || track.values.size() != track.times.size() * per_key) {
        fault = "has no keys, or not one value for each key";
    } else if (!finite(track.times) || !finite(track.values)) {
        fault = "has a NaN or infinite key";
    } else if (track.times.front() < 0.0F || track.times.back() > clip.duration) {
        fault = "has keys outside the clip";
    } else if (std::adjacent_find(track.times.begin(), track.times.end(), std::greater_equal<>()) !=
               track.times.end()) {
        fault = "has key times that do not rise";
    }
    if (fault == nullptr) return {};
    return fail(fmt::format("clip '{}': the {} track of node '{}' {}", clip.name,
                            property_name(track.property), node.name, fault),
                export_again);
}

Result<void> check_clip(const Model& model, const Clip& clip) {
    if (!std::isfinite(clip.duration) || clip.duration < 0.0F) {
        return fail(fmt::format("clip '{}' has a negative, NaN or infinite duration", clip.name),
                    export_again);
    }
    std::vector<std::uint8_t> seen(model.nodes.size() * 4);
    for (const Track& track : clip.tracks) {
        POPULACE_TRY(check_track(model, clip, track));
        if (seen[track.node * 4 + static_cast<unsigned>(track.property)]++ != 0) {
            return fail(fmt::format("clip '{}' has two {} tracks for node '{}'", clip.name,
                                    property_name(track.property), model.nodes[track.node].name),
                        "keep one of them");
        }
    }
    return {};
}

}  // namespace

Result<void> validate_vertices(const Mesh& mesh) {
    POPULACE_TRY(check_attribute(mesh, mesh.positions, "position", Need::required));
    POPULACE_TRY(check_attribute(mesh, mesh.normals, "normal", Need::required));
    POPULACE_TRY(check_attribute(mesh, mesh.tangents, "tangent", Need::optional));
    POPULACE_TRY(check_attribute(mesh, mesh.colors, "colour", Need::optional));
    POPULACE_TRY(check_attribute(mesh, mesh.weights, "weight", Need::required, mesh.influences));
    for (const auto& set : mesh.uvs) POPULACE_TRY(check_attribute(mesh, set, "UV", Need::required));
    for (const Morph& morph : mesh.morphs) {
        POPULACE_TRY(check_attribute(mesh, morph.positions, "morph position", Need::required));
        POPULACE_TRY(check_attribute(mesh, morph.normals, "morph normal", Need::optional));
    }
    if (mesh.joints.size() != mesh.weights.size()) {
        return fail(fmt::format("mesh '{}' has not one joint for each weight", mesh.name),
                    export_again);
    }
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0) {
        return fail(fmt::format("mesh '{}' has {} indices, which is no whole number of triangles",
                                mesh.name, mesh.indices.size()),
                    export_again);
    }
    return check_index(*std::max_element(mesh.indices.begin(), mesh.indices.end()),
                       mesh.positions.size(), "mesh", mesh.name, "vertex");
}

Result<void> validate_looks(std::span<const Material> materials, std::span<const Image> images) {
    for (const Material& m : materials) {
        const glm::vec4 scalars(m.metallic, m.roughness, m.normal_scale, m.occlusion_strength);
        bool numbers =
            finite(m.base_color) && finite(m.emissive) && finite(scalars) && finite(m.alpha_cutoff);
        for (const MapSlot& slot : map_slots) {
            const auto& map = m.*slot.map;
            if (!map) continue;
            POPULACE_TRY(check_index(map->image, images.size(), "material", m.name, "image"));
            numbers = numbers && finite(map->uv_matrix());
        }
        if (!numbers) {
            return fail(fmt::format("material '{}' has a NaN or infinite factor", m.name),
                        export_again);
        }
    }
    for (const Image& image : images) {
        const bool whole = image.pixels.size() == std::size_t{image.width} * image.height;
        if (image.pixels.empty() ? image.encoded.empty() : !whole) {
            return fail(fmt::format("image '{}' has {} pixels, but is {} by {}", image.name,
                                    image.pixels.size(), image.width, image.height),
                        "give it all its pixels, or the bytes of an image file");
        }
    }
    return {};
}

Result<void> validate(const Model& model) {
    const auto check = [&]() -> Result<void> {
        POPULACE_TRY(check_nodes(model));
        for (std::size_t i = 0; i < model.skins.size(); ++i) POPULACE_TRY(check_skin(model, i));
        std::size_t vertices = 0;
        for (const Mesh& mesh : model.meshes) {
            POPULACE_TRY(validate_vertices(mesh));
            POPULACE_TRY(check_placement(model, mesh));
            vertices += mesh.positions.size();
        }
        POPULACE_TRY(check_model_size(vertices));
        for (const Clip& clip : model.clips) POPULACE_TRY(check_clip(model, clip));
        return validate_looks(model.materials, model.images);
    };
    return in_file(model.name, check());
}

}  // namespace populace
