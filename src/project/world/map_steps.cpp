#include "project/world/map_steps.h"

#include <algorithm>

#include "io/files.h"
#include "io/paths.h"
#include "load/map_format.h"
#include "populace/field_io.h"
#include "populace/load.h"
#include "project/foliage/field_models.h"
#include "project/world/buildings.h"
#include "project/world/gatherings.h"
#include "project/world/roads.h"
#include "project/world/sowing.h"
#include "world/bake/clearing.h"

namespace populace::project {
namespace {

/// The plants before any road is built, so that they can return when one moves.
constexpr std::string_view sown_name = ".sown.foliage";

Result<Files> one_file(Result<io::PlannedFile> file) {
    POPULACE_TRY(file);
    Files files;
    files.push_back(std::move(*file));
    return files;
}

Result<Files> one_file(const std::filesystem::path& path, Result<std::vector<std::byte>> bytes) {
    POPULACE_TRY(bytes);
    return one_file(io::PlannedFile{path, std::move(*bytes)});
}

/// Says, in an error about a file that a map names, which line of the world does.
template <class T>
Result<T> named_in(const std::filesystem::path& world, const world::MapPlan& map,
                   Result<T> result) {
    if (result) return result;
    Error& error = result.error();
    const auto named = map.file_lines.find(error.file.substr(0, io::glob_start(error.file)));
    if (named == map.file_lines.end()) return named_by(world, std::move(result));
    error.cause.insert(0, error.file + ": ");
    error.file = fmt::format("{}: line {}", world.string(), named->second);
    return result;
}

void check_cameras(const Map& map, const world::Site& site, const std::filesystem::path& world,
                   Warnings& warnings) {
    for (const Viewpoint& camera : map.cameras) {
        const std::optional<GroundPoint> top = site.ground_at(camera.eye);
        if (!top || top->position.y <= camera.eye.y || site.works.bore(camera.eye) < 0.0) continue;
        warnings.push_back(
            fmt::format("{}: camera '{}' is under the ground, which lies at y = {:.1f} there",
                        world.string(), camera.name, top->position.y));
    }
}

}  // namespace

bool MapSteps::has_plants() const {
    return !plan_.foliage.layers.empty() || !plan_.painted.empty();
}

std::vector<GroundSource> MapSteps::built_ground() const {
    std::vector<GroundSource> built;
    for (const auto& [role, name] : {std::pair(GroundRole::paintable, "ground.glb"),
                                     {GroundRole::blocking, "blocking.glb"},
                                     {GroundRole::ignored, "ignored.glb"}}) {
        if (std::ranges::count(plan_.foliage.ground, role, &GroundSource::role) > 0)
            built.push_back({file(name).string(), role});
    }
    return built;
}

Result<Terrain*> MapSteps::terrain(Warnings& warnings) {
    return terrain_.get(warnings, [&](Warnings& noted) {
        return named_in(places_.world, plan_, read_terrain(plan_.foliage.ground, noted));
    });
}

Result<Roadworks*> MapSteps::roadworks(Warnings& warnings) {
    return roadworks_.get(warnings, [&](Warnings& noted) -> Result<Roadworks> {
        const Result<Terrain*> land = terrain(noted);
        POPULACE_TRY(land);
        return build_roads(places_.world, plan_, **land, executor_, noted);
    });
}

Result<Field*> MapSteps::sown(Warnings& warnings) {
    return sown_.get(warnings, [&](Warnings&) {
        SerialExecutor serial;
        return read_field(file(sown_name), serial);
    });
}

Result<Field*> MapSteps::cleared(Warnings& warnings) {
    return cleared_.get(warnings, [&](Warnings& noted) -> Result<Field> {
        const Result<Roadworks*> roads = roadworks(noted);
        POPULACE_TRY(roads);
        const Result<Field*> whole = sown(noted);
        POPULACE_TRY(whole);
        Field field = std::move(**whole);
        POPULACE_TRY(world::clear_plants(field, *(*roads)->works, (*roads)->changed, executor_));
        FieldSetup setup = field.setup();
        setup.ground = built_ground();
        POPULACE_TRY(field.set_setup(std::move(setup)));
        return field;
    });
}

/// Its errors and warnings are kept for the steps that ask.
void MapSteps::prepare(bool with_plants) {
    std::array<Warnings, 2> early;
    executor_.for_each(with_plants ? 2 : 1, [&](std::size_t task, unsigned) {
        static_cast<void>(task == 0 ? terrain(early[0]).has_value() : sown(early[1]).has_value());
    });
    static_cast<void>(with_plants ? cleared(early[0]).has_value()
                                  : roadworks(early[0]).has_value());
}

Result<Files> MapSteps::make_sowing(Executor& executor, Warnings& warnings) {
    return terrain(warnings).and_then([&](const Terrain* land) {
        return named_in(places_.world, plan_,
                        sow(plan_, *land, file(sown_name), file("plants"), executor, warnings));
    });
}

Result<Files> MapSteps::make_ground(Executor& executor, Warnings& warnings) {
    const Result<Roadworks*> roads = roadworks(warnings);
    POPULACE_TRY(roads);
    Files files;
    for (const GroundSource& built : built_ground()) {
        auto bytes = io::encode_model(
            tiled_ground(plan_.foliage.ground, (*roads)->terrain->models, built.role, executor),
            built.file);
        POPULACE_TRY(bytes);
        files.push_back({built.file, std::move(*bytes)});
    }
    return files;
}

Result<Files> MapSteps::make_roads(Executor& executor, Warnings& warnings) {
    return roadworks(warnings).and_then([&](const Roadworks* roads) {
        return one_file(sweep_roads(places_.world, roads->courses, roads->site(), file("roads.glb"),
                                    executor, warnings));
    });
}

Result<Files> MapSteps::make_plants(Executor& /*executor*/, Warnings& warnings) {
    return cleared(warnings).and_then([&](const Field* field) {
        return one_file(file("plants.foliage"), io::encode_field(*field, file("plants.foliage")));
    });
}

Result<Files> MapSteps::make_levels(Executor& executor, Warnings& warnings) {
    return bake_levels(file("plants"), executor, warnings);
}

Result<Files> MapSteps::make_buildings(Executor& executor, Warnings& warnings) {
    return copy_buildings(places_.world, plan_.buildings, file(""), executor, warnings);
}

Result<Files> MapSteps::make_map(Executor& /*executor*/, Warnings& warnings) {
    const Result<Roadworks*> roads = roadworks(warnings);
    POPULACE_TRY(roads);
    auto buildings = place_buildings(places_.world, plan_, file(""), (*roads)->site(), warnings);
    POPULACE_TRY(buildings);
    Map map = map_on(plan_, *(*roads)->terrain);
    map.buildings = std::move(*buildings);
    for (const GroundSource& ground : built_ground()) {
        (ground.role == GroundRole::paintable ? map.ground : map.scenery.emplace_back()) =
            std::filesystem::path(ground.file).filename().string();
    }
    if (!plan_.roads.empty()) map.scenery.emplace_back("roads.glb");
    if (has_plants()) map.field = "plants.foliage";
    if (!places_.cast.empty()) {
        map.cast = "../" + places_.cast;
        const Result<BakedCrowd> cast =
            io::read_file(places_.build / places_.cast)
                .and_then([](const std::vector<std::byte>& bytes) { return load_crowd(bytes); });
        POPULACE_TRY(cast);
        POPULACE_TRY(
            place_crowds(places_.world, plan_.crowds, plan_.roads, **roads, *cast, map, warnings));
    }
    check_cameras(map, (*roads)->site(), places_.world, warnings);
    return one_file(file("map.json"), io::bytes_of(encode_map(map)));
}

std::vector<Batch> MapSteps::batches() {
    std::string layout = places_.world.string();
    const auto add_lines = [&](const auto& items) {
        for (const auto& item : items) layout += fmt::format(" {}", item.line);
    };
    add_lines(plan_.roads), add_lines(plan_.buildings), add_lines(plan_.crowds);
    const auto step = [&](std::string_view name, std::string recipe, auto make) {
        return Step{fmt::format("{}/{}", places_.folder, name), std::move(recipe),
                    std::bind_front(make, this), layout};
    };
    const world::MapPlan::Recipes& recipes = plan_.recipes;
    std::vector<Batch> all;
    if (has_plants())
        all.push_back({{step("sowing", recipes.ground + recipes.foliage, &MapSteps::make_sowing)}});
    if (has_plants()) all.push_back({{step("levels", "", &MapSteps::make_levels)}});
    if (!plan_.buildings.empty())
        all.push_back({{step("buildings", recipes.models, &MapSteps::make_buildings)}});

    const std::string site = recipes.ground + recipes.roads;
    Batch& last = all.emplace_back();
    last.steps.push_back(step("ground", site, &MapSteps::make_ground));
    if (has_plants()) last.steps.push_back(step("plants", site, &MapSteps::make_plants));
    if (!plan_.roads.empty()) last.steps.push_back(step("roads", site, &MapSteps::make_roads));
    last.steps.push_back(step(
        "map",
        fmt::format("{}{}{}{}{}", site, recipes.rest, has_plants(), places_.cast, plan_.map.name),
        &MapSteps::make_map));
    last.prepare = [this](const std::vector<bool>& redone) { prepare(has_plants() && redone[1]); };
    return all;
}

}  // namespace populace::project
