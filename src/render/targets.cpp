#include "render/targets.h"

#include <algorithm>

#include "core/fail.h"
#include "render/context.h"
#include "render/textures.h"

namespace populace::render {
namespace {

GLuint make_shadow_map(GLsizei side) {
    const GLuint map = make_texture(Unit::shadow_map, GL_TEXTURE_2D, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, nullptr);
    const GLuint framebuffer = Framebuffer::create().name;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return framebuffer;
}

void begin(GLuint framebuffer, GLsizei width, GLsizei height) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace

Result<Targets> Targets::create(const RendererOptions& options) {
    POPULACE_TRY(check_texture_side(options.shadow_side, "the shadow map"));
    Targets targets;
    targets.shadow_side_ = static_cast<GLsizei>(options.shadow_side);
    if (options.shadow_side > 0) targets.shadow_ = make_shadow_map(targets.shadow_side_);
    POPULACE_TRY(targets.resize(options));
    glEnable(GL_FRAMEBUFFER_SRGB);
    return targets;
}

Result<void> Targets::resize(const RendererOptions& options) {
    if (options.width == 0 || options.height == 0) {
        return fail(
            fmt::format("the picture would be {} by {} pixels", options.width, options.height),
            "give a size such as 1280x720");
    }
    POPULACE_TRY(check_texture_side(std::max(options.width, options.height), "the picture"));
    width_ = static_cast<GLsizei>(options.width);
    height_ = static_cast<GLsizei>(options.height);
    sampled_.release();
    resolved_.release();

    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    const auto samples = static_cast<GLsizei>(
        options.samples > 1 ? std::min(options.samples, static_cast<std::uint32_t>(most)) : 0);
    resolved_ = Framebuffer::create();
    resolved_.attach_storage(GL_COLOR_ATTACHMENT0, 0, width_, height_);
    if (samples > 0) {
        sampled_ = Framebuffer::create();
        sampled_.attach_storage(GL_COLOR_ATTACHMENT0, samples, width_, height_);
    }
    (samples > 0 ? sampled_ : resolved_)
        .attach_storage(GL_DEPTH_ATTACHMENT, samples, width_, height_);
    POPULACE_TRY(check_gl("making room for the picture"));
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return fail(fmt::format("the driver cannot draw a picture of {} by {} pixels",
                                options.width, options.height),
                    "use a smaller size or a lower quality");
    }
    return {};
}

void Targets::begin_shadow() const {
    begin(shadow_, shadow_side_, shadow_side_);
}

void Targets::begin_cascade(std::size_t index) const {
    const GLsizei side = shadow_side_ / 2;
    glViewport(index % 2 == 0 ? 0 : side, index < 2 ? 0 : side, side, side);
}

void Targets::begin_picture() const {
    begin((multisampled() ? sampled_ : resolved_).name, width_, height_);
}

void Targets::resolve() const {
    if (!multisampled()) return;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, sampled_.name);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.name);
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

Image Targets::read() const {
    Image image{.width = static_cast<std::uint32_t>(width_),
                .height = static_cast<std::uint32_t>(height_)};
    image.pixels.resize(std::size_t{image.width} * image.height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.name);
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    // Cut-outs leave their coverage in the alpha channel.
    for (glm::u8vec4& pixel : image.pixels) pixel.a = 255;
    for (std::size_t y = 0; y < image.height / 2; ++y) {
        glm::u8vec4* row = &image.pixels[y * image.width];
        std::swap_ranges(row, row + image.width,
                         &image.pixels[(image.height - 1 - y) * image.width]);
    }
    return image;
}

}  // namespace populace::render
