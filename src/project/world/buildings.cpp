#include "project/world/buildings.h"

#include <algorithm>
#include <cstring>

#include "geometry/join.h"
#include "io/files.h"
#include "io/paths.h"
#include "project/file_names.h"
#include "project/sources.h"
#include "project/world/overlaps.h"
#include "project/world/whereabouts.h"

namespace populace::project {
namespace {

/// A `Box` for each model, as it lies in memory. Moving a building then needs no model.
constexpr std::string_view bounds_name = ".bounds";

/// The distinct models.
struct BuildingKinds {
    explicit BuildingKinds(std::span<const world::BuildingPlan> plans) {
        FileNames names;
        for (const world::BuildingPlan& plan : plans) {
            if (!indices.try_emplace(plan.model, firsts.size()).second) continue;
            firsts.push_back(&plan);
            copies.push_back("buildings/" + names.take(io::model_stem(plan.model), ".glb"));
        }
    }

    std::map<std::string, std::size_t> indices;
    std::vector<const world::BuildingPlan*> firsts;
    std::vector<std::string> copies;
};

}  // namespace

Result<Files> copy_buildings(const std::filesystem::path& file,
                             std::span<const world::BuildingPlan> plans,
                             const std::filesystem::path& folder, Executor& executor,
                             Warnings& warnings) {
    const BuildingKinds kinds(plans);
    const std::size_t count = kinds.firsts.size();
    std::vector<Result<std::vector<std::byte>>> encoded(count);
    std::vector<Box> bounds(count);
    std::vector<Warnings> noted(count);
    executor.for_each(count, [&](std::size_t k, unsigned) {
        SerialExecutor serial;
        encoded[k] =
            read_still(kinds.firsts[k]->model, serial, noted[k]).and_then([&](const Model& model) {
                for (const Mesh& mesh : model.meshes) {
                    for (const glm::vec3& position : mesh.positions) bounds[k].add(position);
                }
                return io::encode_model(model, folder / kinds.copies[k]);
            });
    });
    const std::span<const std::byte> list = std::as_bytes(std::span(bounds));
    Files files{{folder / bounds_name, {list.begin(), list.end()}}};
    for (std::size_t k = 0; k < count; ++k) {
        warnings.insert(warnings.end(), noted[k].begin(), noted[k].end());
        auto bytes = Whereabouts(file, kinds.firsts[k]->line, "building", kinds.firsts[k]->name)
                         .of(std::move(encoded[k]));
        POPULACE_TRY(bytes);
        files.push_back({folder / kinds.copies[k], std::move(*bytes)});
    }
    return files;
}

Result<std::vector<Building>> place_buildings(const std::filesystem::path& file,
                                              const world::MapPlan& plan,
                                              const std::filesystem::path& folder,
                                              const world::Site& site, Warnings& warnings) {
    std::vector<Building> buildings;
    if (plan.buildings.empty()) return buildings;
    const BuildingKinds kinds(plan.buildings);
    std::vector<Box> bounds(kinds.firsts.size());
    const Result<std::vector<std::byte>> list = io::read_file(folder / bounds_name);
    POPULACE_TRY(list);
    if (list->size() != bounds.size() * sizeof(Box))
        return in_file<std::vector<Building>>((folder / bounds_name).string(),
                                              fail("it is damaged", "build again with --force"));
    std::memcpy(bounds.data(), list->data(), list->size());
    Overlaps overlaps(plan.grid.cell_size);
    for (const world::BuildingPlan& one : plan.buildings) {
        const Whereabouts here(file, one.line, "building", one.name);
        const std::size_t kind = kinds.indices.at(one.model);
        Warnings noted;
        Result<Building> building =
            here.of(world::place_building(one, plan.grid, bounds[kind], site, noted));
        POPULACE_TRY(building);
        if (const std::size_t other = overlaps.add(*building, buildings); other != none)
            noted.push_back(fmt::format("it overlaps '{}', of line {}", buildings[other].name,
                                        plan.buildings[other].line));
        here.pass_on(noted, warnings);
        building->model = kinds.copies[kind];
        buildings.push_back(std::move(*building));
    }
    return buildings;
}

Result<Model> read_buildings(std::span<const Building> buildings,
                             const std::filesystem::path& folder, Warnings& warnings) {
    Model all{.name = "buildings"};
    std::map<std::string, std::vector<Mesh>> kinds;
    SerialExecutor serial;
    for (const Building& building : buildings) {
        const auto [kind, fresh] = kinds.try_emplace(building.model);
        if (fresh) {
            Result<Model> model =
                read_still(io::path_from(building.model, folder), serial, warnings);
            POPULACE_TRY(model);
            const std::vector<std::uint32_t> materials = adopt_materials(*model, all);
            for (Mesh& mesh : model->meshes) mesh.material = materials[mesh.material];
            kind->second = std::move(model->meshes);
        }
        // A float may be decimetres off, so a child node makes up the rest.
        const glm::vec3 rough(building.position);
        const auto node = static_cast<std::uint32_t>(all.nodes.size());
        all.nodes.push_back({building.name, none, {rough}});
        all.nodes.push_back(
            {building.name,
             node,
             {building.position - glm::dvec3(rough),
              glm::angleAxis(building.heading, glm::vec3(0, 1, 0)), glm::vec3(building.scale)}});
        for (const Mesh& mesh : kind->second) all.meshes.emplace_back(mesh).node = node + 1;
    }
    return all;
}

}  // namespace populace::project
