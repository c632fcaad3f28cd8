#include "project/foliage/field_models.h"

#include <algorithm>

#include "core/fail.h"
#include "core/limits.h"
#include "core/names.h"
#include "foliage/bake/clump.h"
#include "geometry/mesh_edit.h"
#include "io/paths.h"
#include "io/read_model.h"
#include "populace/field_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/stages.h"
#include "project/outputs.h"
#include "project/sources.h"

namespace populace {
namespace project {
namespace {

Result<Model> read_plant(Species& species, Warnings& warnings) {
    SerialExecutor executor;
    const Result<Model> source = read_source(species.model, executor, warnings, {});
    POPULACE_TRY(source);
    std::size_t vertices = 0;
    for (const Mesh& mesh : source->meshes) vertices += mesh.positions.size() * species.clump;
    if (vertices > limits::vertices) {
        return fail(fmt::format("a clump of {} would have {} vertices; the limit is {}",
                                species.clump, vertices, limits::vertices),
                    "give a smaller clump");
    }
    Result<Model> still = freeze(*source, {});
    POPULACE_TRY(still);
    Model plant = make_clump(std::move(*still), species);
    species.bounds = {};
    for (const Mesh& mesh : plant.meshes) {
        for (const glm::vec3& position : mesh.positions) species.bounds.add(position);
    }
    const Box& box = species.bounds;
    const glm::vec3 gap = glm::clamp(glm::vec3(0.0F), box.min, box.max);
    if (glm::length(gap) > 0.25F * glm::length(box.size()) && species.sink == 0.0F) {
        warnings.push_back(fmt::format(
            "{}: it lies {:.3g} m from its own origin, which is what stands on the ground",
            species.model, glm::length(gap)));
    }
    return plant;
}

/// Leaves each node a root that is only translated, so that far ground loses no precision.
void flatten(Model& model, float scale) {
    std::vector<glm::dmat4> world;
    for (Node& node : model.nodes) {
        const glm::dmat4 parent =
            node.parent == none ? glm::dmat4(glm::dmat3(scale)) : world[node.parent];
        world.push_back(parent * glm::dmat4(node.rest.matrix()));
        node = {node.name, none, {glm::vec3(world.back()[3])}};
    }
    for (Mesh& mesh : model.meshes) {
        const auto linear = glm::mat3(glm::dmat3(world[mesh.node]));
        if (linear != glm::mat3(1.0F)) transform_mesh(glm::mat4(linear), mesh);
        if (glm::determinant(linear) < 0.0F) flip_mesh(mesh);
    }
    model.clips.clear();
}

Result<Model> read_ground_model(const GroundSource& source, Warnings& warnings,
                                io::HeightWording words) {
    if (is_field_file(source.file))
        return in_file<Model>(source.file, fail("it is a field, where ground is needed",
                                                "give a model or a heightmap"));
    Result<Model> model =
        io::read_model_in({words}, source.file, warnings, {.heightmap = source.heightmap});
    POPULACE_TRY(model);
    const auto bends = [](const Mesh& mesh) { return mesh.skin != none || !mesh.morphs.empty(); };
    if (std::ranges::any_of(model->meshes, bends)) model = in_file(source.file, freeze(*model, {}));
    POPULACE_TRY(model);
    flatten(*model, source.scale);
    return model;
}

void leave_to(const GroundSource& later, const GroundSource& source, Model& model) {
    const auto file_of = [](const std::string& text) {
        return text.substr(0, io::glob_start(text));
    };
    std::error_code absent;
    if (!std::filesystem::equivalent(file_of(later.file), file_of(source.file), absent)) return;
    const std::size_t mark = io::glob_start(later.file);
    const std::string glob = mark < later.file.size() ? later.file.substr(mark + 1) : "*";
    std::erase_if(model.meshes, [&](const Mesh& mesh) {
        return glob_match(glob, mesh.name) || glob_match(glob, model.nodes[mesh.node].name);
    });
}

}  // namespace

Result<std::vector<Model>> read_plants(std::vector<Species>& species, Executor& executor,
                                       Warnings& warnings) {
    std::vector<Result<Model>> read(species.size());
    std::vector<Warnings> noted(species.size());
    executor.for_each(species.size(), [&](std::size_t s, unsigned) {
        read[s] = in_file(species[s].model, read_plant(species[s], noted[s]));
    });
    std::vector<Model> plants;
    for (std::size_t s = 0; s < species.size(); ++s) {
        warnings.insert(warnings.end(), noted[s].begin(), noted[s].end());
        POPULACE_TRY(read[s]);
        plants.push_back(std::move(*read[s]));
    }
    return plants;
}

Result<std::vector<PlantMesh>> make_plant_meshes(std::span<const Model> models, Executor& executor,
                                                 Warnings& warnings) {
    std::vector<Result<PlantMesh>> made(models.size());
    std::vector<Warnings> noted(models.size());
    for_each_reporting(executor, models.size(), [&](std::size_t s, unsigned /*worker*/) {
        made[s] = make_plant_mesh(models[s], noted[s]);
    });
    std::vector<PlantMesh> meshes;
    for (std::size_t s = 0; s < models.size(); ++s) {
        warnings.insert(warnings.end(), noted[s].begin(), noted[s].end());
        POPULACE_TRY(made[s]);
        meshes.push_back(std::move(*made[s]));
    }
    return meshes;
}

Result<std::vector<Model>> read_ground_models(std::span<const GroundSource> sources,
                                              Warnings& warnings, io::HeightWording words) {
    std::vector<Model> models;
    for (std::size_t g = 0; g < sources.size(); ++g) {
        Result<Model> model = read_ground_model(sources[g], warnings, words);
        POPULACE_TRY(model);
        const auto rank = [&](std::size_t i) {
            return std::pair(io::glob_start(sources[i].file) < sources[i].file.size(), i);
        };
        for (std::size_t other = 0; other < sources.size(); ++other) {
            if (rank(other) > rank(g)) leave_to(sources[other], sources[g], *model);
        }
        models.push_back(std::move(*model));
    }
    return models;
}

Result<Ground> read_ground(std::span<const GroundSource> sources, Warnings& warnings) {
    if (sources.empty()) return fail("it names no ground", "add \"ground\" to its rules");
    const Result<std::vector<Model>> models = read_ground_models(sources, warnings);
    POPULACE_TRY(models);
    return ground_of(sources, *models, warnings);
}

Result<Ground> ground_of(std::span<const GroundSource> sources, std::span<const Model> models,
                         Warnings& warnings) {
    std::vector<GroundMesh> meshes;
    for (std::size_t g = 0; g < sources.size(); ++g) {
        const Model& model = models[g];
        for (const Mesh& mesh : model.meshes)
            meshes.push_back({mesh.positions, mesh.indices, model.nodes[mesh.node].rest.matrix(),
                              sources[g].role});
    }
    return in_file(sources[0].file, Ground::create(meshes, warnings));
}

Result<void> check_not_named(const std::filesystem::path& output, const FieldSetup& setup) {
    std::vector<std::filesystem::path> files;
    files.reserve(setup.ground.size() + setup.species.size());
    for (const GroundSource& ground : setup.ground) files.emplace_back(ground.file);
    for (const Species& species : setup.species) files.emplace_back(species.model);
    for (const Layer& layer : setup.layers) {
        if (!layer.mask.empty()) files.emplace_back(layer.mask);
    }
    return check_not_a_source(output, files);
}

}  // namespace project

Result<FieldScene> read_field_scene(const std::filesystem::path& path, Executor& executor,
                                    Warnings& warnings) {
    Result<Field> field = read_field(path, executor);
    POPULACE_TRY(field);
    FieldSetup setup = field->setup();
    auto plants = project::named_by(path, project::read_plants(setup.species, executor, warnings));
    POPULACE_TRY(plants);
    auto ground = project::named_by(path, project::read_ground_models(setup.ground, warnings));
    POPULACE_TRY(ground);
    std::erase_if(*ground, [](const Model& model) { return model.meshes.empty(); });
    POPULACE_TRY(in_file(path.string(), field->set_setup(std::move(setup))));
    return FieldScene{std::move(*field), std::move(*plants), std::move(*ground)};
}

}  // namespace populace
