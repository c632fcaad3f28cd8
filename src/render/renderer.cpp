#include "populace/renderer.h"

#include "core/fail.h"
#include "render/frame.h"

namespace populace {

struct Renderer::State {
    render::Frame frame;
};

Result<Renderer> Renderer::create(const BakedCrowd& baked, const RendererOptions& options) {
    return create(Scene{.crowd = &baked}, options);
}

Result<Renderer> Renderer::create(const Scene& scene, const RendererOptions& options) {
    Result<render::Frame> frame = render::Frame::create(scene, options);
    POPULACE_TRY(frame);
    return Renderer(std::make_unique<State>(State{std::move(*frame)}));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const std::string& Renderer::device() const {
    return state_->frame.device();
}

Result<FrameReport> Renderer::draw(Crowd& crowd, const Camera& camera, const Lighting& lighting,
                                   Executor& executor, const Wind& wind) {
    return state_->frame.draw(&crowd, camera, lighting, wind, executor);
}

Result<FrameReport> Renderer::draw(const Camera& camera, const Lighting& lighting,
                                   const Wind& wind) {
    SerialExecutor unused;
    return state_->frame.draw(nullptr, camera, lighting, wind, unused);
}

Image Renderer::picture() {
    return state_->frame.picture();
}

Result<Model> Renderer::freeze(Crowd& crowd, MemberId member, Executor& executor) {
    return state_->frame.freeze(crowd, member, executor);
}

}  // namespace populace
