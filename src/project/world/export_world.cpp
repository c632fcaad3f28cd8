#include "core/fail.h"
#include "io/foliage/plant_instances.h"
#include "populace/internal/stages.h"
#include "populace/world_files.h"
#include "project/outputs.h"
#include "project/sources.h"
#include "project/world/open_world.h"
#include "project/world/statues.h"

namespace populace {

Result<ExportWorldReport> export_world(const std::filesystem::path& input,
                                       const std::filesystem::path& output, Executor& executor,
                                       Warnings& warnings, const ExportWorldOptions& options) {
    POPULACE_TRY(project::check_output(output, {".glb", ".gltf"}, {&input, 1}, {}));
    Stages stages(executor);
    Result<MapScene> map =
        project::open_world(input, output, stages.next({}, 0.6), warnings, options.world);
    POPULACE_TRY(map);
    Field& field = map->land.field;
    for (const Footprint& footprint : options.hide) POPULACE_TRY(field.add_footprint(footprint));
    stages.next("Converting", 0.8);
    io::InstancedScene scene;
    for (const std::vector<Model>* models : {&map->land.ground, &map->scenery}) {
        for (const Model& model : *models) scene.add_model(model);
    }
    POPULACE_TRY(in_file(output.string(), io::add_plants(field, map->land.plants, scene)));
    ExportWorldReport report{field.size() - field.hidden_count()};
    if (map->cast) {
        Result<MapCrowd> people = in_file(input.string(), populate(map->map, *map->cast));
        POPULACE_TRY(people);
        POPULACE_TRY(
            project::add_statues(people->crowd, people->members, map->map.origin, scene, executor));
        report.members = people->members.size();
    }
    stages.next("Writing", 1.0);
    POPULACE_TRY(scene.write(output));
    return report;
}

}  // namespace populace
