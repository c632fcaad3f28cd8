#include "core/fail.h"
#include "io/foliage/plant_instances.h"
#include "populace/world_files.h"
#include "project/sources.h"
#include "project/world/open_world.h"
#include "project/world/statues.h"

namespace populace {

Result<ExportWorldReport> export_world(const std::filesystem::path& input,
                                       const std::filesystem::path& output, Executor& executor,
                                       Warnings& warnings, const ExportWorldOptions& options) {
    POPULACE_TRY(project::check_output(output, {".glb", ".gltf"}, {&input, 1}, {}));
    Result<MapScene> map = project::open_world(input, output, executor, warnings, options.world);
    POPULACE_TRY(map);
    Field& field = map->land.field;
    for (const Footprint& footprint : options.hide) POPULACE_TRY(field.add_footprint(footprint));
    io::InstancedScene scene;
    for (const std::vector<Model>* models : {&map->land.ground, &map->scenery}) {
        for (const Model& model : *models) scene.add_model(model);
    }
    POPULACE_TRY(in_file(output.string(), io::add_plants(field, map->land.plants, scene)));
    ExportWorldReport report{field.size() - field.hidden()};
    if (map->cast) {
        Result<MapCrowd> people = in_file(input.string(), populate(map->map, *map->cast));
        POPULACE_TRY(people);
        POPULACE_TRY(
            project::add_statues(people->crowd, people->members, map->map.origin, scene, executor));
        report.people = people->members.size();
    }
    POPULACE_TRY(scene.write(output));
    return report;
}

}  // namespace populace
