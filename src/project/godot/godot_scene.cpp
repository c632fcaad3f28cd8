#include "core/fail.h"
#include "populace/crowd_io.h"
#include "populace/field_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "populace/render_file.h"
#include "populace/world_files.h"
#include "project/exports/troupe.h"
#include "project/godot/people.h"
#include "project/godot/plants.h"
#include "project/godot/setting.h"
#include "project/render_field_camera.h"
#include "project/sources.h"
#include "project/stage.h"

namespace populace::project {
namespace {

constexpr float screen_aspect = 16.0F / 9.0F;
constexpr std::uint32_t usual_count = 100;

Result<void> adopt(godot::Node& parent, Result<godot::Node> child) {
    POPULACE_TRY(child);
    if (!child->children.empty()) parent.children.push_back(std::move(*child));
    return {};
}

Viewpoint viewpoint_of(const Camera& camera) {
    return {"main", camera.origin + glm::dvec3(camera.eye),
            camera.origin + glm::dvec3(camera.look_at), camera.field_of_view};
}

/// Everything lies near the root, which carries any great distance alone.
void set_origin(godot::Node& root, const glm::dvec3& origin, ExportJob& job) {
    if (origin == glm::dvec3(0.0)) return;
    root.properties.emplace_back("transform", godot::transform(glm::mat3(1.0F), origin));
    job.warnings.push_back(
        fmt::format("{}: it lies {:.0f} km from the origin, where Godot's floats shake; to bring "
                    "it there, reset "
                    "the position of the scene's root",
                    job.input.string(), glm::length(origin) / 1000));
}

/// Adds the ground, `others` and the plants.
Result<void> add_land(FieldScene& land, std::vector<Model> others, const Map& map, Kit& kit,
                      godot::Node& root) {
    set_origin(root, map.origin, kit.job());
    for (const Footprint& footprint : kit.job().options.hide)
        POPULACE_TRY(land.field.add_footprint(footprint));
    for (Model& ground : land.ground) paint_bare_ground(ground, map.lighting);
    others.insert(others.begin(), std::move_iterator(land.ground.begin()),
                  std::move_iterator(land.ground.end()));
    POPULACE_TRY(adopt(root, scenery_node(others, map.origin, kit)));
    if (land.field.size() == land.field.hidden_count()) return {};
    return adopt(root, plants_node(land, map.wind, map.origin, kit));
}

Result<void> add_field(Kit& kit, godot::Node& root) {
    ExportJob& job = kit.job();
    Result<FieldScene> scene = read_field_scene(job.input, job.executor, job.warnings);
    POPULACE_TRY(scene);
    const Result<Outlook> outlook =
        choose_outlook(*scene, {.seed = job.options.seed}, screen_aspect, job.warnings);
    POPULACE_TRY(outlook);
    Map map{.cameras = {viewpoint_of(outlook->camera)}, .lighting = outlook->lighting};
    const glm::dvec3& near = map.cameras[0].look_at;
    if (glm::length(near) > 20'000.0) map.origin = glm::round(near / 1024.0) * 1024.0;
    POPULACE_TRY(add_land(*scene, {}, map, kit, root));
    if (job.report.plants == 0) job.warnings.push_back(job.input.string() + ": it shows no plants");
    root.children.push_back(stage_node(map.cameras, map.lighting, map.origin));
    return {};
}

Result<void> add_world(Kit& kit, godot::Node& root) {
    ExportJob& job = kit.job();
    Result<MapScene> scene = open_map(job.input, job.executor, job.warnings, job.options.world);
    POPULACE_TRY(scene);
    Map& map = scene->map;
    root.name = NodeNames().take(map.name);
    if (map.cameras.empty()) {
        const auto outlook = choose_outlook(scene->land, {}, screen_aspect, job.warnings);
        POPULACE_TRY(outlook);
        map.cameras = {viewpoint_of(outlook->camera)};
    }
    if (!map.buildings.empty()) scene->scenery.back().name = "buildings";
    POPULACE_TRY(add_land(scene->land, std::move(scene->scenery), map, kit, root));
    if (std::optional<BakedCrowd>& cast = scene->cast) {
        POPULACE_TRY(keep_clips(*cast, job.options.clips, job.warnings));
        Result<MapCrowd> people = populate(map, *cast);
        POPULACE_TRY(people);
        const Result<Walks> walks = find_walks(map, *people, job.executor);
        POPULACE_TRY(walks);
        if (!people->members.empty())
            POPULACE_TRY(adopt(root, people_node(people->crowd, people->members, *walks, kit)));
    }
    root.children.push_back(stage_node(map.cameras, map.lighting, map.origin));
    return {};
}

Result<void> add_crowd(const Result<BakedCrowd>& baked, Kit& kit, godot::Node& root) {
    POPULACE_TRY(baked);
    ExportJob& job = kit.job();
    const ExportFolderOptions& options = job.options;
    const StageOptions casting{.count = options.count > 0 ? options.count : usual_count,
                               .seed = options.seed,
                               .clips = options.clips,
                               .outfit = options.outfit};
    Result<Stage> stage = set_stage(*baked, casting, screen_aspect, 0.0F, job.warnings);
    POPULACE_TRY(stage);
    const Walks standing{.members = std::vector<Walk>(stage->members.size())};
    POPULACE_TRY(adopt(root, people_node(stage->crowd, stage->members, standing, kit)));
    const Viewpoint camera = viewpoint_of(stage->camera);
    root.children.push_back(stage_node({&camera, 1}, stage->lighting, glm::dvec3(0.0)));
    root.children.back().children.push_back(lawn_node(stage->lighting));
    return {};
}

/// One with clips makes a crowd. Any other stands at rest, with a camera on it.
Result<void> add_model(Kit& kit, godot::Node& root) {
    ExportJob& job = kit.job();
    const ExportFolderOptions& options = job.options;
    Result<Model> model = read_source(job.input, job.executor, job.warnings, options.source);
    POPULACE_TRY(model);
    if (!model->clips.empty()) return add_crowd(bake_troupe(*model, job), kit, root);
    job.ignore(options.count > 0 || !options.clips.empty() || options.outfit.given() ||
                   !options.character.empty() || options.tolerance,
               "the flags for characters, as it has no clips");
    Result<Model> still = freeze(*model, {});
    POPULACE_TRY(still);
    Box box;
    for (const Mesh& mesh : still->meshes) {
        for (const glm::vec3& position : mesh.positions) box.add(position);
    }
    const float size = glm::length(box.size());
    const Lighting lighting{.fog_distance = std::max(250.0F, 10 * size)};
    if (is_heightmap_file(job.input)) paint_bare_ground(*still, lighting);
    POPULACE_TRY(adopt(root, scenery_node({&*still, 1}, glm::dvec3(0.0), kit)));
    const Viewpoint camera{"main", box.center() + glm::vec3(0.5F, 0.6F, 1.3F) * size, box.center()};
    root.children.push_back(stage_node({&camera, 1}, lighting, glm::dvec3(0.0)));
    return {};
}

}  // namespace

Result<void> plan_godot(ExportJob& job) {
    Kit kit(job);
    godot::Node root{NodeNames().take(export_name(job.input)), "Node3D"};
    const bool characters = is_crowd_file(job.input) || is_wardrobe_file(job.input);
    POPULACE_TRY(is_world_file(job.input)   ? add_world(kit, root)
                 : is_field_file(job.input) ? add_field(kit, root)
                 : characters               ? add_crowd(read_troupe(job), kit, root)
                                            : add_model(kit, root));
    kit.finish(root);
    return {};
}

}  // namespace populace::project
