#pragma once

#include <epoxy/gl.h>

#include "populace/renderer.h"

namespace populace::render {

/// The picture and the shadow map that a frame is drawn into.
class Targets {
public:
    [[nodiscard]] static Result<Targets> create(const RendererOptions& options);

    /// Each binds its target and clears its depth.
    void begin_shadow() const;
    void begin_picture() const;

    /// Draws into one quarter of the shadow map from here on.
    void begin_cascade(std::size_t index) const;

    [[nodiscard]] bool multisampled() const { return sampled_ != resolved_; }

    /// Averages the picture's samples.
    void resolve() const;

    [[nodiscard]] Image read() const;

private:
    GLsizei width_ = 0;
    GLsizei height_ = 0;
    GLsizei shadow_side_ = 0;
    GLuint shadow_ = 0;
    GLuint sampled_ = 0;
    GLuint resolved_ = 0;
};

}  // namespace populace::render
