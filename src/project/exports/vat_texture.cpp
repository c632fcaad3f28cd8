#include "project/exports/vat_texture.h"

#include <bit>

#include "project/exports/frame_rates.h"

// Sides are powers of two, since Unity resamples other textures as it imports them.
namespace populace::project {
namespace {

/// Engines keep three channels of 16 bits in a texel of four.
constexpr std::size_t texel_bytes = 8;

glm::vec3 to_blender(const glm::vec3& v) {
    return {v.x, -v.z, v.y};
}

/// For a value from 0 to 1. Scaled thus, a float has a half's exponent, even a subnormal one's.
std::uint16_t to_half(float value) {
    return static_cast<std::uint16_t>((std::bit_cast<std::uint32_t>(value * 0x1p-112F) + 0x1000U) >>
                                      13U);
}

float from_half(std::uint32_t half) {
    return std::bit_cast<float>(half << 13U) * 0x1p112F;
}

std::size_t blocks_of(std::size_t vertices, std::size_t width) {
    return (vertices + width - 1) / width;
}

std::size_t tallest(std::size_t width, const ExportFolderOptions& options) {
    return std::bit_floor(std::min<std::size_t>(options.max_texture_side,
                                                options.max_animation_bytes / texel_bytes / width));
}

/// The smallest that holds them, and of those the squarest.
io::DeepImage blank_image(std::size_t vertices, std::size_t frames,
                          const ExportFolderOptions& options) {
    const auto cost = [](const glm::u64vec2& s) {
        return std::pair(s.x * s.y, std::max(s.x, s.y));
    };
    std::optional<glm::u64vec2> best;
    for (std::size_t width = 4; width <= options.max_texture_side; width *= 2) {
        const glm::u64vec2 size(width, std::bit_ceil(2 * blocks_of(vertices, width) * frames));
        if (size.y <= tallest(width, options) && (!best || cost(size) <= cost(*best))) best = size;
    }
    const glm::uvec2 size(best.value_or(glm::u64vec2(0)));
    return {size.x, size.y, std::vector(std::size_t{size.x} * size.y, glm::u16vec3(0))};
}

}  // namespace

std::size_t vat_room(std::size_t vertices, const ExportFolderOptions& options) {
    std::size_t room = 0;
    for (std::size_t width = 4; width <= options.max_texture_side; width *= 2)
        room = std::max(room, tallest(width, options) / 2 / blocks_of(vertices, width));
    return room;
}

Box vat_range(Performer& performer, std::span<const Sampling> samplings,
              std::span<const PosedVertex> rest) {
    std::vector<Box> seen(performer.workers());
    performer.play(samplings, [&](std::uint32_t, std::span<const PosedVertex> posed, unsigned w) {
        Box box = seen[w];
        for (std::size_t v = 0; v < posed.size(); ++v)
            box.add(to_blender(posed[v].position - rest[v].position));
        seen[w] = box;
    });
    Box range;
    for (const Box& box : seen) range.add(box);
    // Adding zero leaves no minus zero, whose place would depend on the order of the workers.
    return {range.min + 0.0F, glm::max(range.max + 0.0F, range.min + 1e-6F)};
}

float vat_rounding(const Box& range, VatImage format) {
    return glm::length(range.size()) * (format == VatImage::exr ? 0x1p-12F : 0x1p-17F);
}

VatTexture::VatTexture(Performer& performer, std::span<const Sampling> samplings,
                       std::span<const PosedVertex> rest, const ExportFolderOptions& options)
    : rest_(rest),
      frames_(frames_in(samplings)),
      format_(options.image),
      range_(vat_range(performer, samplings, rest)),
      image_(blank_image(rest.size(), frames_, options)) {
    const std::size_t normals = image_.texels.size() / 2;
    const glm::vec3 size = range_.size();
    performer.play(samplings, [&](std::uint32_t f, std::span<const PosedVertex> posed, unsigned) {
        for (std::size_t v = 0; v < posed.size(); ++v) {
            const glm::vec3 offset = to_blender(posed[v].position - rest[v].position);
            const std::size_t at = place(v, f);
            image_.texels[at] = texel_of((offset - range_.min) / size);
            image_.texels[at + normals] = texel_of(to_blender(posed[v].normal()) * 0.5F + 0.5F);
        }
    });
}

std::size_t VatTexture::place(std::size_t vertex, std::size_t frame) const {
    const std::size_t column = vertex & (image_.width - 1);
    return (vertex - column) * frames_ + frame * image_.width + column;
}

glm::u16vec3 VatTexture::texel_of(const glm::vec3& shares) const {
    glm::u16vec3 texel;
    for (int c = 0; c < 3; ++c) {
        const float share = shares[c] > 0.0F ? std::min(shares[c], 1.0F) : 0.0F;
        texel[c] = format_ == VatImage::exr
                       ? to_half(share)
                       : static_cast<std::uint16_t>(std::lrint(share * 65535.0F));
    }
    return texel;
}

glm::vec2 VatTexture::uv(std::size_t vertex) const {
    const std::size_t at = place(vertex, 0);
    return (glm::vec2(at % image_.width, at / image_.width) + 0.5F) /
           glm::vec2(image_.width, image_.height);
}

void VatTexture::decode(std::size_t frame, std::span<PosedVertex> out) const {
    const glm::vec3 size = range_.size();
    for (std::size_t v = 0; v < out.size(); ++v) {
        const glm::u16vec3 t = image_.texels[place(v, frame)];
        const glm::vec3 shares = format_ == VatImage::exr
                                     ? glm::vec3(from_half(t.x), from_half(t.y), from_half(t.z))
                                     : glm::vec3(t) / 65535.0F;
        const glm::vec3 offset = range_.min + shares * size;
        out[v].position = rest_[v].position + glm::vec3(offset.x, offset.z, -offset.y);
    }
}

}  // namespace populace::project
