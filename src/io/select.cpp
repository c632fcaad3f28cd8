#include "io/select.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "core/fail.h"
#include "core/maps.h"
#include "core/names.h"
#include "populace/image_io.h"

namespace populace::io {
namespace {

bool matches(const Model& model, const Mesh& mesh, std::string_view glob) {
    return glob_match(glob, mesh.name) || glob_match(glob, model.nodes[mesh.node].name);
}

/// Keeps the items that `references` name, in their order, and renumbers the references.
template <class Item>
void keep_referenced(std::vector<Item>& items, std::span<std::uint32_t* const> references) {
    std::vector<std::uint32_t> places(items.size(), none);
    for (const std::uint32_t* reference : references) places.at(*reference) = 0;
    std::vector<Item> kept;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (places[i] == none) continue;
        places[i] = static_cast<std::uint32_t>(kept.size());
        kept.push_back(std::move(items[i]));
    }
    for (std::uint32_t* reference : references) *reference = places[*reference];
    items = std::move(kept);
}

void set_base_color_image(Material& material, std::uint32_t image) {
    glm::vec4& color = material.base_color;
    // Tools give an untextured material some grey, which would darken the picture.
    if (!material.base_color_map && color.r == color.g && color.g == color.b) {
        color = glm::vec4(1.0F, 1.0F, 1.0F, color.a);
    }
    Texture texture = material.base_color_map.value_or(Texture{});
    texture.image = image;
    material.base_color_map = texture;
}

/// For each material, whether no mesh could show a texture on it.
std::vector<bool> only_on_meshes_without_uvs(const Model& model) {
    std::vector<bool> unmapped(model.materials.size(), true);
    for (const Mesh& mesh : model.meshes) {
        if (!mesh.uvs.empty()) unmapped[mesh.material] = false;
    }
    return unmapped;
}

Result<void> apply(const MaterialImage& supply, Model& model, Findings& findings) {
    Result<Image> image = read_image(supply.file);
    POPULACE_TRY(image);
    model.images.push_back(std::move(*image));
    const std::vector<bool> unmapped = only_on_meshes_without_uvs(model);
    bool used = false;
    for (std::size_t m = 0; m < model.materials.size(); ++m) {
        Material& material = model.materials[m];
        const bool wanted = supply.material.empty() ? !material.base_color_map && !unmapped[m]
                                                    : glob_match(supply.material, material.name);
        if (!wanted) continue;
        set_base_color_image(material, static_cast<std::uint32_t>(model.images.size() - 1));
        used = true;
    }
    if (used || model.materials.empty()) return {};
    if (supply.material.empty()) {
        findings.add("every material has a texture already or has no UVs, so these are not used",
                     supply.file);
    } else {
        findings.add(fmt::format("its materials are {}, so no texture is supplied for",
                                 quoted_list(names_of(model.materials))),
                     supply.material);
    }
    return {};
}

}  // namespace

Result<void> select_meshes(Model& model, std::string_view glob) {
    const auto unwanted = [&](const Mesh& mesh) { return !matches(model, mesh, glob); };
    if (!std::all_of(model.meshes.begin(), model.meshes.end(), unwanted)) {
        std::erase_if(model.meshes, unwanted);
        return {};
    }
    std::set<std::string> parts;
    for (const Mesh& mesh : model.meshes) parts.insert(model.nodes[mesh.node].name);
    const std::vector<std::string> names(parts.begin(), parts.end());
    return fail(fmt::format("no mesh or node matches '{}'", glob),
                names.empty() ? "the file has no meshes; leave out the '#' and what follows it"
                              : "choose among " + quoted_list(names, 30));
}

std::vector<std::string> exclude_meshes(Model& model, std::span<const std::string> globs,
                                        Findings& findings) {
    std::vector<std::string> idle;
    for (const std::string& glob : globs) {
        const auto match = [&](const Mesh& mesh) { return matches(model, mesh, glob); };
        if (std::none_of(model.meshes.begin(), model.meshes.end(), match)) idle.push_back(glob);
    }
    const std::size_t erased = std::erase_if(model.meshes, [&](const Mesh& mesh) {
        return std::any_of(globs.begin(), globs.end(),
                           [&](const std::string& glob) { return matches(model, mesh, glob); });
    });
    if (erased > 0 && model.meshes.empty()) findings.add("every mesh is excluded");
    return idle;
}

Result<void> supply_textures(Model& model, std::span<const MaterialImage> textures,
                             Findings& findings) {
    std::vector<MaterialImage> supplies(textures.begin(), textures.end());
    std::stable_partition(supplies.begin(), supplies.end(),
                          [](const MaterialImage& supply) { return !supply.material.empty(); });
    for (const MaterialImage& supply : supplies) POPULACE_TRY(apply(supply, model, findings));
    return {};
}

void drop_unused_materials(Model& model) {
    std::vector<std::uint32_t*> references;
    references.reserve(model.meshes.size());
    for (Mesh& mesh : model.meshes) references.push_back(&mesh.material);
    keep_referenced(model.materials, references);
}

void drop_unused_images(Model& model) {
    std::vector<std::uint32_t*> references;
    for (Material& material : model.materials) {
        for (const MapSlot& slot : map_slots) {
            if (auto& map = material.*slot.map) references.push_back(&map->image);
        }
    }
    keep_referenced(model.images, references);
}

}  // namespace populace::io
