#pragma once

#include <functional>

#include "populace/render_file.h"

namespace populace::project {

/// Draws a frame, given how many came before it.
using DrawFrame = std::function<Result<FrameReport>(std::uint32_t frame)>;

/// Draws that many frames and writes them, as the extension of `output` asks.
[[nodiscard]] Result<RenderFileReport> film(Renderer& renderer, std::uint32_t frames,
                                            const DrawFrame& draw,
                                            const std::filesystem::path& output, Executor& executor,
                                            const RenderFileOptions& options);

/// About how much of a render is done when the first of that many frames starts.
[[nodiscard]] inline double share_before_drawing(std::uint32_t frames) {
    return 0.5 / (0.5 + frames);
}

/// A first frame also compiles shaders and uploads plants, so for a still picture it times another,
/// if that is quick.
[[nodiscard]] Result<FrameReport> draw_warm(std::uint32_t frames,
                                            const std::function<Result<FrameReport>()>& draw);

/// A landscape takes no notice of the options that choose characters.
void warn_of_casting(const StageOptions& stage, Warnings& warnings);

/// `render_file` for a `.foliage`.
[[nodiscard]] Result<RenderFileReport> render_field(const std::filesystem::path& input,
                                                    const std::filesystem::path& output,
                                                    std::uint32_t frames, Executor& executor,
                                                    Warnings& warnings,
                                                    const RenderFileOptions& options);

}  // namespace populace::project
