#include "project/edit/works.h"

#include "core/fail.h"
#include "populace/image_io.h"
#include "project/profile_source.h"
#include "project/swept_model.h"
#include "project/world/roads.h"

namespace populace::edit {
namespace {

using Images = std::shared_ptr<const std::vector<Image>>;

constexpr float sketch_tolerance = 0.08F;  ///< In metres. Less than a road lies above its ground.

render::Still still_of(Model model, const Images& images,
                       render::Still::Role role = render::Still::Role::prop) {
    render::Still still{std::make_shared<Model>(std::move(model)), role, *images, images};
    still.meshes =
        std::make_shared<std::vector<render::StillMesh>>(render::still_meshes(*still.model));
    return still;
}

/// A still for each tile.
void add_ground(Model ground, render::Still::Role role, const Works* old, Works& works) {
    const auto* twin = old != nullptr && works.ground.size() < old->ground.size()
                           ? &old->ground[works.ground.size()]
                           : nullptr;
    const Images images = std::make_shared<std::vector<Image>>(std::move(ground.images));
    for (Mesh& mesh : ground.meshes) {
        const std::size_t index = works.ground.size();
        Model tile{.name = ground.name, .nodes = {ground.nodes[mesh.node]}};
        tile.materials = ground.materials;
        mesh.node = 0;
        const Mesh* before = twin != nullptr && index < old->ground.size()
                                 ? old->ground[index].model->meshes.data()
                                 : nullptr;
        if (before != nullptr && before->positions == mesh.positions &&
            before->normals == mesh.normals && before->indices == mesh.indices) {
            works.ground.push_back(old->ground[index]);
            continue;
        }
        tile.meshes.push_back(std::move(mesh));
        render::Still& still = works.ground.emplace_back(still_of(std::move(tile), images, role));
        // The textures are the same, and need no second upload.
        if (twin != nullptr && twin->model->materials == ground.materials)
            still.images = twin->images, still.owner = twin->owner;
    }
}

bool same_pixels(const Image& a, const Image& b) {
    return a.width == b.width && a.pixels == b.pixels;
}

bool same_shape(const Mesh& a, const Mesh& b) {
    return std::tie(a.node, a.material, a.positions, a.normals, a.uvs, a.colors, a.indices) ==
           std::tie(b.node, b.material, b.positions, b.normals, b.uvs, b.colors, b.indices);
}

bool looks_the_same(const render::Still& a, const render::Still& b) {
    const auto same_place = [](const Node& one, const Node& other) {
        return one.parent == other.parent && one.rest.matrix() == other.rest.matrix();
    };
    return a.owner == b.owner && a.model->materials == b.model->materials &&
           std::ranges::equal(a.model->nodes, b.model->nodes, same_place) &&
           std::ranges::equal(a.model->meshes, b.model->meshes, same_shape);
}

/// It takes over what is the same in `old`, which then needs no second upload.
Result<RoadLook> look_of(const std::filesystem::path& file, const world::RoadPlan& road,
                         const project::Roadworks& roads, const Works* old, Executor& executor,
                         Warnings& warnings) {
    RoadLook look{&road};
    for (const world::Course& course : roads.courses) {
        if (course.road == &road) look.courses.push_back(&course);
    }
    if (look.courses.empty()) return fail("a road's path has no lines", "give it another file");
    Result<Model> extras = project::model_roads(file, {look.courses[0], look.courses.size()},
                                                roads.courses, roads.site(), executor, warnings);
    POPULACE_TRY(extras);
    for (Image& image : extras->images) POPULACE_TRY(decode_image(image));
    Images images = std::make_shared<std::vector<Image>>(std::exchange(extras->images, {}));
    const auto earlier = old != nullptr ? std::span(old->looks) : std::span<const RoadLook>();
    for (const RoadLook& before : earlier) {
        if (std::ranges::equal(before.surface.images, *images, same_pixels))
            images = std::static_pointer_cast<const std::vector<Image>>(before.surface.owner);
    }
    Model surface{.name = road.name, .nodes = {extras->nodes[0]}, .materials = extras->materials};
    const auto is_surface = [](const Mesh& mesh) { return mesh.node == 0; };
    std::ranges::copy_if(extras->meshes, std::back_inserter(surface.meshes), is_surface);
    std::erase_if(extras->meshes, is_surface);
    look.surface = still_of(std::move(surface), images);
    look.extras = still_of(std::move(*extras), images);
    for (const RoadLook& before : earlier) {
        if (before.plan->name != road.name) continue;
        if (looks_the_same(before.surface, look.surface)) look.surface = before.surface;
        if (looks_the_same(before.extras, look.extras)) look.extras = before.extras;
    }
    return look;
}

}  // namespace

Result<Works> make_works(const std::filesystem::path& file, std::shared_ptr<const WorldText> world,
                         std::uint32_t map, const project::Terrain& terrain, const Works* old,
                         Executor& executor, Warnings& warnings) {
    Works works{std::move(world), std::make_unique<project::Terrain>(terrain)};
    const world::MapPlan& plan = works.world->plan.maps[map];
    auto roads = project::build_roads(file, plan, *works.terrain, executor, warnings);
    POPULACE_TRY(roads);
    works.roads = std::move(*roads);
    if (old != nullptr && old->terrain->ground != terrain.ground) old = nullptr;
    const std::vector<Model> models = std::exchange(works.terrain->models, {});
    for (const GroundRole role : {GroundRole::paintable, GroundRole::blocking, GroundRole::ignored})
        add_ground(
            project::tiled_ground(plan.foliage.ground, models, role, executor),
            role == GroundRole::paintable ? render::Still::Role::ground : render::Still::Role::prop,
            old, works);
    for (const world::RoadPlan& road : plan.roads) {
        Result<RoadLook> look = look_of(file, road, works.roads, old, executor, warnings);
        POPULACE_TRY(look);
        works.looks.push_back(std::move(*look));
    }
    return works;
}

Result<RoadSketch> sketch_road(const world::RoadPlan& road, const RoadLook& look,
                               const Works& works) {
    const Section& section = look.courses[0]->section;
    Curve curve{road.points};
    project::settle_kind(curve, {.curve = road.curve, .closed = road.closed});
    for (CurvePoint& point : curve.points) point.position += road.offset;
    Result<world::Course> course =
        world::plot_course(road, std::move(curve),
                           road.on_ground ? std::vector(road.points.size(), true) : road.grounded,
                           section, works.terrain->data().paintable, sketch_tolerance);
    POPULACE_TRY(course);
    Sweeper sweeper;
    const Result<SweepPlan> plan = Profile::create(section).and_then([&](const Profile& profile) {
        return sweeper.plan(profile, course->curve,
                            {.tolerance = sketch_tolerance, .uv = road.uv, .tile = road.tile});
    });
    POPULACE_TRY(plan);
    Model plain;
    POPULACE_TRY(project::add_sweep_materials(section, {}, plain));
    project::SweptModel swept(road.name);
    swept.use_materials(plain);
    SerialExecutor serial;
    POPULACE_TRY(swept.add(road.name, sweeper, *plan, true, false, serial));
    auto model = std::make_shared<Model>(swept.take());
    model->materials = look.surface.model->materials;
    RoadSketch sketch{std::move(*course), look.surface};
    sketch.surface.meshes =
        std::make_shared<std::vector<render::StillMesh>>(render::still_meshes(*model, true));
    sketch.surface.model = std::move(model);
    return sketch;
}

}  // namespace populace::edit
