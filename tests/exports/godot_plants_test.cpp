#include "exports/exporting.h"
#include "godot/shim.h"
#include "populace/field_io.h"
#include "populace/plant_mesh.h"
#include "samples/nature/nature.h"

namespace populace::test {
namespace {

/// Sows `meadow.foliage` on rolling ground of 160 m.
Field sow_meadow(Exporter& exporter, const std::vector<Species>& kinds, float density,
                 const glm::vec3& offset = glm::vec3(0.0F)) {
    Model ground = model_of({}, "land");
    const Land land = hilly_land(160, hills);
    ground.nodes[0].rest.translation = offset;
    ground.meshes[0] = {.indices = land.indices, .positions = land.positions};
    ground.meshes[0].normals.resize(land.positions.size(), {0, 1, 0});
    must(write_model(ground, exporter.folder / "land.glb"));
    FieldSetup setup{
        {{exporter.folder / "land.glb"}}, {{.name = "all", .density = density}}, kinds};
    for (Species& species : setup.species) {
        const Model model = must(samples::plant_model(species.model));
        species.model = exporter.folder / (species.model + ".glb");
        must(write_model(model, species.model));
    }
    const fs::path path = exporter.folder / "meadow.foliage";
    must(scatter_files(setup, path, *exporter.executor, exporter.warnings));
    return must(read_field(path, *exporter.executor));
}

struct Rooted {
    Standing plant;
    godot::Instance instance;
};

/// The instances of one species' node, each with the field's plant at the same root.
std::vector<Rooted> match_plants(const Field& field, std::uint32_t species,
                                 const godot::Object& root) {
    std::multimap<std::tuple<double, double, double>, Standing> plants;
    for (const Standing& plant : plants_of(field)) {
        if (plant.species == species)
            plants.insert({{plant.root.x, plant.root.y, plant.root.z}, plant});
    }
    std::vector<Rooted> matched;
    const glm::dmat4 top = godot::find_all(root, "Node3D")[0].to_world;
    const godot::Object& own = *root.child("Plants").children.at(species);
    for (const auto& [node, to_world] : godot::find_all(own, "MultiMeshInstance3D", top)) {
        for (const godot::Instance& instance : godot::instances_of(*(*node)["multimesh"].object)) {
            const glm::dvec3 at(to_world * glm::dvec4(instance.matrix()[3]));
            const auto found = plants.find({at.x, at.y, at.z});
            if (found == plants.end()) throw std::runtime_error("the field has no plant there");
            matched.push_back({plants.extract(found).mapped(), instance});
        }
    }
    EXPECT_THAT(plants, IsEmpty());
    return matched;
}

TEST(GodotPlants, StandExactlyAsInTheFieldWhereverItLies) {
    for (const glm::vec3& offset : {glm::vec3(0), glm::vec3(500'000, 100, -4'000'000)}) {
        Exporter exporter;
        Field field = sow_meadow(exporter,
                                 {{.name = "grass", .model = "grass", .tilt = 0.7F},
                                  {.name = awkward, .model = "poppy"}},
                                 0.15F, offset);
        const Footprint hut{FootprintBox{{50, 30}}, offset};
        must(field.add_footprint(hut));
        const ExportFolderReport report = exporter("meadow.foliage", {.hide = {hut}});
        EXPECT_EQ(exporter.warnings.size(), offset.x > 0 ? 1 : 0);
        EXPECT_GT(field.hidden_count(), 100);
        EXPECT_EQ(report.plants, field.size() - field.hidden_count());
        EXPECT_EQ(files_under(exporter.folder / "out").size(), report.files.size());

        fs::rename(exporter.folder / "out", exporter.folder / "moved");
        const auto root = godot::load_scene(exporter.folder / "moved/meadow.tscn");
        EXPECT_EQ((*root->child("Plants").children.at(1))["metadata/species"].bytes, awkward);
        for (const std::uint32_t species : {0, 1}) {
            for (const auto& [plant, instance] : match_plants(field, species, *root)) {
                const glm::vec3 v(0.3F, 0.5F, -0.8F);
                const glm::vec3 expected = plant.looks.rotation() * v * plant.looks.scale();
                ASSERT_LT(glm::distance(glm::mat3(instance.matrix()) * v, expected), 1e-6F);
            }
        }
    }
}

Plant plant_at(const Field& field, const glm::vec3& root) {
    for (std::uint32_t c = 0; c < field.cell_count(); ++c) {
        const CellView cell = field.cell(c);
        for (const Plant& plant : cell.plants) {
            if (glm::vec3(cell.origin) + plant.offset() == root) return plant;
        }
    }
    throw std::runtime_error("the field has no plant there");
}

PlantVertex plant_vertex(const godot::MeshVertex& v) {
    return {.position = v.position,
            .color = v.custom[0],
            .wind = v.custom[0].w,
            .pivot = v.custom[1],
            .spread = v.custom[2],
            .grow_from = v.custom[3].x,
            .grow_until = v.custom[3].y,
            .gone_at = v.custom[3].z};
}

/// One cell of one species, and the means to run its shader.
struct Patch {
    Exporter exporter;
    Field field;
    Species species;
    std::shared_ptr<godot::Object> root;
    const godot::Object* node;
    std::vector<godot::Instance> instances;
    std::vector<godot::MeshSurface> surfaces;
    godot::Shim shim;

    Patch(const Species& kind, float density)
        : field(sow_meadow(exporter, {kind}, density)),
          species(field.setup().species[0]),
          root(godot::load_scene(exporter("meadow.foliage").files[0])),
          node(godot::find_all(*root, "MultiMeshInstance3D").at(0).node),
          instances(godot::instances_of(*(*node)["multimesh"].object)),
          surfaces(godot::surfaces_of(*(*(*node)["multimesh"].object)["mesh"].object)) {}

    std::vector<godot::ShadedVertex> run(double strength) {
        surfaces[0].material->properties["shader_parameter/wind_strength"].numbers = {strength};
        return shim.run(surfaces[0], instances, glm::dmat4(1.0));
    }
};

TEST(GodotPlants, TheShaderThinsPrunesAndTintsAsTheCpuDoes) {
    Patch patch({.model = "fern", .tilt = 1, .sink = 0.05F, .thin_from = 30, .thin_until = 200},
                0.004F);
    const Species& species = patch.species;
    patch.shim.eye = glm::vec3(patch.instances[0].matrix()[3]) + 2.0F;
    const std::vector<godot::ShadedVertex> shaded = patch.run(0.0);
    const godot::ShadedVertex* got = shaded.data();
    std::set<float> growths;
    for (const godot::Instance& instance : patch.instances) {
        const glm::vec3 root(instance.matrix()[3]);
        const Plant plant = plant_at(patch.field, root);
        const float away = glm::distance(root, patch.shim.eye);
        const float growth = Thinning::of(species).growth(plant, away);
        growths.insert(growth);
        for (const godot::MeshVertex& stored : patch.surfaces[0].vertices) {
            const PlantVertex vertex = plant_vertex(stored);
            const glm::vec3 local = glm::clamp(vertex.at(away * 0.0012F / plant.scale()),
                                               species.bounds.min, species.bounds.max);
            const glm::vec3 placed(plant.transform(species).matrix() * glm::vec4(local, 1));
            ASSERT_LT(glm::distance(got->position, root + (placed - plant.offset()) * growth),
                      2e-4F);
            ASSERT_LT(glm::distance(got++->color, vertex.color * plant.tint(species)), 1e-5F);
        }
    }
    EXPECT_THAT(growths, ::testing::IsSupersetOf({0.0F, 1.0F}));
}

TEST(GodotPlants, WindMovesTipsButNoRootsAndStaysInTheCullBox) {
    Patch patch({.model = "tall_grass", .tilt = 1, .sway = 0.4F, .thin_from = 1000}, 0.02F);
    patch.shim.eye = patch.instances[0].matrix()[3];
    const std::vector<godot::ShadedVertex> calm = patch.run(0.0);
    const glm::vec3 low = (*patch.node)["custom_aabb"].vec3();
    const glm::vec3 high = low + glm::vec3((*patch.node)["custom_aabb"].vec3(3));
    const std::vector<godot::MeshVertex>& vertices = patch.surfaces[0].vertices;
    const float most = 0.4F * patch.species.bounds.size().y * patch.species.scale.max;
    std::vector<std::vector<godot::ShadedVertex>> moments;
    for (const double time : {0.0, 1.7, 3599.9995}) {
        patch.shim.time = time;
        const auto& blown = moments.emplace_back(patch.run(1.0));
        float widest = 0.0F;
        for (std::size_t v = 0; v < blown.size(); ++v) {
            const float moved = glm::distance(blown[v].position, calm[v].position);
            widest = std::max(widest, moved);
            ASSERT_TRUE(vertices[v % vertices.size()].position.y > 0 || moved < 1e-4F);
            ASSERT_EQ(glm::clamp(blown[v].position, low, high), blown[v].position);
        }
        EXPECT_NEAR(widest, 0.6F * most, 0.4F * most);
    }
    const auto change = [&](std::size_t to) {
        float widest = 0.0F;
        for (std::size_t v = 0; v < calm.size(); ++v)
            widest =
                std::max(widest, glm::distance(moments[0][v].position, moments[to][v].position));
        return widest;
    };
    EXPECT_GT(change(1), 0.2F * most);
    EXPECT_LT(change(2), 0.02F * most) << "Godot's TIME starts again after an hour";
}

/// Reads wind_image() as a sampler that blends and repeats.
glm::vec2 noise_at(const Image& image, const glm::vec2& uv) {
    const glm::vec2 at = uv * glm::vec2(image.width, image.height) - 0.5F;
    const auto texel = [&](float right, float down) {
        const glm::uvec2 cell(glm::mod(glm::floor(at) + glm::vec2(right, down),
                                       glm::vec2(image.width, image.height)));
        return glm::vec2(image.pixels[cell.y * image.width + cell.x]) / 255.0F;
    };
    const glm::vec2 share = glm::fract(at);
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x),
                    glm::mix(texel(0, 1), texel(1, 1), share.x), share.y);
}

TEST(GodotPlants, TheWindIsThatOfOurOwnShader) {
    Patch patch({.model = "tall_grass", .tilt = 1, .sway = 0.4F, .thin_from = 1000}, 0.02F);
    const glm::vec2 velocity(4.0F, -2.4F);
    patch.surfaces[0].material->properties["shader_parameter/wind_velocity"].numbers = {4.0, -2.4};
    patch.shim.eye = patch.instances[0].matrix()[3];
    patch.shim.time = 21.5;
    const glm::vec2 travel = velocity * 21.5F;
    const std::vector<godot::ShadedVertex> calm = patch.run(0.0), blown = patch.run(0.8);
    const Image noise = wind_image();
    std::size_t v = 0;
    float widest = 0.0F;
    for (const godot::Instance& instance : patch.instances) {
        const glm::vec3 root(instance.matrix()[3]);
        const Plant plant = plant_at(patch.field, root);
        const float away = glm::distance(root, patch.shim.eye);
        const float height = patch.species.bounds.size().y * plant.scale();
        const float gust = glm::smoothstep(
            0.3F, 0.8F, noise_at(noise, (glm::vec2(root.x, root.z) - travel) / 64.0F).x);
        for (const godot::MeshVertex& stored : patch.surfaces[0].vertices) {
            const PlantVertex vertex = plant_vertex(stored);
            const float leaf = (1 - away * 0.0012F / plant.scale() / vertex.gone_at) / 0.3F;
            const float weight = vertex.wind * glm::clamp(leaf, 0.0F, 1.0F) *
                                 Thinning::of(patch.species).growth(plant, away);
            const glm::vec3 point = calm[v].position;
            const glm::vec2 eddy = glm::vec2(point.x, point.z) + 0.7F * (point.y - root.y) - travel;
            const glm::vec2 flutter = 2.0F * noise_at(noise, eddy / 16.0F) - 1.0F;
            const glm::vec2 push = glm::normalize(velocity) * (0.1F + 0.8F * gust) +
                                   glm::vec2(flutter.y, flutter.x) * (0.35F + 0.6F * gust);
            glm::vec3 move(push.x, -0.35F * weight * glm::dot(push, push), push.y);
            move *= 0.8F * weight * 0.4F * height / std::max(glm::length(move), 1.0F) /
                    std::sqrt(std::max(height, 1.0F));
            widest = std::max(widest, glm::length(move));
            // Samplers blend in 8 bits.
            ASSERT_LT(glm::distance(blown[v++].position, point + move), 0.01F);
        }
    }
    EXPECT_GT(widest, 0.15F);
}

TEST(GodotPlants, WhatACellSkipsHasThinnedAwayAndItsLevelsAreThePlants) {
    Patch patch({.model = "birch", .thin_from = 40, .thin_until = 160}, 0.01F);
    const Thinning thinning = Thinning::of(patch.species);
    const std::vector<double>& counts = (*patch.node)["metadata/counts"].numbers;
    std::vector<Plant> plants;
    plants.reserve(patch.instances.size());
    for (const godot::Instance& one : patch.instances)
        plants.push_back(plant_at(patch.field, one.matrix()[3]));
    for (std::size_t k = 0; k < counts.size(); ++k) {
        const auto away =
            static_cast<float>(static_cast<double>(k) * (*patch.node)["metadata/step"].number());
        for (std::size_t i = 0; i < plants.size(); ++i)
            ASSERT_EQ(thinning.growth(plants[i], away) > 0, static_cast<double>(i) < counts[k]);
    }
    EXPECT_EQ(counts.back(), 0);
    EXPECT_GE((*patch.node)["visibility_range_end"].number(),
              159.99 + glm::length((*patch.node)["custom_aabb"].vec3(3)) / 2);

    Warnings warnings;
    const PlantMesh mesh = must(make_plant_mesh(must(samples::plant_model("birch")), warnings));
    ASSERT_EQ(patch.surfaces.size(), mesh.surfaces.size());
    for (std::size_t s = 0; s < mesh.surfaces.size(); ++s) {
        const godot::MeshSurface& surface = patch.surfaces[s];
        ASSERT_EQ(surface.levels.size(), mesh.levels.size());
        for (std::size_t level = 0; level < mesh.levels.size(); ++level) {
            const IndexRange range = mesh.surfaces[s].levels[level];
            EXPECT_NEAR(surface.edges[level], 1.19 * mesh.levels[level], 0.02 * mesh.levels[level]);
            ASSERT_EQ(surface.levels[level].size(), std::max(range.count, 3U));
            for (std::uint32_t i = 0; i < range.count; ++i) {
                const PlantVertex& own =
                    mesh.vertices[mesh.indices[range.first + i / 3 * 3 + 2 * i % 3]];
                const godot::MeshVertex& stored = surface.vertices[surface.levels[level][i]];
                ASSERT_LT(glm::distance(plant_vertex(stored).at(0.1F), own.at(0.1F)), 1e-5F);
                ASSERT_GT(glm::dot(stored.normal, own.normal), 0.9999F);
            }
        }
        patch.shim.run(surface, {patch.instances[0]}, glm::dmat4(1.0));
    }
}

TEST(GodotPlants, HalfAMillionGoInABinarySceneThatStandsAlone) {
    Exporter exporter;
    const Field field = sow_meadow(exporter, {{.name = "grass", .model = "grass"}}, 20);
    ASSERT_GT(field.size(), 500'000);
    const ExportFolderReport report = exporter("meadow.foliage");
    EXPECT_LT(fs::file_size(report.files[0]), 5000);
    EXPECT_LT(fs::file_size(exporter.folder / "out/plants/grass.scn"), 65 * field.size());
    const auto root = godot::load_scene(report.files[0]);
    const std::vector<godot::Placed> cells = godot::find_all(*root, "MultiMeshInstance3D");
    double count = 0;
    for (const godot::Placed& cell : cells)
        count += (*(*cell.node)["multimesh"].object)["instance_count"].number();
    EXPECT_EQ(count, field.size());
    const godot::Object& first = *(*cells[0].node)["multimesh"].object;
    const godot::Instance one = godot::instances_of(first).back();
    EXPECT_FLOAT_EQ(glm::length(one.matrix()[1]), plant_at(field, one.matrix()[3]).scale());
    godot::Shim shim;
    shim.eye = one.matrix()[3];
    Box box;
    for (const auto& v :
         shim.run(godot::surfaces_of(*first["mesh"].object)[0], {one}, glm::dmat4(1.0)))
        box.add(v.position - shim.eye);
    EXPECT_NEAR(box.max.y, field.setup().species[0].bounds.max.y, 0.3F * box.max.y);
}

TEST(RuntimeFolder, HoldsAllThatAFieldNeedsAndNothingOutsideIt) {
    Exporter exporter;
    Field field = sow_meadow(
        exporter,
        {{.name = awkward, .model = "poppy", .clump = 3}, {.name = "other", .model = "poppy"}},
        0.1F);
    const Footprint hut{FootprintBox{{50, 30}}};
    must(field.add_footprint(hut));
    const TempFolder game;
    exporter("meadow.foliage", {.format = FolderFormat::runtime, .hide = {hut}});
    fs::copy(exporter.folder / "out", game.path(), fs::copy_options::recursive);
    const FieldScene scene =
        must(read_field_scene(game / "meadow.foliage", *exporter.executor, exporter.warnings));
    EXPECT_EQ(plants_of(scene.field), plants_of(field));
    EXPECT_LT(scene.field.size(), field.size());
    EXPECT_THAT(scene.field.setup().ground, IsEmpty());
    EXPECT_EQ(files_under(game.path()).size(), 4);
    for (const Species& species : scene.field.setup().species) {
        EXPECT_EQ(fs::path(species.model), game / "plants/poppy.glb");
        EXPECT_EQ(fs::path(species.plant_model).parent_path(), game / "plants/levels");
        EXPECT_THAT(must(read_model(species.plant_model, exporter.warnings)).nodes[0].name,
                    HasSubstr("_LOD0"));
    }
    EXPECT_THAT(
        message_of(exporter.attempt("meadow.foliage", {.format = FolderFormat::runtime}, ".")),
        HasSubstr("its own source"));
    EXPECT_FALSE(fs::exists(exporter.folder / "plants"));
}

}  // namespace
}  // namespace populace::test
