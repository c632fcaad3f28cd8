#include "project/profile_source.h"

#include <algorithm>
#include <charconv>

#include "core/fail.h"
#include "core/names.h"
#include "populace/caps.h"
#include "populace/image_io.h"

namespace populace::project {
namespace {

/// From `WIDTH` or `WIDTHxHEIGHT`. What is not given is zero.
std::optional<glm::vec2> parse_sides(std::string_view text) {
    glm::vec2 sides(0.0F);
    for (int i = 0; i < 2 && !text.empty(); ++i) {
        if (text[0] != (i == 0 ? ':' : 'x')) return std::nullopt;
        const auto [end, fault] =
            std::from_chars(text.data() + 1, text.data() + text.size(), sides[i]);
        if (fault != std::errc() || !(sides[i] > 0.0F && sides[i] < 1e6F)) return std::nullopt;
        text.remove_prefix(end - text.data());
    }
    return text.empty() ? std::optional(sides) : std::nullopt;
}

/// Enough to be within the tolerance, and to shade smoothly.
std::uint32_t sides_for(float diameter, float tolerance) {
    const float sides = glm::pi<float>() * std::sqrt(diameter / (4 * tolerance));
    return 4 * static_cast<std::uint32_t>(std::clamp(std::ceil(sides / 4), 8.0F, 256.0F));
}

Result<Section> built_in(const std::string& name, std::string_view size,
                         const SweepFilesOptions& options) {
    const std::optional<glm::vec2> sides = parse_sides(size);
    const bool has_height = name == "rectangle" || name == "tunnel";
    if (!sides || (sides->y > 0.0F && !has_height)) {
        return fail("its size is not understood", fmt::format("write it in metres, such as {}:{}",
                                                              name, has_height ? "8x6" : "2.5"));
    }
    if (sides->x > 0.0F && options.profile_width)
        return fail("its width is given twice", "leave out --profile-width, or the size after ':'");
    const auto width = [&](float usual) {
        return sides->x > 0.0F ? sides->x : options.profile_width.value_or(usual);
    };
    if (name == "circle")
        return circle_section(width(1), sides_for(width(1), options.sweep.tolerance));
    if (name == "rectangle") return rectangle_section(width(1), sides->y);
    if (name == "road") return road_section(width(7));
    return tunnel_section(width(8), sides->y);
}

Result<void> add_maps(std::span<const MaterialImage> supplies,
                      std::optional<Texture> Material::*slot, Model& model) {
    for (const bool named : {false, true}) {
        for (const MaterialImage& supply : supplies) {
            if (supply.material.empty() == named) continue;
            const std::string glob = named ? supply.material : "*";
            const auto chosen = [&](const Material& m) {
                return glob_match(glob, m.name) && (named || &m != &model.materials.back());
            };
            if (std::none_of(model.materials.begin(), model.materials.end(), chosen))
                return tl::unexpected<Error>(
                    no_such_name({}, "material", glob, names_of(model.materials)));
            Result<Image> image = read_image(supply.file);
            POPULACE_TRY(image);
            for (Material& material : model.materials) {
                if (!chosen(material)) continue;
                material.*slot = Texture{static_cast<std::uint32_t>(model.images.size())};
                if (slot == &Material::base_color_map) material.base_color = glm::vec4(1.0F);
            }
            model.images.push_back(std::move(*image));
        }
    }
    return {};
}

}  // namespace

Result<Section> section_from(const std::filesystem::path& profile, Warnings& warnings,
                             const SweepFilesOptions& options) {
    const std::string text = profile.string();
    const std::string name = text.substr(0, text.find(':'));
    const std::vector<std::string> known{"circle", "rectangle", "road", "tunnel"};
    std::error_code absent;
    const bool is_file = std::filesystem::is_regular_file(profile, absent);
    if (!is_file && std::count(known.begin(), known.end(), name) > 0)
        return built_in(name, std::string_view(text).substr(name.size()), options);
    if (!is_file && name.find_first_of("./") == std::string::npos) {
        return fail("there is no such file or built-in profile",
                    fmt::format("give a file, or one of {}", quoted_list(known)));
    }
    Result<Section> section = read_section(
        profile, warnings, {options.profile_width, options.sweep.tolerance, options.open_profile});
    POPULACE_TRY(section);
    if (options.sweep.caps && section->caps.empty()) POPULACE_TRY(fill_caps(*section));
    return section;
}

float width_of(const Section& section) {
    Box box;
    for (const Outline& outline : section.outlines) {
        for (const glm::vec2& point : outline.points) box.add(glm::vec3(point, 0.0F));
    }
    return std::max(box.size().x, box.size().y);
}

void settle_kind(Curve& curve, const SweepFilesOptions& options) {
    const std::vector<CurvePoint>& points = curve.points;
    const bool returns = points.size() > 3 && points.front().position == points.back().position;
    if (curve.closed && !returns && options.closed == false) curve.points.push_back(points.front());
    curve.kind = options.curve.value_or(curve.kind);
    curve.closed = options.closed.value_or(curve.closed || returns);
}

Result<void> add_sweep_materials(const Section& section, const SweepFilesOptions& options,
                                 Model& model) {
    model.materials = section.materials;
    if (model.materials.empty())
        model.materials.push_back(
            {.name = "surface", .base_color = {0.55F, 0.55F, 0.57F, 1.0F}, .roughness = 0.6F});
    model.materials.push_back({.name = unique_name("section", names_of(model.materials)),
                               .base_color = {0.32F, 0.3F, 0.28F, 1.0F}});
    for (const Outline& outline : section.outlines) {
        if (outline.closed) continue;
        // A sheet has no inside to hide.
        if (outline.materials.empty()) model.materials[0].double_sided = true;
        for (const std::uint32_t material : outline.materials)
            model.materials[material].double_sided = true;
    }
    POPULACE_TRY(add_maps(options.textures, &Material::base_color_map, model));
    return add_maps(options.normal_maps, &Material::normal_map, model);
}

}  // namespace populace::project
