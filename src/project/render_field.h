#pragma once

#include <functional>

#include "populace/pipelines.h"

namespace populace::project {

/// Draws a frame, given how many came before it.
using DrawFrame = std::function<Result<FrameReport>(std::uint32_t frame)>;

/// Draws that many frames and writes them, as the extension of `output` asks.
[[nodiscard]] Result<RenderReport> film(Renderer& renderer, std::uint32_t frames,
                                        const DrawFrame& draw, const std::filesystem::path& output,
                                        const RenderFileOptions& options);

/// `render_file` for a `.foliage`.
[[nodiscard]] Result<RenderReport> render_field(const std::filesystem::path& input,
                                                const std::filesystem::path& output,
                                                std::uint32_t frames, Executor& executor,
                                                Warnings& warnings,
                                                const RenderFileOptions& options);

}  // namespace populace::project
