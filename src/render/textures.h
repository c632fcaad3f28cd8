#pragma once

#include <cstddef>
#include <span>

#include "populace/image.h"
#include "populace/material.h"
#include "render/program.h"

namespace populace::render {

/// Checks a size against the driver's limit. `what` names the texture in the error.
[[nodiscard]] Result<void> check_texture_side(std::size_t side, std::string_view what);

/// Makes a texture without mipmaps and leaves it bound to `unit`.
GLuint make_texture(Unit unit, GLenum target, GLint filter);

/// Uploads a decoded image, and makes mipmaps down to `last_mip`.
[[nodiscard]] Result<GLuint> upload_image(const Image& image, const Texture& sampling, bool srgb,
                                          int last_mip = 16);

/// Uploads an sRGB image with mipmaps of its own.
[[nodiscard]] Result<GLuint> upload_mips(std::span<const Image> mips, const Texture& sampling);

/// Words that shaders fetch by index, in rows that wrap. It stays bound to its unit.
class WordTexture {
public:
    WordTexture(Unit unit, std::size_t width, std::size_t texel_words);

    [[nodiscard]] Result<void> upload(std::span<const std::byte> bytes, std::string_view what);

private:
    Unit unit_;
    GLuint texture_;
    std::size_t width_;
    std::size_t texel_bytes_;
    std::size_t rows_ = 0;
};

}  // namespace populace::render
