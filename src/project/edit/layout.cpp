#include "project/edit/layout.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/names.h"

namespace populace::edit {
namespace {

auto spot_of(const world::BuildingPlan& plan) {
    return std::tie(plan.model, plan.at, plan.heading, plan.scale, plan.y, plan.cells);
}

auto line_of(const world::RoadPlan& road) {
    return std::tie(road.points, road.grounded, road.curve, road.closed, road.uv, road.tile);
}

EditedRoad edited(const world::RoadPlan& road) {
    EditedRoad out{road.name,
                   {},
                   road.curve.value_or(CurveKind::smooth),
                   road.closed.value_or(false),
                   road.profile,
                   road.width.value_or(0.0F),
                   {},
                   road.uv,
                   road.tile,
                   road.fit,
                   road.bank,
                   road.verge};
    for (std::size_t p = 0; p < road.points.size(); ++p) {
        const CurvePoint& point = road.points[p];
        out.points.push_back({point.position + road.offset, road.grounded[p] || road.on_ground,
                              point.roll, point.width});
    }
    return out;
}

void add_line(const world::Course& course, EditedRoad& road) {
    std::vector<glm::dvec3>& line = road.lines.emplace_back();
    for (const world::Post& post : course.posts) line.push_back(post.centre);
    for (std::size_t p = 0; p < road.points.size() && p < course.point_posts.size(); ++p) {
        if (road.fit == RoadFit::drape) {
            road.points[p].position.y = course.posts[course.point_posts[p]].centre.y;
        } else if (road.points[p].grounded) {
            road.points[p].position.y = course.curve.points[p].position.y;
        }
    }
}

void add_materials(const world::RoadPlan& plan, const Section& section, EditedRoad& road) {
    for (const std::string& name : section.materials.empty() ? std::vector<std::string>{"surface"}
                                                             : names_of(section.materials)) {
        if (index_of(road.materials, name) != none) continue;
        RoadMaterial& material = road.materials.emplace_back(RoadMaterial{name});
        for (const MaterialImage& supply : plan.textures) {
            if (glob_match(supply.material, name)) material.texture = supply.file;
        }
    }
}

void lay_plants(const Draft& draft, const world::MapPlan& plan, const Land& land, Scene& scene) {
    static const AssetPtr missing = std::make_shared<Asset>();
    if (land.sown) scene.beds.push_back(land.sown);
    for (const std::string& file : plan.painted)
        scene.beds.push_back(draft.beds[draft.bed_of(file)]);
    for (const BedPtr& bed : scene.beds) {
        for (const Species& species : bed->setup.species) {
            const auto found = land.plants.find(key_of(species));
            scene.plants.push_back(found != land.plants.end() ? found->second : missing);
            if (found != land.plants.end()) scene.portraits.emplace(species.model, found->second);
        }
    }
    scene.erased = plan.erased;
}

}  // namespace

void Layout::lay_buildings(const world::MapPlan& plan, const Land& land, Scene& scene) {
    buildings.clear();
    plots_.placed.resize(plan.buildings.size());
    std::map<std::string, std::vector<glm::dmat4>> places;
    for (std::size_t b = 0; b < plots_.placed.size(); ++b) {
        const world::BuildingPlan& one = plan.buildings[b];
        Warnings told_by_the_land;
        if (spot_of(plots_.placed[b].first) != spot_of(one))
            plots_.placed[b] = {one, place_on(land, one, plan.grid, told_by_the_land)};
        const Building& building = plots_.placed[b].second;
        EditedBuilding& out =
            buildings.emplace_back(EditedBuilding{one.name, one.model, one.at, one.heading});
        if (building.cells.empty()) continue;
        out.bounds = land.buildings.at(one.model)->bounds;
        out.to_world = glm::scale(glm::rotate(glm::translate(glm::dmat4(1.0), building.position),
                                              double{building.heading}, {0, 1, 0}),
                                  glm::dvec3(building.scale));
        places[one.model].push_back(out.to_world);
        scene.map.buildings.push_back(building);
    }
    for (auto& [model, matrices] : places) {
        const AssetPtr& asset = scene.portraits[model] = land.buildings.at(model);
        scene.stills.push_back({.model = {asset, &asset->model}, .places = std::move(matrices)});
    }
}

void Layout::lay_roads(const world::MapPlan& plan, const Land& land, Scene& scene) {
    roads.clear();
    sketches_.resize(plan.roads.size());
    for (std::size_t r = 0; r < plan.roads.size(); ++r) {
        const world::RoadPlan& road = plan.roads[r];
        EditedRoad& out = roads.emplace_back(edited(road));
        if (!land.works) continue;
        const auto look = std::ranges::find_if(
            land.works->looks, [&](const RoadLook& one) { return one.plan->name == road.name; });
        if (look == land.works->looks.end()) continue;
        add_materials(road, look->courses[0]->section, out);
        for (const world::Span& span : look->courses[0]->spans)
            add_materials(road, span.section, out);
        scene.stills.push_back(look->extras);
        auto& sketch = sketches_[r];
        if (!road.path.empty() || line_of(*look->plan) == line_of(road)) {
            scene.stills.push_back(look->surface);
            for (const world::Course* course : look->courses) add_line(*course, out);
            continue;
        }
        if (!sketch || line_of(sketch->first) != line_of(road)) {
            Result<RoadSketch> made = sketch_road(road, *look, *land.works);
            if (!made) continue;
            sketch.emplace(road, std::move(*made));
        }
        scene.stills.push_back(sketch->second.surface);
        add_line(sketch->second.course, out);
    }
}

void Layout::update(const Draft& draft, std::uint32_t map, const Land& land, Scene& scene) {
    const world::MapPlan& plan = draft.world->plan.maps[map];
    const auto grid_of = [](const world::GridPlan& grid) {
        return std::tie(grid.origin, grid.cell_size, grid.heading);
    };
    if (std::exchange(lands_plots_, land.plots) != land.plots) {
        plots_ = land.plots ? *land.plots : Plots();
        sketches_.clear();
    }
    if (grid_of(plots_.grid) != grid_of(plan.grid)) plots_ = {plan.grid};
    scene.map = land.works ? project::map_on(plan, *land.works->terrain) : Map();
    scene.works = land.works;
    scene.people = land.people;
    if (land.works) scene.stills = land.works->ground;
    lay_buildings(plan, land, scene);
    lay_roads(plan, land, scene);
    if (land.works) lay_plants(draft, plan, land, scene);
}

}  // namespace populace::edit
