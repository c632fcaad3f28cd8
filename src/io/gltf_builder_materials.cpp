#include <algorithm>

#include "core/fail.h"
#include "core/maps.h"
#include "core/validate.h"
#include "io/gltf_builder.h"
#include "io/image_codec.h"

namespace populace::io {
namespace {

using Json = nlohmann::json;

int wrap_code(Wrap wrap) {
    return wrap == Wrap::repeat ? 10497 : wrap == Wrap::clamp ? 33071 : 33648;
}

Json sampler_of(const Texture& texture) {
    constexpr int nearest = 9728;
    constexpr int linear = 9729;
    constexpr int nearest_mipmap_linear = 9986;
    constexpr int linear_mipmap_linear = 9987;
    return {{"magFilter", texture.nearest ? nearest : linear},
            {"minFilter", texture.nearest ? nearest_mipmap_linear : linear_mipmap_linear},
            {"wrapS", wrap_code(texture.wrap_u)},
            {"wrapT", wrap_code(texture.wrap_v)}};
}

float fraction(float value) {
    return std::clamp(value, 0.0F, 1.0F);
}

class MaterialWriter {
public:
    /// `image_places` gives the document's index for each image that is used.
    MaterialWriter(GltfBuilder& builder, std::span<const std::uint32_t> image_places)
        : builder_(builder), image_places_(image_places) {}

    Json material(const Material& m) {
        Json out{{"pbrMetallicRoughness", surface(m)}};
        if (!m.name.empty()) out["name"] = m.name;
        if (m.normal_map) {
            Json& map = out["normalTexture"] = reference(*m.normal_map);
            map["scale"] = m.normal_scale;
        }
        if (m.occlusion_map) {
            Json& map = out["occlusionTexture"] = reference(*m.occlusion_map);
            map["strength"] = fraction(m.occlusion_strength);
        }
        add_emission(m, out);
        if (m.alpha_mode == AlphaMode::blend) out["alphaMode"] = "BLEND";
        if (m.alpha_mode == AlphaMode::mask) {
            out["alphaMode"] = "MASK";
            out["alphaCutoff"] = std::max(m.alpha_cutoff, 0.0F);
        }
        if (m.double_sided) out["doubleSided"] = true;
        return out;
    }

private:
    Json surface(const Material& m) {
        const glm::vec4 color = glm::clamp(m.base_color, 0.0F, 1.0F);
        Json out{{"baseColorFactor", {color.r, color.g, color.b, color.a}},
                 {"metallicFactor", fraction(m.metallic)},
                 {"roughnessFactor", fraction(m.roughness)}};
        if (m.base_color_map) out["baseColorTexture"] = reference(*m.base_color_map);
        if (m.rough_metal_map) out["metallicRoughnessTexture"] = reference(*m.rough_metal_map);
        return out;
    }

    void add_emission(const Material& m, Json& out) {
        if (m.emissive_map) out["emissiveTexture"] = reference(*m.emissive_map);
        const float strength = std::max({1.0F, m.emissive.r, m.emissive.g, m.emissive.b});
        const glm::vec3 color = glm::max(m.emissive, 0.0F) / strength;
        if (color != glm::vec3(0.0F)) out["emissiveFactor"] = {color.r, color.g, color.b};
        if (strength > 1.0F) {
            extend(out, "KHR_materials_emissive_strength", {{"emissiveStrength", strength}});
        }
    }

    Json reference(const Texture& texture) {
        const std::uint32_t sampler = find_or_append("samplers", sampler_of(texture));
        const Json pair{{"sampler", sampler}, {"source", image_places_[texture.image]}};
        Json out{{"index", find_or_append("textures", pair)}};
        if (texture.uv_set != 0) out["texCoord"] = texture.uv_set;
        if (texture.uv_matrix() != glm::mat3(1.0F)) {
            extend(out, "KHR_texture_transform",
                   {{"offset", {texture.offset.x, texture.offset.y}},
                    {"rotation", texture.rotation},
                    {"scale", {texture.scale.x, texture.scale.y}}});
        }
        return out;
    }

    void extend(Json& owner, const char* extension, Json value) {
        builder_.use_extension(extension);
        owner["extensions"][extension] = std::move(value);
    }

    std::uint32_t find_or_append(const char* list, const Json& item) {
        const Json& items = builder_.json()[list];
        for (std::uint32_t i = 0; i < items.size(); ++i) {
            if (items[i] == item) return i;
        }
        return builder_.append(list, item);
    }

    GltfBuilder& builder_;
    std::span<const std::uint32_t> image_places_;
};

Json link_to(const Image& image, std::string_view file) {
    std::string uri;
    for (const char c : file) {
        const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                           (c >= '.' && c <= '9') || c == '-' || c == '_';
        uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    Json out{{"uri", std::move(uri)}};
    if (!image.name.empty()) out["name"] = image.name;
    return out;
}

}  // namespace

Result<std::uint32_t> GltfBuilder::add_image(const Image& image) {
    const ImageFormat format = sniff_image(image.encoded);
    Json out{{"mimeType", format == ImageFormat::jpeg ? "image/jpeg" : "image/png"}};
    if (!image.name.empty()) out["name"] = image.name;
    if (format == ImageFormat::png || format == ImageFormat::jpeg) {
        out["bufferView"] = add_view(image.encoded);
    } else {
        const Result<std::vector<std::byte>> png = as_png(image);
        POPULACE_TRY(png);
        out["bufferView"] = add_view(*png);
    }
    return append("images", std::move(out));
}

Result<void> GltfBuilder::add_materials(std::span<const Material> materials,
                                        std::span<const Image> images,
                                        std::span<const std::string> image_files) {
    POPULACE_TRY(validate_looks(materials, images));
    std::vector<std::uint32_t> places(images.size(), none);
    for (const Material& material : materials) {
        for (const MapSlot& slot : map_slots) {
            const std::optional<Texture>& map = material.*slot.map;
            if (!map || places[map->image] != none) continue;
            const Result<std::uint32_t> place =
                image_files.empty()
                    ? add_image(images[map->image])
                    : append("images", link_to(images[map->image], image_files[map->image]));
            POPULACE_TRY(place);
            places[map->image] = *place;
        }
    }
    MaterialWriter writer(*this, places);
    for (const Material& material : materials) append("materials", writer.material(material));
    return {};
}

}  // namespace populace::io
