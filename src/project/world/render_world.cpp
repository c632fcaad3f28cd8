#include "core/fail.h"
#include "core/names.h"
#include "populace/internal/stages.h"
#include "populace/render_file.h"
#include "project/foliage/field_models.h"
#include "project/render_field.h"
#include "project/render_field_camera.h"
#include "project/world/open_world.h"

namespace populace::project {
namespace {

/// Somebody or something that the map's maker put there.
std::optional<glm::dvec3> first_subject(const Map& map) {
    for (const Gathering& crowd : map.gatherings) {
        if (!crowd.stands.empty()) return map.origin + glm::dvec3(crowd.stands[0].position);
        if (crowd.lanes.empty() || crowd.lanes[0].points.empty()) continue;
        const std::vector<glm::vec3>& points = crowd.lanes[0].points;
        return map.origin + glm::dvec3(points[points.size() / 4]);
    }
    if (map.buildings.empty()) return std::nullopt;
    return map.buildings[0].position;
}

/// One of the map's, as far as the options do not move it, or else one that is chosen.
Result<Camera> camera_in(const MapScene& scene, const RenderFileOptions& options,
                         Warnings& warnings) {
    const Map& map = scene.map;
    StageOptions stage = options.stage;
    const Viewpoint* named = nullptr;
    if (!options.camera.empty() || (!map.cameras.empty() && !stage.eye && !stage.look_at)) {
        const Result<std::uint32_t> index =
            options.camera.empty() ? 0 : find_name({}, "camera", options.camera, map.cameras);
        POPULACE_TRY(index);
        named = &map.cameras[*index];
        stage.eye = stage.eye.value_or(named->eye);
        stage.look_at = stage.look_at.value_or(named->look_at);
    }
    if (!stage.look_at) stage.look_at = first_subject(map);
    const float aspect =
        static_cast<float>(options.renderer.width) / static_cast<float>(options.renderer.height);
    Warnings told_by_the_build;
    const Result<Outlook> outlook =
        choose_outlook(scene.land, stage, aspect, options.stage.eye ? warnings : told_by_the_build);
    POPULACE_TRY(outlook);
    Camera camera = outlook->camera;
    if (named != nullptr) camera.field_of_view = named->field_of_view;
    const glm::vec3 shift(camera.origin - map.origin);
    camera.eye += shift;
    camera.look_at += shift;
    camera.origin = map.origin;
    return camera;
}

}  // namespace

Result<RenderFileReport> render_world(const std::filesystem::path& input,
                                      const std::filesystem::path& output, std::uint32_t frames,
                                      Executor& executor, Warnings& warnings,
                                      const RenderFileOptions& options) {
    warn_of_casting(options.stage, warnings);
    Stages stages(executor);
    // A build that is kept is usually up to date.
    const double ready = share_before_drawing(frames) * (options.world.build.empty() ? 1.0 : 0.3);
    stages.next("Reading", 0.6 * ready);
    Result<MapScene> scene = open_world(input, output, stages, warnings, options.world);
    POPULACE_TRY(scene);
    const Result<Camera> camera = in_file(input.string(), camera_in(*scene, options, warnings));
    POPULACE_TRY(camera);
    Field& field = scene->land.field;
    for (const Footprint& footprint : options.hide) POPULACE_TRY(field.add_footprint(footprint));
    stages.next("Preparing the plants", ready);
    const auto plants = make_plant_meshes(scene->land.plants, stages, warnings);
    POPULACE_TRY(plants);
    const BakedCrowd* cast = scene->cast ? &*scene->cast : nullptr;
    std::optional<MapCrowd> people;
    if (cast != nullptr) {
        POPULACE_TRY(in_file(input.string(), populate(scene->map, *cast)).map([&](MapCrowd&& all) {
            people.emplace(std::move(all));
        }));
    }
    Result<Renderer> renderer = Renderer::create(
        {cast, plants->empty() ? nullptr : &field, *plants, scene->land.ground, scene->scenery},
        options.renderer);
    POPULACE_TRY(renderer);

    Wind wind = scene->map.wind;
    const Lighting& lighting = scene->map.lighting;
    const auto draw = [&](std::uint32_t frame) {
        const float step = frame == 0 ? options.time : 1.0F / options.frames_per_second;
        wind.time += step;
        if (people) people->crowd.advance(step, executor);
        return draw_warm(frames, [&] {
            return people ? renderer->draw(people->crowd, *camera, lighting, executor, wind)
                          : renderer->draw(*camera, lighting, wind);
        });
    };
    Result<RenderFileReport> report =
        film(*renderer, frames, draw, output, stages.next({}, 1.0), options);
    POPULACE_TRY(report);
    report->members = people ? static_cast<std::uint32_t>(people->members.size()) : 0;
    report->field = {field.size() - field.hidden_count(), camera->origin + glm::dvec3(camera->eye),
                     camera->origin + glm::dvec3(camera->look_at)};
    return report;
}

}  // namespace populace::project
