#include <cmath>

#include "core/fail.h"
#include "core/limits.h"
#include "core/names.h"
#include "populace/crowd_io.h"
#include "populace/field_io.h"
#include "populace/image_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "populace/internal/stages.h"
#include "populace/render_file.h"
#include "project/bake_sources.h"
#include "project/casting.h"
#include "project/outputs.h"
#include "project/render_field.h"
#include "project/scenery.h"
#include "project/sources.h"
#include "project/world/open_world.h"

namespace populace {
namespace {

struct Subjects {
    BakedCrowd baked;
    std::optional<glm::dvec3> home;  ///< Set for scenery: one model that does not move.
};

/// The crowd in that file, or the model in it baked with just the clips that will show.
Result<Subjects> subjects_from(const std::filesystem::path& input,
                               const std::filesystem::path& output,
                               const RenderFileOptions& options, Executor& executor,
                               Warnings& warnings) {
    std::optional<glm::dvec3> home;
    const auto with_home = [&](BakedCrowd&& baked) { return Subjects{std::move(baked), home}; };
    if (is_crowd_file(input))
        return project::read_baked(input, warnings, options.source).map(with_home);
    if (is_wardrobe_file(input)) {
        return project::bake_sources({&input, 1}, output, executor, warnings,
                                     {options.source, {.clips = options.stage.clips}})
            .map(with_home);
    }
    if (is_heightmap_file(input) && !options.source.read.heightmap.size) {
        warnings.push_back(fmt::format(
            "{}: render takes none of a heightmap's flags; to give those, `populace export` it to "
            "a .glb, and render that",
            input.string()));
    }
    Result<Model> model = project::read_source(input, executor, warnings, options.source);
    POPULACE_TRY(model);
    if (model->clips.empty()) {
        const glm::dvec3 moved = project::bring_home(*model);
        if (options.stage.count <= 1 && !options.stage.outfit.given()) home = moved;
        model->clips.push_back({"rest"});
    }
    BakeOptions baking{.clips = options.stage.clips};
    if (baking.clips.empty()) {
        for (const std::uint32_t clip : choose_clips(names_of(model->clips), {})) {
            baking.clips.push_back(model->clips[clip].name);
        }
    }
    return bake({&*model, 1}, executor, warnings, baking).map(with_home);
}

Result<std::uint32_t> count_frames(const RenderFileOptions& options, bool animated) {
    const RendererOptions& size = options.renderer;
    if (std::min(size.width, size.height) == 0 ||
        std::max(size.width, size.height) > limits::image_side) {
        return fail(fmt::format("the picture would be {} by {} pixels", size.width, size.height),
                    fmt::format("give sides from 1 to {}", limits::image_side));
    }
    if (!std::isfinite(options.time))
        return fail("the time is NaN or infinite", "give it in seconds");
    if (!animated) return 1;
    const double frames =
        std::max(std::round(double{options.seconds} * options.frames_per_second), 1.0);
    const double most =
        std::floor(static_cast<double>(limits::file_bytes) / 4 / size.width / size.height);
    if (!(options.seconds > 0.0F && options.frames_per_second >= 0.01F &&
          options.frames_per_second <= 1000.0F && frames <= most)) {
        return fail(
            fmt::format("{} seconds at {} frames a second cannot be written; the limit at this "
                        "size is {} frames",
                        options.seconds, options.frames_per_second, most),
            "change --seconds or --size, or give an --fps from 0.01 to 1000");
    }
    return static_cast<std::uint32_t>(frames);
}

/// Drivers compile shaders on first use, which would otherwise count as the first frame's time.
Result<void> warm_up(Renderer& renderer, const BakedCrowd& baked, Executor& executor) {
    Result<Crowd> crowd = Crowd::create(baked, 1);
    POPULACE_TRY(crowd);
    POPULACE_TRY(crowd->add({}));
    const Box box = crowd->bounds();
    const float size = glm::length(box.size()) + 1e-3F;
    const Camera camera{box.center() + glm::vec3(0, 0, 4 * size), box.center(), 0.6F, size,
                        8 * size};
    POPULACE_TRY(renderer.draw(*crowd, camera, {}, executor));
    return {};
}

bool is_animation(const std::filesystem::path& output) {
    return lower_case(output.extension().string()) == ".webp";
}

}  // namespace

Result<RenderFileReport> project::film(Renderer& renderer, std::uint32_t frames,
                                       const DrawFrame& draw, const std::filesystem::path& output,
                                       Executor& executor, const RenderFileOptions& options) {
    Stages stages(executor);
    RenderFileReport report{.frames = frames, .device = renderer.device()};
    std::vector<Image> pictures;
    for (std::uint32_t f = 0; f < frames; ++f) {
        stages.next("Drawing", frames > 1 ? 0.7 : 0.95, f, frames);
        const Result<FrameReport> frame = draw(f);
        POPULACE_TRY(frame);
        report.frame = *frame;
        pictures.push_back(renderer.picture());
    }
    stages.next("Writing", 1.0);
    POPULACE_TRY(is_animation(output) ? write_animation(pictures, options.frames_per_second, output)
                                      : write_image(pictures[0], output));
    return report;
}

Result<RenderFileReport> render_file(const std::filesystem::path& input,
                                     const std::filesystem::path& output, Executor& executor,
                                     Warnings& warnings, const RenderFileOptions& options) {
    POPULACE_TRY(project::check_output(output, {".png", ".webp"}, {&input, 1}, options.source));
    const bool animated = is_animation(output);
    const Result<std::uint32_t> frames = count_frames(options, animated);
    POPULACE_TRY(frames);
    if (is_world_file(input))
        return project::render_world(input, output, *frames, executor, warnings, options);
    if (!options.camera.empty() || !options.world.map.empty() || !options.world.build.empty())
        warnings.emplace_back("--camera, --world-map and --build apply only to a world");
    if (is_field_file(input))
        return project::render_field(input, output, *frames, executor, warnings, options);
    if (options.stage.eye || !options.hide.empty() ||
        options.renderer.foliage == FoliageQuality::off)
        warnings.emplace_back("--eye, --hide and --no-foliage apply only to a field");
    Stages stages(executor);
    stages.next("Reading", project::share_before_drawing(*frames));
    const Result<Subjects> subjects = project::read_for(output, stages, [&](Executor& reader) {
        return project::with_paths(subjects_from(input, output, options, reader, warnings),
                                   {&input, 1});
    });
    POPULACE_TRY(subjects);
    const auto& [baked, home] = *subjects;
    if (options.stage.look_at && !home)
        warnings.emplace_back("--look-at applies only to a field, or a single model without clips");

    const float aspect =
        static_cast<float>(options.renderer.width) / static_cast<float>(options.renderer.height);
    const float length = animated ? static_cast<float>(*frames) / options.frames_per_second : 0.0F;
    Result<project::Stage> stage = in_file(
        input.string(), home ? project::set_scenery(baked, options.stage, *home, aspect)
                             : project::set_stage(baked, options.stage, aspect, length, warnings));
    POPULACE_TRY(stage);
    Result<Renderer> renderer = Renderer::create(baked, options.renderer);
    POPULACE_TRY(renderer);
    POPULACE_TRY(warm_up(*renderer, baked, executor));

    const auto draw = [&](std::uint32_t frame) {
        stage->crowd.advance(frame == 0 ? options.time : 1.0F / options.frames_per_second,
                             executor);
        return renderer->draw(stage->crowd, stage->camera, stage->lighting, executor);
    };
    Result<RenderFileReport> report =
        project::film(*renderer, *frames, draw, output, stages.next({}, 1.0), options);
    if (report) report->members = static_cast<std::uint32_t>(stage->crowd.size());
    return report;
}

}  // namespace populace
