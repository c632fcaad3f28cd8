#include "render/cover_map.h"

#include <algorithm>

#include "render/textures.h"

namespace populace::render {
namespace {

constexpr double most_cover_texels = 1024;  // On a side.
constexpr double most_cover_samples = 1.5e6;

/// The plants of one class of size.
struct Storey {
    std::vector<glm::vec4> texels;
    glm::dvec3 sums{0.0};  ///< Of `from`, `until` and one, each weighted by cover.
    double plants = 0.0;
};

/// Averages each texel with `radius` more on either side, along rows, and transposes the result.
void blur_across(std::vector<glm::vec4>& texels, int width, int height, int radius) {
    std::vector<glm::vec4> out(texels.size());
    for (int y = 0; y < height; ++y) {
        const glm::vec4* row = &texels[static_cast<std::size_t>(y) * width];
        for (int x = 0; x < width; ++x) {
            glm::vec4 sum(0.0F);
            for (int k = std::max(x - radius, 0); k <= std::min(x + radius, width - 1); ++k)
                sum += row[k] * static_cast<float>(radius + 1 - std::abs(k - x));
            out[static_cast<std::size_t>(x) * height + y] =
                sum / static_cast<float>((radius + 1) * (radius + 1));
        }
    }
    texels = std::move(out);
}

/// The corners, as (x, z), around the cells that hold those ranges.
std::pair<glm::dvec2, glm::dvec2> area_around(const Field& field,
                                              std::span<const PlantRange> ranges) {
    if (ranges.empty()) return {glm::dvec2(0.0), glm::dvec2(1.0)};
    glm::dvec2 low(std::numeric_limits<double>::max());
    glm::dvec2 high = -low;
    for (const PlantRange& range : ranges) {
        const CellView cell = field.cell(range.cell);
        const glm::dvec2 corner(cell.origin.x, cell.origin.z);
        const double side = field.setup().layers[cell.key.layer].cell_size;
        low = glm::min(low, corner);
        high = glm::max(high, corner + side);
    }
    return {low, high};
}

}  // namespace

void CoverMap::update(const Field& field, std::span<const PlantMesh> plants, const Tier& tier) {
    const auto shown = static_cast<double>(field.size() - field.hidden_count());
    if (texture_ != 0 && std::abs(shown - shown_) <= shown_ / 50) return;
    shown_ = shown;
    ++revision_;
    std::vector<PlantRange> ranges;
    field.cull({.thin = false}, ranges);
    const auto [low, high] = area_around(field, ranges);
    const double texel =
        std::max(std::max(high.x - low.x, high.y - low.y) / most_cover_texels, 0.5);
    const glm::ivec2 sides(glm::ceil((high - low) / texel));
    corner_ = low;
    size_ = glm::dvec2(sides) * texel;

    std::array<Storey, 2> storeys;
    for (Storey& storey : storeys)
        storey.texels.resize(static_cast<std::size_t>(sides.x) * sides.y, glm::vec4(0.0F));
    for (const PlantRange& range : ranges) {
        const Species& species = field.setup().species[range.species];
        const PlantMesh& mesh = plants[range.species];
        const bool tall = species.bounds.size().y * (species.scale.min + species.scale.max) > 5.0F;
        Storey& storey = storeys[tall ? 1 : 0];
        const auto count = static_cast<std::uint32_t>(
            std::ceil(range.count * std::min((tall ? 4 : 1) * most_cover_samples / shown, 1.0)));
        const CellView cell = field.cell(range.cell);
        const glm::dvec2 corner = glm::dvec2(cell.origin.x, cell.origin.z) - low;
        double sum = 0.0;
        for (std::uint64_t i = 0; i < count; ++i) {
            const Plant& plant = cell.plants[range.first + i * range.count / count];
            const glm::ivec2 at =
                glm::min(glm::ivec2((corner + glm::dvec2(plant.x, plant.z) * Plant::step) / texel),
                         sides - 1);
            const double cover =
                double{mesh.cover} * plant.scale() * plant.scale() * range.count / count;
            storey.texels[static_cast<std::size_t>(at.y) * sides.x + at.x] +=
                glm::vec4(mesh.color, 1.0F) * static_cast<float>(cover / (texel * texel));
            sum += cover;
        }
        const Thinning thinning = Thinning::of(species, tier.detail, tier.density);
        storey.sums += sum * glm::dvec3(thinning.from, thinning.until, 1.0);
        storey.plants += range.count;
    }

    if (texture_ == 0) texture_ = make_texture(Unit::cover_map, GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    bind_texture(Unit::cover_map, texture_, GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA16F, sides.x, sides.y, 2, 0, GL_RGBA, GL_FLOAT,
                 nullptr);
    for (int s = 0; s < 2; ++s) {
        auto& [texels, sums, count] = storeys[s];
        thinning_[s] = count > 0 && sums.z > 0 ? glm::vec3(glm::dvec2(sums) / sums.z, tier.density)
                                               : glm::vec3(1.0F);
        if (count > 0) {
            const int radius =
                std::clamp(static_cast<int>(std::lround(1.5 * std::sqrt(sums.z / count) / texel)),
                           texel > 10 ? 0 : 1, 12);
            blur_across(texels, sides.x, sides.y, radius);
            blur_across(texels, sides.y, sides.x, radius);
        }
        for (glm::vec4& value : texels) value *= 50.0F / std::max(value.a, 50.0F);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, s, sides.x, sides.y, 1, GL_RGBA, GL_FLOAT,
                        texels.data());
    }
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

void CoverMap::set(const Program& program, const glm::dvec3& origin) const {
    program.set("u_cover_area",
                glm::vec4(glm::vec2(corner_ - glm::dvec2(origin.x, origin.z)), 1.0F / size_));
    program.set("u_low_thinning", thinning_[0]);
    program.set("u_tall_thinning", thinning_[1]);
}

}  // namespace populace::render
