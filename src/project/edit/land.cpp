#include "project/edit/land.h"

#include "core/fail.h"
#include "project/foliage/field_models.h"
#include "project/sources.h"

namespace populace::edit {

Result<Asset> read_plant_asset(Species species, Warnings& warnings) {
    std::vector<Species> one{std::move(species)};
    SerialExecutor serial;
    Result<std::vector<Model>> models = project::read_plants(one, serial, warnings);
    POPULACE_TRY(models);
    Result<PlantMesh> mesh = in_file(one[0].model, make_plant_mesh(models->front(), warnings));
    POPULACE_TRY(mesh);
    return Asset{std::move(models->front()), one[0].bounds, std::move(*mesh)};
}

Result<Asset> read_building_asset(const std::string& model, Warnings& warnings) {
    SerialExecutor serial;
    return project::read_still(model, serial, warnings).map([](Model&& still) {
        Asset asset{std::move(still)};
        for (const Mesh& mesh : asset.model.meshes) {
            for (const glm::vec3& position : mesh.positions) asset.bounds.add(position);
        }
        return asset;
    });
}

Building place_on(const Land& land, const world::BuildingPlan& plan, const world::GridPlan& grid,
                  Warnings& warnings) {
    const auto asset = land.buildings.find(plan.model);
    if (!land.works || asset == land.buildings.end()) return {};
    Result<Building> building = world::place_building(plan, grid, asset->second->bounds,
                                                      land.works->roads.site(), warnings);
    if (!building) warnings.push_back(building.error().message());
    return building.value_or(Building());
}

}  // namespace populace::edit
