#pragma once

#include "populace/renderer.h"
#include "render/framebuffer.h"

namespace populace::render {

/// The picture and the shadow map that a frame is drawn into.
class Targets {
public:
    [[nodiscard]] static Result<Targets> create(const RendererOptions& options);

    /// Of the picture.
    [[nodiscard]] Result<void> resize(const RendererOptions& options);

    /// Each binds its target and clears its depth.
    void begin_shadow() const;
    void begin_picture() const;

    /// Draws into one quarter of the shadow map from here on.
    void begin_cascade(std::size_t index) const;

    [[nodiscard]] bool multisampled() const { return sampled_.name != 0; }

    /// Averages the picture's samples.
    void resolve() const;

    [[nodiscard]] Image read() const;

private:
    GLsizei width_ = 0;
    GLsizei height_ = 0;
    GLsizei shadow_side_ = 0;
    GLuint shadow_ = 0;
    Framebuffer sampled_;
    Framebuffer resolved_;
};

}  // namespace populace::render
