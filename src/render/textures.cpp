#include "render/textures.h"

#include <algorithm>

#include "core/fail.h"

namespace populace::render {
namespace {

GLint wrap_mode(Wrap wrap) {
    if (wrap == Wrap::repeat) return GL_REPEAT;
    return wrap == Wrap::clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

}  // namespace

Result<void> check_texture_side(std::size_t side, std::string_view what) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (side <= static_cast<std::size_t>(limit)) return {};
    return fail(
        fmt::format("{} would be {} texels on a side; this driver's limit is {}", what, side,
                    limit),
        "ask for a smaller picture or fewer characters, or bake with a lower --max-texture-side");
}

GLuint make_texture(Unit unit, GLenum target, GLint filter) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    bind_texture(unit, texture, target);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

Result<GLuint> upload_image(const Image& image, const Texture& sampling, bool srgb, int last_mip) {
    if (image.pixels.empty()) {
        return fail(fmt::format("image '{}' is not decoded", image.name),
                    "pass it to decode_image, or use read_crowd");
    }
    POPULACE_TRY(
        check_texture_side(std::max(image.width, image.height), "image '" + image.name + "'"));
    const GLuint texture = make_texture(Unit::base_color_map, GL_TEXTURE_2D,
                                        sampling.nearest ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_mode(sampling.wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_mode(sampling.wrap_v));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, last_mip);
    glTexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                 static_cast<GLsizei>(image.width), static_cast<GLsizei>(image.height), 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

Result<GLuint> upload_mips(std::span<const Image> mips, const Texture& sampling) {
    Result<GLuint> texture = upload_image(mips[0], sampling, true, 0);
    POPULACE_TRY(texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, static_cast<GLint>(mips.size() - 1));
    for (std::size_t m = 1; m < mips.size(); ++m) {
        glTexImage2D(GL_TEXTURE_2D, static_cast<GLint>(m), GL_SRGB8_ALPHA8,
                     static_cast<GLsizei>(mips[m].width), static_cast<GLsizei>(mips[m].height), 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, mips[m].pixels.data());
    }
    return texture;
}

WordTexture::WordTexture(Unit unit, std::size_t width, std::size_t texel_words)
    : unit_(unit),
      texture_(make_texture(unit, GL_TEXTURE_2D, GL_NEAREST)),
      width_(width),
      texel_bytes_(4 * texel_words) {}

Result<void> WordTexture::upload(std::span<const std::byte> bytes, std::string_view what) {
    const std::size_t texels = bytes.size() / texel_bytes_;
    const auto width = static_cast<GLsizei>(width_);
    const auto full_rows = static_cast<GLsizei>(texels / width_);
    const auto left_over = static_cast<GLsizei>(texels % width_);
    const GLenum format = texel_bytes_ == 8 ? GL_RG_INTEGER : GL_RGBA_INTEGER;
    bind_texture(unit_, texture_);
    if (const std::size_t rows = (texels + width_ - 1) / width_; rows > rows_) {
        POPULACE_TRY(check_texture_side(std::max(rows, width_), what));
        rows_ = rows;
        glTexImage2D(GL_TEXTURE_2D, 0, texel_bytes_ == 8 ? GL_RG32UI : GL_RGBA32UI, width,
                     static_cast<GLsizei>(rows), 0, format, GL_UNSIGNED_INT, nullptr);
    }
    if (full_rows > 0) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, full_rows, format, GL_UNSIGNED_INT,
                        bytes.data());
    }
    if (left_over > 0) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, full_rows, left_over, 1, format, GL_UNSIGNED_INT,
                        &bytes[(texels - left_over) * texel_bytes_]);
    }
    return {};
}

}  // namespace populace::render
