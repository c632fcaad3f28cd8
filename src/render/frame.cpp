#include "render/frame.h"

#include <chrono>

#include "core/fail.h"

namespace populace::render {
namespace {

auto no_crowd() {
    return fail("the renderer was created without a crowd",
                "pass the same BakedCrowd to Crowd::create and Renderer::create");
}

/// Closes each pass of a frame in turn.
class PassTimer {
public:
    explicit PassTimer(bool waits) : waits_(waits) {}

    /// What has been drawn so far, shadows included.
    FrameReport report;

    void end_pass(const char* name) {
        PassReport& pass = report.passes.emplace_back(PassReport{name});
        pass.draw_calls = std::exchange(report.draw_calls, 0);
        pass.triangles = std::exchange(report.triangles, 0);
        if (!waits_) return;
        glFinish();
        pass.milliseconds = elapsed() - std::exchange(last_, elapsed());
    }

    [[nodiscard]] FrameReport finish() {
        glFinish();
        for (const PassReport& pass : std::span(report.passes).subspan(2)) {
            report.draw_calls += pass.draw_calls;
            report.triangles += pass.triangles;
        }
        report.milliseconds = elapsed();
        return report;
    }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] double elapsed() const {
        return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
    }

    bool waits_;
    Clock::time_point start_ = Clock::now();
    double last_ = 0.0;
};

}  // namespace

Result<Frame> Frame::create(const Scene& scene, const RendererOptions& options,
                            const std::string& defines) {
    if (scene.crowd != nullptr) POPULACE_TRY(validate(*scene.crowd));
    Result<std::unique_ptr<Context>> context = Context::create();
    POPULACE_TRY(context);
    Frame frame;
    frame.context_ = std::move(*context);
    frame.options_ = options;
    frame.land_ = scene.field != nullptr || !scene.ground.empty() || !scene.scenery.empty();
    const Result<Targets> targets = Targets::create(options);
    POPULACE_TRY(targets);
    frame.targets_ = *targets;

    const bool shadows = options.shadow_side > 0;
    const std::string shared = define("SHADOWS", shadows) + define("LAND", frame.land_) +
                               define("WIND", options.foliage == FoliageQuality::high);
    frame.programs_ = Programs(shared);
    if (frame.land_) POPULACE_TRY(frame.add_land(scene));
    if (scene.crowd != nullptr) {
        Result<CrowdPass> crowd = CrowdPass::create(*scene.crowd, shared + defines, shadows);
        POPULACE_TRY(crowd);
        frame.crowd_ = std::move(*crowd);
    }
    const Result<Program> backdrop =
        frame.programs_.link("screen.vert", frame.land_ ? "horizon.frag" : "backdrop.frag", {});
    POPULACE_TRY(backdrop);
    frame.backdrop_ = *backdrop;
    frame.no_vertices_ = make_vertex_array();
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    POPULACE_TRY(check_gl("uploading the scene"));
    return frame;
}

Result<void> Frame::add_land(const Scene& scene) {
    const Result<GLuint> noise = upload_image(wind_image(), {}, false);
    POPULACE_TRY(noise);
    bind_texture(Unit::noise, *noise);
    const bool planted = scene.field != nullptr && options_.foliage != FoliageQuality::off;
    for (const Model& model : scene.scenery)
        POPULACE_TRY(stills_.add(model, false, false, programs_));
    for (const Model& model : scene.ground)
        POPULACE_TRY(stills_.add(model, true, planted, programs_));
    return planted ? set_field(*scene.field, scene.plants) : Result<void>();
}

Result<void> Frame::set_stills(std::span<const Still> stills) {
    context_->make_current();
    return stills_.replace(stills, field_.has_value(), programs_);
}

Result<void> Frame::set_field(const Field& field, std::span<const PlantMesh> plants) {
    if (options_.foliage == FoliageQuality::off) return {};
    context_->make_current();
    if (field_) field_->release();
    field_.reset();
    cover_.forget();
    return FieldPass::create({.field = &field, .plants = plants}, options_, targets_.multisampled(),
                             programs_)
        .map([&](FieldPass&& pass) { field_ = std::move(pass); });
}

Result<void> Frame::resize(std::uint32_t width, std::uint32_t height) {
    if (width == options_.width && height == options_.height) return {};
    context_->make_current();
    options_.width = width;
    options_.height = height;
    return targets_.resize(options_);
}

void Frame::draw_layer(const Shot& shot, std::size_t view, Blending blending, bool with_crowd,
                       FrameReport& report) {
    if (crowd_ && with_crowd) crowd_->draw(shot, view, blending, report);
    if (field_ && blending == Blending::opaque) field_->draw(shot, view, cover_, report);
    stills_.draw(shot, view, blending, cover_, report);
}

void Frame::draw_backdrop(const Shot& shot) const {
    backdrop_.use();
    shot.set(backdrop_, 0);
    backdrop_.set("u_to_ray", screen_to_ray(shot.camera, shot.aspect));
    const Box ground = stills_.ground_bounds(shot.camera.origin);
    backdrop_.set("u_floor",
                  ground.empty() ? static_cast<float>(-shot.camera.origin.y) : ground.min.y);
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

Result<FrameReport> Frame::draw(Crowd* crowd, const Camera& camera, const Lighting& lighting,
                                const Wind& wind, Executor& executor, const Haste& haste) {
    POPULACE_TRY(check_view(camera, lighting, wind));
    PassTimer timer(options_.time_passes);
    FrameReport& report = timer.report;
    context_->make_current();
    const bool with_crowd = crowd != nullptr;
    Shot shot(camera, lighting, wind, options_);
    shot.haste = haste;
    if (options_.shadow_side > 0 && haste.shadows)
        land_ ? shot.fit_cascades() : shot.fit_sun(with_crowd ? crowd->bounds() : Box{});
    if (with_crowd) {
        if (!crowd_) return no_crowd();
        POPULACE_TRY(crowd_->prepare(*crowd, shot, executor));
    }
    if (field_) POPULACE_TRY(field_->prepare(shot, stills_, cover_));
    timer.end_pass("prepare");

    if (shot.view_count > 1) targets_.begin_shadow();
    for (std::size_t view = 1; view < shot.view_count && !shot.abandoned(); ++view) {
        if (land_) targets_.begin_cascade(view - 1);
        for (const Blending blending : {Blending::opaque, Blending::blended})
            draw_layer(shot, view, blending, with_crowd, report);
    }
    report.plants = 0;
    timer.end_pass("shadows");

    // Ground comes last, since the rest hides much of it.
    targets_.begin_picture();
    if (with_crowd && !shot.abandoned()) crowd_->draw(shot, 0, Blending::opaque, report);
    timer.end_pass("crowd");
    if (field_) field_->draw(shot, 0, cover_, report);
    timer.end_pass("plants");
    stills_.draw(shot, 0, Blending::opaque, cover_, report);
    timer.end_pass("scenery");
    glDepthMask(GL_FALSE);
    draw_backdrop(shot);
    ++report.draw_calls;
    timer.end_pass("sky");
    glEnable(GL_BLEND);
    draw_layer(shot, 0, Blending::blended, with_crowd, report);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    targets_.resolve();
    timer.end_pass("blended");
    return check_gl("drawing").map([&] { return timer.finish(); });
}

Image Frame::picture() const {
    context_->make_current();
    return targets_.read();
}

Result<Model> Frame::freeze(Crowd& crowd, MemberId member, Executor& executor) {
    if (!crowd_) return no_crowd();
    context_->make_current();
    return crowd_->freeze(crowd, member, targets_, executor);
}

}  // namespace populace::render
