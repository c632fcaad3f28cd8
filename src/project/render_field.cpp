#include "project/render_field.h"

#include "core/fail.h"
#include "populace/internal/file_io.h"
#include "populace/internal/stages.h"
#include "project/foliage/field_models.h"
#include "project/outputs.h"
#include "project/render_field_camera.h"
#include "project/sources.h"

namespace populace::project {
namespace {

/// Moves the models that nothing grows on out of the ground, so that they keep their own look.
std::vector<Model> take_props(FieldScene& scene) {
    const std::vector<GroundSource>& sources = scene.field.setup().ground;
    std::vector<Model> ground;
    std::vector<Model> props;
    for (std::size_t g = 0; g < scene.ground.size(); ++g) {
        const bool prop = sources.size() == scene.ground.size() &&
                          sources[g].role != GroundRole::paintable &&
                          !is_heightmap_file(sources[g].file);
        (prop ? props : ground).push_back(std::move(scene.ground[g]));
    }
    scene.ground = std::move(ground);
    return props;
}

}  // namespace

void warn_of_casting(const StageOptions& stage, Warnings& warnings) {
    if (stage.count > 0 || !stage.clips.empty() || stage.all_props || stage.outfit.given())
        warnings.emplace_back(
            "--count, --clips, --wear, --body and --all-props apply only to characters");
}

Result<FrameReport> draw_warm(std::uint32_t frames,
                              const std::function<Result<FrameReport>()>& draw) {
    const Result<FrameReport> drawn = draw();
    return drawn && frames == 1 && drawn->milliseconds < 1500.0 ? draw() : drawn;
}

Result<RenderFileReport> render_field(const std::filesystem::path& input,
                                      const std::filesystem::path& output, std::uint32_t frames,
                                      Executor& executor, Warnings& warnings,
                                      const RenderFileOptions& options) {
    const StageOptions& stage = options.stage;
    warn_of_casting(stage, warnings);
    Stages stages(executor);
    stages.next("Reading", 0.3 * share_before_drawing(frames));
    Result<FieldScene> scene = read_for(output, executor, [&](Executor& reader) {
        return read_field_scene(input, reader, warnings);
    });
    POPULACE_TRY(scene);
    POPULACE_TRY(check_not_named(output, scene->field.setup()));
    stages.next("Preparing the plants", share_before_drawing(frames));
    const Result<std::vector<PlantMesh>> plants =
        make_plant_meshes(scene->plants, stages, warnings);
    POPULACE_TRY(plants);

    if (scene->field.size() == 0) warnings.emplace_back("the field has no plants to show");

    // Before any plants are hidden, so that pictures with and without them can be compared.
    const float aspect =
        static_cast<float>(options.renderer.width) / static_cast<float>(options.renderer.height);
    const Result<Outlook> outlook =
        in_file(input.string(), choose_outlook(*scene, stage, aspect, warnings));
    POPULACE_TRY(outlook);
    for (const Footprint& footprint : options.hide)
        POPULACE_TRY(scene->field.add_footprint(footprint));

    const std::vector<Model> props = take_props(*scene);
    Result<Renderer> renderer =
        Renderer::create({nullptr, &scene->field, *plants, scene->ground, props}, options.renderer);
    POPULACE_TRY(renderer);
    const auto draw = [&](std::uint32_t frame) {
        const double time =
            options.time + (frame > 0 ? frame / double{options.frames_per_second} : 0.0);
        const Wind wind{.time = time};
        return draw_warm(frames,
                         [&] { return renderer->draw(outlook->camera, outlook->lighting, wind); });
    };
    Result<RenderFileReport> report =
        film(*renderer, frames, draw, output, stages.next({}, 1.0), options);
    POPULACE_TRY(report);
    const Camera& camera = outlook->camera;
    report->field = {scene->field.size() - scene->field.hidden_count(), camera.origin,
                     camera.origin + glm::dvec3(camera.look_at)};
    return report;
}

}  // namespace populace::project
