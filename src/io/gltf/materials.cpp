#include <algorithm>
#include <map>

#include <glm/gtc/type_ptr.hpp>

#include "core/fail.h"
#include "io/gltf/stages.h"
#include "io/gltf/uri.h"
#include "populace/image_io.h"

namespace populace::io::gltf {
namespace {

template <class Vector>
Vector vector_or(const tinygltf::Value& value, Vector fallback) {
    if (std::cmp_not_equal(value.ArrayLen(), Vector::length())) return fallback;
    for (int i = 0; i < Vector::length(); ++i) fallback[i] = number_or(value.Get(i), fallback[i]);
    return fallback;
}

Wrap wrap_of(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

/// A material's use of a texture, which tinygltf has four ways to say.
struct TextureUse {
    int index = -1;
    int uv_set = 0;
    const tinygltf::Value& transform;
};

template <class Info>
TextureUse use_of(const Info& info) {
    return {info.index, info.texCoord, extension(info.extensions, "KHR_texture_transform")};
}

TextureUse use_of(const tinygltf::Value& info) {
    return {integer_or(member(info, "index"), -1), integer_or(member(info, "texCoord"), 0),
            member(member(info, "extensions"), "KHR_texture_transform")};
}

void read_factors(const tinygltf::Material& source, Material& material) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    const tinygltf::Value& glow = extension(source.extensions, "KHR_materials_emissive_strength");
    material.name = source.name;
    material.base_color = glm::make_vec4(pbr.baseColorFactor.data());
    material.metallic = static_cast<float>(pbr.metallicFactor);
    material.roughness = static_cast<float>(pbr.roughnessFactor);
    material.emissive = glm::vec3(glm::make_vec3(source.emissiveFactor.data())) *
                        number_or(member(glow, "emissiveStrength"), 1.0F);
    material.normal_scale = static_cast<float>(source.normalTexture.scale);
    material.occlusion_strength = static_cast<float>(source.occlusionTexture.strength);
    if (source.alphaMode == "MASK") material.alpha_mode = AlphaMode::mask;
    if (source.alphaMode == "BLEND") material.alpha_mode = AlphaMode::blend;
    material.alpha_cutoff = static_cast<float>(source.alphaCutoff);
    material.double_sided = source.doubleSided;
}

/// Reads materials, and each image once, when a material first needs it.
class MaterialReader {
public:
    MaterialReader(Document& document, Model& model) : document_(document), model_(model) {}

    Result<void> read(const tinygltf::Material& source, const std::string& name, Material& out) {
        read_factors(source, out);
        const tinygltf::Value& glossy =
            extension(source.extensions, "KHR_materials_pbrSpecularGlossiness");
        if (glossy.IsObject()) {
            document_.findings.add("specular-glossiness is approximated by its diffuse colour, in",
                                   name);
            out.base_color = vector_or(member(glossy, "diffuseFactor"), glm::vec4(1.0F));
            out.metallic = 0.0F;
            // A map would scale the glossiness down by an unknown amount.
            const float share = glossy.Has("specularGlossinessTexture") ? 0.5F : 1.0F;
            out.roughness = 1.0F - share * number_or(member(glossy, "glossinessFactor"), 1.0F);
            POPULACE_TRY(read_map(use_of(member(glossy, "diffuseTexture")), out.base_color_map));
        } else {
            const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
            POPULACE_TRY(read_map(use_of(pbr.baseColorTexture), out.base_color_map));
            POPULACE_TRY(read_map(use_of(pbr.metallicRoughnessTexture), out.rough_metal_map));
        }
        POPULACE_TRY(read_map(use_of(source.normalTexture), out.normal_map));
        POPULACE_TRY(read_map(use_of(source.emissiveTexture), out.emissive_map));
        return read_map(use_of(source.occlusionTexture), out.occlusion_map);
    }

private:
    Result<void> read_map(const TextureUse& use, std::optional<Texture>& map) {
        if (use.index == -1) return {};
        const tinygltf::Model& gltf = document_.gltf;
        POPULACE_TRY(check_index(use.index, gltf.textures.size(), "texture"));
        const tinygltf::Texture& source = gltf.textures[use.index];
        const Result<std::uint32_t> image = image_of(source, use.index);
        POPULACE_TRY(image);

        Texture texture;
        texture.image = *image;
        texture.uv_set = integer_or(member(use.transform, "texCoord"), use.uv_set);
        texture.offset = vector_or(member(use.transform, "offset"), glm::vec2(0.0F));
        texture.rotation = number_or(member(use.transform, "rotation"), 0.0F);
        texture.scale = vector_or(member(use.transform, "scale"), glm::vec2(1.0F));
        if (source.sampler != -1) {
            POPULACE_TRY(check_index(source.sampler, gltf.samplers.size(), "sampler"));
            const tinygltf::Sampler& sampler = gltf.samplers[source.sampler];
            texture.wrap_u = wrap_of(sampler.wrapS);
            texture.wrap_v = wrap_of(sampler.wrapT);
            texture.nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
        }
        if (texture.image != none) map = texture;
        return {};
    }

    /// The model's image for a texture, or `none`. A PNG or JPEG is preferred to its WebP twin,
    /// since it can be written out again as it is, with no extension.
    Result<std::uint32_t> image_of(const tinygltf::Texture& texture, int index) {
        const int webp =
            integer_or(member(extension(texture.extensions, "EXT_texture_webp"), "source"), -1);
        if (texture.source == -1 && webp == -1) {
            document_.findings.add("textures with no PNG, JPEG or WebP image are left out",
                                   label(texture.name, index));
        }
        for (const int source : {texture.source, webp}) {
            if (source == -1) continue;
            POPULACE_TRY(check_index(source, document_.images.size(), "image"));
            const auto [place, is_new] = images_.try_emplace(source, none);
            if (is_new) POPULACE_TRY(load_image(source, place->second));
            if (place->second != none) return place->second;
        }
        return none;
    }

    Result<void> load_image(int index, std::uint32_t& place) {
        const Source& source = document_.images[index];
        const std::string file = is_data_uri(source.uri) ? "" : percent_decoded(source.uri);
        const std::string name = label(file.empty() ? source.name : file, index);
        Image image;
        image.name =
            source.name.empty() ? std::filesystem::path(file).stem().string() : source.name;
        if (source.view != -1) {
            const Result<Bytes> view = within("image", name, open_view(document_, source.view));
            POPULACE_TRY(view);
            image.encoded.assign(view->begin(), view->end());
        } else if (auto bytes = read_uri(source.uri, document_.path)) {
            image.encoded = std::move(*bytes);
        } else if (!is_data_uri(source.uri)) {
            document_.findings.add("textures are missing, and are left out", name);
            return {};
        }
        if (const Result<void> decoded = decode_image(image); !decoded) {
            document_.findings.add(fmt::format("textures cannot be decoded ({}), and are left out",
                                               decoded.error().cause),
                                   name);
            return {};
        }
        POPULACE_TRY(reserve(document_, image.pixels.size(), sizeof(glm::u8vec4)));
        place = static_cast<std::uint32_t>(model_.images.size());
        model_.images.push_back(std::move(image));
        return {};
    }

    Document& document_;
    Model& model_;
    std::map<int, std::uint32_t> images_;  ///< From the file's index to the model's, or `none`.
};

}  // namespace

Result<void> read_materials(Document& document, Model& model) {
    std::map<std::uint32_t, std::uint32_t> places;
    for (const Mesh& mesh : model.meshes) places[mesh.material] = none;
    MaterialReader reader(document, model);
    for (auto& [index, place] : places) {
        place = static_cast<std::uint32_t>(model.materials.size());
        Material& material = model.materials.emplace_back();
        if (index == none) {
            material = {.name = "default", .metallic = 1.0F};  // As glTF defines it.
            continue;
        }
        const tinygltf::Material& source = document.gltf.materials[index];
        const std::string name = label(source.name, index);
        POPULACE_TRY(within("material", name, reader.read(source, name, material)));
    }
    for (Mesh& mesh : model.meshes) mesh.material = places[mesh.material];
    return {};
}

}  // namespace populace::io::gltf
