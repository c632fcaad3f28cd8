#include "populace/planting.h"
#include "populace/renderer.h"
#include "samples/nature/nature.h"
#include "workloads.h"

namespace populace::bench {
namespace {

/// The sample valley with woods, flowers and some 3 million tufts of grass.
struct PlantedValley {
    PlantedValley() : field(plant()) {}

    Field plant() {
        FieldSetup setup;
        setup.layers = {
            {.name = "trees", .density = 0.015F, .spacing = 4.5F, .noise = {110.0F, 0.4F}},
            {.name = "meadow", .density = 10.0F}};
        for (Layer& layer : setup.layers) layer.slope.max = 0.65F;
        Warnings warnings;
        for (const std::string name : {"oak", "spruce", "grass", "poppy"}) {
            meshes.push_back(must(make_plant_mesh(must(samples::plant_model(name)), warnings)));
            setup.species.push_back({name, name + ".glb", meshes.back().bounds,
                                     meshes.size() > 2 ? 1U : 0U, name == "poppy" ? 0.05F : 1.0F});
        }
        Field planted = must(Field::create(setup));
        const GroundMesh mesh{valley.meshes[0].positions, valley.meshes[0].indices};
        const Ground ground = must(Ground::create({&mesh, 1}, warnings));
        for (std::uint32_t layer = 0; layer < 2; ++layer)
            must(scatter(planted, layer, ground, pool()));
        return planted;
    }

    Model valley = samples::valley_model();
    std::vector<PlantMesh> meshes;
    Field field;
};

/// A walk up the valley at 1280x720.
template <FoliageQuality quality>
void draw_foliage(benchmark::State& state) {
    static const PlantedValley land;
    Renderer renderer = must(Renderer::create(
        {nullptr, &land.field, land.meshes, {&land.valley, 1}},
        {.shadow_side = quality == FoliageQuality::high ? 4096U : 0U, .foliage = quality}));
    Wind wind;
    const auto draw = [&] {
        wind.time += 1.0 / 60;
        const float z = 50.0F - static_cast<float>(std::fmod(1.5 * wind.time, 10.0));
        const glm::vec3 eye(0.0F, samples::valley_height(0.0F, z) + 1.8F, z);
        const Camera camera{eye, eye + glm::vec3(0.0F, -0.05F, -1.0F), 0.8F, 0.25F};
        return must(renderer.draw(camera, {.fog_distance = 2500.0F}, wind));
    };
    FrameReport report = draw();
    for ([[maybe_unused]] auto iteration : state) report = draw();
    state.counters["work"] = static_cast<double>(land.field.size());
    state.counters["drawn"] = static_cast<double>(report.plants);
    state.counters["triangles"] = static_cast<double>(report.triangles);
    state.counters["draw_calls"] = report.draw_calls;
    state.SetLabel(renderer.device());
}

}  // namespace

void add_foliage_draw_benchmarks() {
    add("draw/foliage", draw_foliage<FoliageQuality::high>);
    add("draw/foliage-medium", draw_foliage<FoliageQuality::medium>);
    add("draw/foliage-low", draw_foliage<FoliageQuality::low>);
}

}  // namespace populace::bench
