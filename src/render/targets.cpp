#include "render/targets.h"

#include <algorithm>

#include "core/fail.h"
#include "render/context.h"
#include "render/textures.h"

namespace populace::render {
namespace {

GLuint make_framebuffer() {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

void attach_storage(GLenum attachment, GLsizei samples, GLsizei width, GLsizei height) {
    GLuint storage = 0;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    const GLenum format =
        attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT24 : GL_SRGB8_ALPHA8;
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

GLuint make_shadow_map(GLsizei side) {
    const GLuint map = make_texture(Unit::shadow_map, GL_TEXTURE_2D, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, nullptr);
    const GLuint framebuffer = make_framebuffer();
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
    if (options.width == 0 || options.height == 0) {
        return fail(
            fmt::format("the picture would be {} by {} pixels", options.width, options.height),
            "give a size such as 1280x720");
    }
    POPULACE_TRY(check_texture_side(std::max(options.width, options.height), "the picture"));
    POPULACE_TRY(check_texture_side(options.shadow_side, "the shadow map"));
    Targets targets;
    targets.width_ = static_cast<GLsizei>(options.width);
    targets.height_ = static_cast<GLsizei>(options.height);
    targets.shadow_side_ = static_cast<GLsizei>(options.shadow_side);
    if (options.shadow_side > 0) targets.shadow_ = make_shadow_map(targets.shadow_side_);

    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    const auto samples = static_cast<GLsizei>(
        options.samples > 1 ? std::min(options.samples, static_cast<std::uint32_t>(most)) : 0);
    targets.resolved_ = make_framebuffer();
    attach_storage(GL_COLOR_ATTACHMENT0, 0, targets.width_, targets.height_);
    targets.sampled_ = samples > 0 ? make_framebuffer() : targets.resolved_;
    if (samples > 0) attach_storage(GL_COLOR_ATTACHMENT0, samples, targets.width_, targets.height_);
    attach_storage(GL_DEPTH_ATTACHMENT, samples, targets.width_, targets.height_);
    POPULACE_TRY(check_gl("making room for the picture"));
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return fail(fmt::format("the driver cannot draw a picture of {} by {} pixels",
                                options.width, options.height),
                    "use a smaller size or a lower quality");
    }
    glEnable(GL_FRAMEBUFFER_SRGB);
    return targets;
}

void Targets::begin_shadow() const {
    begin(shadow_, shadow_side_, shadow_side_);
}

void Targets::begin_cascade(std::size_t index) const {
    const GLsizei side = shadow_side_ / 2;
    glViewport(index % 2 == 0 ? 0 : side, index < 2 ? 0 : side, side, side);
}

void Targets::begin_picture() const {
    begin(sampled_, width_, height_);
}

void Targets::resolve() const {
    if (sampled_ == resolved_) return;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, sampled_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

Image Targets::read() const {
    Image image{.width = static_cast<std::uint32_t>(width_),
                .height = static_cast<std::uint32_t>(height_)};
    image.pixels.resize(std::size_t{image.width} * image.height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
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
