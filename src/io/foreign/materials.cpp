#include "io/foreign/materials.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>
#include <set>

#include <assimp/material.h>

#include "core/names.h"
#include "io/foreign/pictures.h"

namespace populace::io {
namespace {

/// A map whose image is not yet in the model.
struct Map {
    SharedImage image;
    Texture texture;
};

class MaterialReader {
public:
    MaterialReader(const Import& scene, Model& model)
        : scene_(scene), model_(model), pictures_(scene) {}

    Material read(const SceneMaterial& source) {
        source_ = &source;
        taken_.clear();
        Material material{source.name};
        read_base_color(material);
        read_rough_metal(material);
        read_normal(material);
        material.emissive = source.emissive.value_or(glm::vec3(0.0F));
        material.emissive_map = keep(find({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}));
        if (material.emissive_map) material.emissive = glm::max(material.emissive, 1.0F);
        material.occlusion_map = keep(find({aiTextureType_AMBIENT_OCCLUSION}));
        material.double_sided = source.two_sided.value_or(0.0F) != 0.0F;
        note_unused_maps();
        return material;
    }

    void report(Warnings& warnings) const {
        pictures_.report(warnings);
        const auto warn = [&](const std::set<std::string>& names, const char* what) {
            const std::vector<std::string> list(names.begin(), names.end());
            if (!list.empty()) warnings.push_back(what + quoted_list(list));
        };
        warn(unused_, "specular, height, layered and other such textures are left out: ");
        warn(rotated_, "the rotation of these textures is left out: ");
    }

private:
    /// The first of those maps that the material has and whose image can be read.
    std::optional<Map> find(std::initializer_list<aiTextureType> types) {
        for (const aiTextureType type : types) {
            const auto found = std::ranges::find(source_->maps, type, &SceneMap::type);
            if (found == source_->maps.end()) continue;
            taken_.insert(found->path);
            Map map{pictures_.load(found->path), found->texture};
            if (!map.image) continue;
            if (map.texture.rotation != 0.0F) rotated_.insert(base_name(found->path));
            map.texture.rotation = 0.0F;
            return map;
        }
        return std::nullopt;
    }

    std::optional<Texture> keep(const std::optional<Map>& map) {
        if (!map) return std::nullopt;
        const auto next = static_cast<std::uint32_t>(model_.images.size());
        const auto [entry, fresh] = kept_.try_emplace(map->image, next);
        if (fresh) model_.images.push_back(*map->image);
        Texture texture = map->texture;
        texture.image = entry->second;
        return texture;
    }

    void read_base_color(Material& material) {
        auto base = find({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        // In these formats a texture takes the colour's place, which keeps the tool's default grey.
        if (!base) {
            const auto diffuse = source_->diffuse.value_or(glm::vec3(0.8F));
            const auto plain = source_->base_color.value_or(diffuse);
            material.base_color = glm::vec4(glm::min(plain, 1.0F), 1.0F);
        }
        if (const auto mask = find({aiTextureType_OPACITY})) {
            if (!base) base = Map{nullptr, mask->texture};
            base->image = with_opacity(base->image, mask->image);
            material.alpha_mode = alpha_mode_of(*base->image);
        } else if (const float opacity = source_->opacity.value_or(1.0F);
                   opacity > 0.0F && opacity < 0.999F) {
            // Zero is passed over: exporters disagree on which end of the range is opaque.
            material.base_color.a = opacity;
            material.alpha_mode = AlphaMode::blend;
        }
        material.base_color_map = keep(base);
    }

    /// Inverts the rule by which Blender writes each format's Phong exponent.
    [[nodiscard]] float roughness_from_phong() const {
        const float exponent = std::max(0.0F, source_->shininess.value_or(0.0F));
        if (scene_.from_blender && scene_.format != Format::collada) {
            return 1.0F - std::sqrt(exponent / (scene_.format == Format::obj ? 1000.0F : 100.0F));
        }
        // Walter et al. 2007 give the microfacet width, which is the square of the roughness.
        return std::pow(2.0F / (exponent + 2.0F), 0.25F);
    }

    void read_rough_metal(Material& material) {
        auto rough = find({aiTextureType_DIFFUSE_ROUGHNESS});
        auto metal = find({aiTextureType_METALNESS});
        float metallic = source_->metallic.value_or(0.0F);
        // For FBX, assimp derives a roughness from the exponent unless the material is physical.
        const bool stated =
            source_->roughness && (scene_.format != Format::fbx || source_->metallic);
        const float roughness = stated ? *source_->roughness : roughness_from_phong();
        if (scene_.from_blender) {  // It stores these two in Phong's slots.
            if (!rough) rough = find({aiTextureType_SHININESS});
            if (!metal) metal = find({aiTextureType_REFLECTION});
            if (scene_.format == Format::fbx) metallic = source_->reflectivity.value_or(0.0F);
        }
        material.roughness = rough ? 1.0F : std::clamp(roughness, 0.0F, 1.0F);
        material.metallic = metal ? 1.0F : std::clamp(metallic, 0.0F, 1.0F);
        if (!rough && !metal) return;
        const Map none_given;
        const Map& green = rough.value_or(none_given);
        const Map& blue = metal.value_or(none_given);
        material.rough_metal_map = keep(Map{pictures_.pack_rough_metal(green.image, blue.image),
                                            rough ? green.texture : blue.texture});
    }

    void read_normal(Material& material) {
        auto map = find({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
        // The same slots hold height maps and normal maps, so only the pixels can tell.
        if (map && is_grey(*map->image)) {
            unused_.insert(map->image->name);
            return;
        }
        material.normal_map = keep(map);
    }

    void note_unused_maps() {
        for (const SceneMap& map : source_->maps) {
            if (!taken_.contains(map.path)) unused_.insert(base_name(map.path));
        }
    }

    const Import& scene_;
    Model& model_;
    Pictures pictures_;
    std::map<SharedImage, std::uint32_t> kept_;
    std::set<std::string> unused_;
    std::set<std::string> rotated_;
    const SceneMaterial* source_ = nullptr;
    std::set<std::string> taken_;  ///< The paths that the current material has been asked for.
};

}  // namespace

void add_materials(const Import& scene, Model& model, Warnings& warnings) {
    MaterialReader reader(scene, model);
    std::map<std::uint32_t, std::uint32_t> indices;
    for (Mesh& mesh : model.meshes) {
        const auto next = static_cast<std::uint32_t>(model.materials.size());
        const auto [entry, fresh] = indices.try_emplace(mesh.material, next);
        if (fresh) {
            model.materials.push_back(mesh.material < scene.materials.size()
                                          ? reader.read(scene.materials[mesh.material])
                                          : Material{});
        }
        mesh.material = entry->second;
    }
    reader.report(warnings);
}

}  // namespace populace::io
