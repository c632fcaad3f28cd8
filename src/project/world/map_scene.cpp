#include <algorithm>

#include "core/fail.h"
#include "core/names.h"
#include "io/files.h"
#include "io/paths.h"
#include "io/world/world_reader.h"
#include "populace/crowd_io.h"
#include "populace/field_io.h"
#include "populace/internal/inspect.h"
#include "populace/internal/stages.h"
#include "populace/load.h"
#include "project/foliage/field_models.h"
#include "project/outputs.h"
#include "project/sources.h"
#include "project/world/buildings.h"
#include "project/world/open_world.h"

namespace populace {
namespace {

namespace fs = std::filesystem;

std::string_view text_of(const std::vector<std::byte>& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// By its text alone: a map of many people is too large to parse for this.
bool is_built_map(const std::vector<std::byte>& bytes) {
    const std::string_view text = text_of(bytes);
    const std::size_t mark = text.find(R"("populace.map")");
    if (mark == std::string_view::npos || mark == 0) return false;
    return text.substr(0, text.find_last_not_of(": \t\r\n", mark - 1) + 1).ends_with(R"("format")");
}

Result<FieldScene> read_land(const Map& map, const fs::path& folder, Executor& executor,
                             Warnings& warnings) {
    Result<Field> field = map.field.empty()
                              ? Field::create({})
                              : read_field(io::path_from(map.field, folder), executor);
    POPULACE_TRY(field);
    FieldSetup setup = field->setup();
    setup.ground = {{io::path_from(map.ground, folder).string()}};
    auto plants = project::read_plants(setup.species, executor, warnings);
    POPULACE_TRY(plants);
    auto ground = project::read_ground_models(setup.ground, warnings);
    POPULACE_TRY(ground);
    POPULACE_TRY(field->set_setup(std::move(setup)));
    for (const Building& building : map.buildings)
        POPULACE_TRY(field->add_footprint(building.footprint()));
    return FieldScene{std::move(*field), std::move(*plants), std::move(*ground)};
}

Result<MapScene> read_built_map(const fs::path& path, Executor& executor, Warnings& warnings) {
    Result<Map> map = io::read_file(path).and_then(
        [](const std::vector<std::byte>& bytes) { return load_map(bytes); });
    POPULACE_TRY(in_file(path.string(), map));
    const fs::path folder = path.parent_path();
    auto land = project::named_by(path, read_land(*map, folder, executor, warnings));
    POPULACE_TRY(land);
    MapScene scene{std::move(*map), std::move(*land)};
    for (const std::string& file : scene.map.scenery) {
        auto model = project::named_by(path, read_model(io::path_from(file, folder), warnings));
        POPULACE_TRY(model);
        scene.scenery.push_back(std::move(*model));
    }
    if (!scene.map.buildings.empty()) {
        auto model =
            project::named_by(path, project::read_buildings(scene.map.buildings, folder, warnings));
        POPULACE_TRY(model);
        scene.scenery.push_back(std::move(*model));
    }
    if (scene.map.cast.empty()) return scene;
    auto cast = project::named_by(path, read_crowd(io::path_from(scene.map.cast, folder)));
    POPULACE_TRY(cast);
    scene.cast = std::move(*cast);
    return scene;
}

}  // namespace

bool is_world_file(const fs::path& path) {
    if (lower_case(path.extension().string()) != ".json") return false;
    const Result<std::vector<std::byte>> bytes = io::read_file(path);
    if (bytes && is_built_map(*bytes)) return true;
    const auto root = bytes.and_then([](const auto& own) { return io::parse_located_json(own); });
    // A file that is missing or broken should get the error of the reader that it was meant for.
    const auto has = [&](const std::string& key) {
        return root ? root->find(key) != nullptr
                    : bytes && text_of(*bytes).find('"' + key + '"') != std::string_view::npos;
    };
    const std::array keys{"ground",    "maps",  "roads",  "foliage",
                          "buildings", "casts", "crowds", "cameras"};
    return !has("bodies") &&
           (std::ranges::any_of(keys, has) || lower_case(path.stem().string()).ends_with("world"));
}

Result<MapScene> open_map(const fs::path& path, Executor& executor, Warnings& warnings,
                          const WorldOptions& options) {
    const Result<std::vector<std::byte>> bytes = io::read_file(path);
    POPULACE_TRY(bytes);
    if (is_built_map(*bytes)) {
        if (!options.map.empty() || !options.build.empty())
            warnings.push_back(path.string() +
                               ": it is built, so --world-map and --build have no effect");
        return read_built_map(path, executor, warnings);
    }
    const Result<world::Plan> plan = io::read_world(path);
    POPULACE_TRY(plan);
    io::ScratchFolder scratch;
    const Result<fs::path> folder = options.build.empty() ? scratch.make() : options.build;
    POPULACE_TRY(folder);
    Stages stages(executor);
    const Result<BuildWorldReport> built =
        build_world(path, *folder, stages.next({}, 0.85), warnings,
                    {.maps = {options.map.empty() ? plan->maps[0].map.name : options.map}});
    POPULACE_TRY(built);
    // The build has told of the files that these were made from.
    Warnings repeated;
    return read_built_map(built->maps[0], stages.next("Reading the map", 1.0), repeated);
}

Result<MapScene> project::open_world(const fs::path& input, const fs::path& output,
                                     Executor& executor, Warnings& warnings,
                                     const WorldOptions& options) {
    return read_for(output, executor,
                    [&](Executor& reader) { return open_map(input, reader, warnings, options); });
}

}  // namespace populace
