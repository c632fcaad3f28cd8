#pragma once

#include <vector>

#include <epoxy/gl.h>

namespace populace::render {

/// A framebuffer with what is attached to it, for those that go before their context does.
struct Framebuffer {
    GLuint name = 0;
    GLuint texture = 0;
    std::vector<GLuint> storages;

    /// It is left bound.
    [[nodiscard]] static Framebuffer create() {
        Framebuffer made;
        glGenFramebuffers(1, &made.name);
        glBindFramebuffer(GL_FRAMEBUFFER, made.name);
        return made;
    }

    /// Depth, or sRGB colour. The framebuffer must be bound.
    void attach_storage(GLenum attachment, GLsizei samples, GLsizei width, GLsizei height) {
        glGenRenderbuffers(1, &storages.emplace_back());
        glBindRenderbuffer(GL_RENDERBUFFER, storages.back());
        const GLenum format =
            attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT24 : GL_SRGB8_ALPHA8;
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storages.back());
    }

    void release() {
        glDeleteFramebuffers(1, &name);
        glDeleteTextures(1, &texture);
        glDeleteRenderbuffers(static_cast<GLsizei>(storages.size()), storages.data());
        *this = {};
    }
};

}  // namespace populace::render
