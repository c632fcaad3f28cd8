#include <algorithm>
#include <cmath>
#include <random>

#include "foliage/bake/clump.h"
#include "support/fields.h"

namespace populace::test {
namespace {

double count_of(const std::vector<Standing>& plants, std::uint32_t species) {
    return static_cast<double>(std::ranges::count(plants, species, &Standing::species));
}

ScatterReport scatter_again(Field& field, const Ground& ground, const Image* mask = nullptr) {
    SerialExecutor executor;
    return must(scatter(field, 0, ground, executor, mask));
}

}  // namespace

TEST(Scatter, HoldsItsDensityAndSpacingAcrossCells) {
    const Field field = sown(ground_of({flat_land()}), {{.density = 1, .spacing = 0.5F}});
    const auto plants = plants_of(field);
    EXPECT_GT(field.cell_count(), 8);
    EXPECT_NEAR(plants.size(), 10'000, 200);
    EXPECT_GE(least_gap(plants, plants), 0.5);
    EXPECT_LT(least_gap(plants, plants), 0.501);
}

TEST(Scatter, ReachesAnyDensityThatTheSpacingLeavesRoomFor) {
    const Ground ground = ground_of({flat_land()});
    for (const float spacing : {0.0F, 0.15F, 0.35F, 0.55F, 0.65F, 0.72F, 0.76F}) {
        Field field = sown(ground, {{.density = 1, .spacing = spacing}});
        EXPECT_NEAR(field.size(), 10'000, 250) << spacing;
        EXPECT_FALSE(scatter_again(field, ground).crowded) << spacing;
    }
}

TEST(Scatter, SaysWhatItReachedWhereTheSpacingForbidsTheDensity) {
    const Ground ground = ground_of({flat_land()});
    Field field = sown(ground, {{.density = 500, .spacing = 2}});
    const ScatterReport report = scatter_again(field, ground);
    EXPECT_TRUE(report.crowded);
    EXPECT_NEAR(report.density, field.size() / 1e4, 0.002);
    // Discs that are thrown for ever cover 0.547 of a plane.
    EXPECT_GT(report.density * glm::pi<double>(), 0.45);
    EXPECT_GE(least_gap(plants_of(field), plants_of(field)), 2.0);
}

TEST(Scatter, CountsSurfaceAndNotItsShadow) {
    const Ground ramp = ground_of({ramp_land()});
    EXPECT_NEAR(sown(ramp, {{.density = 1}}).size(), 12'071, 150);
    const auto gentle = plants_of(sown(ramp, {{.density = 1, .slope = {0, glm::radians(30.0F)}}}));
    EXPECT_NEAR(gentle.size(), 5000, 75);
    EXPECT_LE(gentle.back().root.x, 0.0);
}

TEST(Scatter, CoversWallsAndOverhangsWhenTheSlopeAllows) {
    Land cave;
    cave.floor(0, 0, 30, 30)
        .floor(30, 0, 0, 30, 20)
        .quad({0, 0, 0}, {0, 20, 0}, {0, 20, 30}, {0, 0, 30});
    cave.quad({0, 0, 0}, {30, 0, 0}, {30, 20, 0}, {0, 20, 0});
    const Ground ground = ground_of({cave});
    EXPECT_NEAR(sown(ground, {{.density = 2}}).size(), 2 * (900 + 1200), 100);
    const auto plants = plants_of(sown(
        ground, {{.density = 2, .spacing = 0.3F, .slope = {0, glm::pi<float>()}}}, {{.tilt = 1}}));
    EXPECT_NEAR(plants.size(), 2 * (1800 + 1200), 150);
    EXPECT_GE(least_gap(plants, plants), 0.3);
    for (const Standing& plant : plants) {
        const glm::vec3 up = plant.looks.rotation() * glm::vec3(0, 1, 0);
        const glm::dvec3 above = plant.root + 0.1 * glm::dvec3(up);
        const int axis = std::abs(up.x) > 0.999F ? 0 : std::abs(up.y) > 0.999F ? 1 : 2;
        ASSERT_GT(std::abs(up[axis]), 0.999F);
        ASSERT_NEAR(std::min(above[axis], std::abs(20 - above[axis])), 0.1, 1e-3)
            << "it points into the cave";
        ASSERT_TRUE(above[axis] > 0 && above[axis] < 20);
    }
}

TEST(Scatter, KeepsTheSharesAndSpacingsOfMixedSpecies) {
    const auto plants = plants_of(sown(ground_of({Land().floor(0, 0, 200, 200)}),
                                       {{.density = 1.05F, .spacing = 0.3F}},
                                       {{.share = 50},
                                        {.share = 5, .spacing = 1.5F},
                                        {.share = 25},
                                        {.share = 25, .spacing = 0.4F},
                                        {.share = 0}}));
    const std::array<double, 5> wanted{20'000, 2000, 10'000, 10'000, 0};
    for (std::uint32_t s = 0; s < wanted.size(); ++s)
        EXPECT_NEAR(count_of(plants, s), wanted[s], 0.05 * wanted[s]) << s;
    EXPECT_GE(least_gap(plants, plants), 0.3);
    EXPECT_GE(least_gap(where(plants, [](auto& p) { return p.species == 1; }), plants), 1.5);
    EXPECT_GE(least_gap(where(plants, [](auto& p) { return p.species == 3; }), plants), 0.4);
}

TEST(Scatter, LaterLayersKeepTheClearanceWhicheverIsScatteredLast) {
    const Ground ground = ground_of({flat_land()});
    Field field =
        sown(ground, {{.density = 0.02F, .spacing = 4, .clearance = 1.5F}, {.density = 2}});
    const auto expect_clear = [&] {
        const auto plants = plants_of(field);
        const double gap = least_gap(where(plants, [](auto& p) { return p.species == 0; }),
                                     where(plants, [](auto& p) { return p.species == 1; }));
        EXPECT_GE(gap, 1.5);
        EXPECT_LT(gap, 1.52);
    };
    expect_clear();
    EXPECT_NEAR(count_of(plants_of(field), 1), 2 * (10'000 - 200 * 7.07), 400);
    FieldSetup setup = field.setup();
    setup.layers[0].seed = 9;
    must(field.set_setup(setup));
    scatter_again(field, ground);
    expect_clear();
}

TEST(Scatter, ObeysPolygonsAltitudeAndBlockers) {
    Land roof =
        Land().floor(-30, -10, -20, 10, 5).floor(-45, -2, -35, 2, 0).floor(-18, -2, -12, 2, -1);
    roof.role = GroundRole::blocking;
    Land sky = flat_land(30);
    sky.role = GroundRole::ignored;
    const Layer free{.density = 2, .spacing = 0.3F};
    Layer ruled = free;
    ruled.altitude = {-1, 20};
    ruled.keep_in = {{{-50, -40}, {50, 0}, {-50, 40}}};
    ruled.keep_out = {{{-5, -5}, {-5, 5}, {5, 5}, {5, -5}}};
    const auto expected =
        where(plants_of(sown(ground_of({ramp_land()}), {free})), [](const Standing& plant) {
            const glm::dvec3 p = plant.root;
            const bool covered = (std::abs(p.x + 25) <= 5 && std::abs(p.z) <= 10) ||
                                 (std::abs(p.x + 40) <= 5 && std::abs(p.z) <= 2);
            return p.y <= 20 && std::abs(p.z) < 0.4 * (50 - p.x) &&
                   std::max(std::abs(p.x), std::abs(p.z)) > 5 && !covered;
        });
    ASSERT_GT(expected.size(), 5000);
    EXPECT_TRUE(plants_of(sown(ground_of({ramp_land(), roof, sky}), {ruled})) == expected);
}

TEST(Scatter, AMaskScalesTheDensityWithItsTopToTheNorth) {
    const Ground ground = ground_of({flat_land()});
    Image mask{.width = 64, .height = 64};
    for (int i = 0; i < 64 * 64; ++i)
        mask.pixels.emplace_back(glm::u8vec3(i >= 32 * 64 ? 0 : i % 64 < 32 ? 255 : 64), 255);
    Field field = must(Field::create({{}, {{.density = 4, .mask = "mask.png"}}, {{}}}));
    scatter_again(field, ground, &mask);
    const auto plants = plants_of(field);
    EXPECT_NEAR(where(plants, [](auto& p) { return p.root.x < 0; }).size(), 10'000, 200);
    EXPECT_NEAR(where(plants, [](auto& p) { return p.root.x > 0; }).size(), 2500, 200);
    EXPECT_THAT(where(plants, [](auto& p) { return p.root.z > 0.8; }), IsEmpty());
}

TEST(Scatter, NoiseLeavesPatchesOfItsCoverageAndItsInverseFillsTheGaps) {
    const Ground ground = ground_of({Land().floor(0, 0, 400, 400)});
    for (const float coverage : {0.15F, 0.5F, 0.8F}) {
        Layer layer{.density = 0.25F, .noise = {.size = 12, .coverage = coverage, .softness = 0}};
        const auto patches = plants_of(sown(ground, {layer}));
        layer.noise = {.size = 12, .coverage = 1 - coverage, .softness = 0, .invert = true};
        EXPECT_NEAR(patches.size() / 40'000.0, coverage, 0.05);
        EXPECT_NEAR(patches.size() + sown(ground, {layer}).size(), 40'000, 60);
        std::array<int, 1600> counts{};
        for (const Standing& plant : patches)
            ++counts[int(plant.root.x / 10.001) * 40 + int(plant.root.z / 10.001)];
        EXPECT_GT(std::ranges::count_if(counts, [](int n) { return n == 0 || n >= 24; }), 400)
            << "even thinning leaves few squares bare or full";
    }
}

TEST(Scatter, DoesNotDependOnCellsTrianglesOrTheGroundElsewhere) {
    const Layer layer{.density = 1, .spacing = 0.74F, .cell_size = 16};
    const auto plants = plants_of(sown(ground_of({flat_land()}), {layer}));
    Layer coarse = layer;
    coarse.cell_size = 128;
    const Land fine = hilly_land(100, [](float, float) { return 0.0F; });
    EXPECT_TRUE(plants_of(sown(ground_of({fine}), {coarse})) == plants);
    EXPECT_TRUE(plants_of(sown(ground_of({fine, flat_land()}), {layer})) == plants)
        << "doubled faces";

    const Land mound =
        hilly_land(100, [](float x, float z) { return std::max(0.0F, 5 - std::hypot(x, z)); });
    const auto changed = plants_of(sown(ground_of({mound}), {layer}));
    const auto is_far = [](const Standing& p) { return std::hypot(p.root.x, p.root.z) > 12; };
    EXPECT_FALSE(changed == plants);
    EXPECT_TRUE(where(changed, is_far) == where(plants, is_far));
}

TEST(Scatter, RootsAreWithinTwoMillimetresOfRandomGroundAnywhere) {
    std::mt19937 random(5);
    std::uniform_real_distribution<float> place(-20, 20);
    for (int trial = 0; trial < 40; ++trial) {
        Land land{.offset = glm::dvec3(place(random), place(random), place(random)) *
                            (trial % 2 == 0 ? 3.1e5 : 4.0)};
        for (std::uint32_t i = 0; i < 3; ++i)
            land.positions.emplace_back(place(random), place(random), place(random));
        land.indices = {0, 1, 2};
        const glm::dvec3 a = land.positions[0];
        const glm::dvec3 cross =
            glm::cross(glm::dvec3(land.positions[1]) - a, glm::dvec3(land.positions[2]) - a);
        const auto plants = plants_of(
            sown(ground_of({land}), {{.density = 3, .spacing = 0.25F, .slope = {0, 3.1415927F}}}));
        const double wanted = 1.5 * glm::length(cross);
        EXPECT_NEAR(plants.size(), wanted, 0.03 * wanted + 25);
        EXPECT_GE(least_gap(plants, plants), 0.25);
        for (const Standing& plant : plants)
            ASSERT_LT(std::abs(glm::dot(plant.root - land.offset - a, glm::normalize(cross))),
                      0.001);
    }
}

TEST(Scatter, LooksSpanTheirRanges) {
    const auto plants =
        plants_of(sown(ground_of({ramp_land()}), {{.density = 0.5F, .slope = {0.5F, 1}}},
                       {{.scale = {0.5F, 3}, .heading = {-0.5F, 0.5F}, .tilt = 0.5F}}));
    Box seen;
    for (const Standing& plant : plants) {
        const glm::quat rotation = plant.looks.rotation();
        const glm::vec3 up = rotation * glm::vec3(0, 1, 0);
        ASSERT_NEAR(glm::degrees(std::atan2(-up.x, up.y)), 22.5F, 0.6F);
        const glm::vec3 ahead = glm::angleAxis(std::atan2(up.x, up.y), glm::vec3(0, 0, 1)) *
                                rotation * glm::vec3(0, 0, 1);
        seen.add({plant.looks.scale(), std::atan2(ahead.x, ahead.z),
                  plant.looks.tint({.color_variation = 0.5F}).r});
    }
    EXPECT_LT(glm::distance(glm::vec2(seen.min), {0.5F, -0.5F}), 0.02F);
    EXPECT_LT(glm::distance(glm::vec2(seen.max), {3.0F, 0.5F}), 0.02F);
    EXPECT_TRUE(seen.min.z >= 0.5F && seen.min.z < 0.7F && seen.max.z > 1.3F && seen.max.z <= 1.5F);
}

TEST(Scatter, ClumpsCutTheInstancesAndKeepThePlants) {
    const Species species{.clump = 8, .clump_radius = 0.6F};
    EXPECT_NEAR(sown(ground_of({flat_land()}), {{.density = 4}}, {species}).size(), 5000, 100);
    Model blade{.nodes = {{}}, .materials = {{}, {}}};
    blade.meshes.push_back({.material = 1,
                            .indices = {0, 1, 2},
                            .positions = {{0, 0, 0}, {0, 1, 0}, {0, 1, 0.1F}},
                            .normals = {3, {1, 0, 0}}});
    const Model clump = make_clump(blade, species);
    must(validate(clump));
    ASSERT_EQ(clump.meshes.size(), 1);
    EXPECT_EQ(clump.meshes[0].material, 1);
    ASSERT_EQ(clump.meshes[0].positions.size(), 24);
    for (std::size_t v = 0; v < 24; v += 3) {
        const glm::vec3 foot = clump.meshes[0].positions[v];
        EXPECT_TRUE(foot.y == 0 && glm::length(foot) <= 0.6F);
        for (std::size_t w = 0; w < v; w += 3)
            EXPECT_GT(glm::distance(foot, clump.meshes[0].positions[w]), 0.1F);
    }
}

TEST(Scatter, RefusesWhatItCannotDoAndChangesNothing) {
    Warnings warnings;
    const Land line = Land().floor(0, 0, 0, 10);
    const GroundMesh mesh{line.positions, line.indices};
    EXPECT_THAT(message_of(Ground::create({&mesh, 1}, warnings)), HasSubstr("no area"));
    EXPECT_THAT(message_of(Field::create({{}, {{.name = "moss", .density = 1e6F}}})),
                AllOf(HasSubstr("'moss'"), HasSubstr("limit is 10000")));
    EXPECT_THAT(message_of(Field::create({{}, {{.spacing = NAN}}})), HasSubstr("spacing is nan"));

    Field field = sown(ground_of({flat_land()}), {{.density = 1}});
    const auto before = plants_of(field);
    const Ground vast = ground_of({Land().floor(0, 0, 1e5, 1e5)});
    SerialExecutor executor;
    EXPECT_THAT(message_of(scatter(field, 0, vast, executor)), HasSubstr("the limit is 200000000"));
    EXPECT_THAT(message_of(scatter(field, 1, vast, executor)), HasSubstr("no layer 1"));
    EXPECT_THAT(message_of(field.set_setup({{}, {{}}})), HasSubstr("has plants"));
    EXPECT_TRUE(plants_of(field) == before);

    const Layer corner{.density = 1, .keep_in = {{{5e4, 0}, {5e4 + 50, 0}, {5e4, 50}}}};
    EXPECT_NEAR(sown(vast, {corner}).size(), 1250, 40) << "only what is kept counts";
}

TEST(Ground, IsTurnedOverIfItAllFacesDown) {
    const Land land = Land().floor(10, 0, 0, 10);
    const GroundMesh mesh{land.positions, land.indices};
    Warnings warnings;
    EXPECT_NEAR(sown(must(Ground::create({&mesh, 1}, warnings)), {{.density = 10}}).size(), 1000,
                30);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("turned over")));
}

TEST(Ground, PicksTheFirstPaintablePointUnlessABlockerIsInTheWay) {
    Land bridge = bridge_land();
    Land roof = Land().floor(20, -20, 30, 20, 12);
    roof.role = GroundRole::blocking;
    const glm::dvec3 far = bridge.offset = roof.offset = {5e6, 0, -5e6};
    const Ground ground = ground_of({bridge, roof});
    const auto pick = [&](const glm::dvec3& from) {
        return must(ground.pick(far + from, {0, -2, -2}));
    };
    EXPECT_LT(glm::distance(pick({1, 20, 12}).value_or(GroundPoint()).position,
                            far + glm::dvec3(1, 8, 0)),
              1e-4);
    EXPECT_LT(glm::distance(pick({1, 20, 40}).value_or(GroundPoint()).position,
                            far + glm::dvec3(1, 0, 20)),
              1e-4);
    EXPECT_FALSE(pick({25, 20, 12}));
    EXPECT_FALSE(pick({90, 20, 12}));
    EXPECT_EQ(ground.nearest(far + glm::dvec3(0, 7, 8), 4).value_or(GroundPoint()).position,
              far + glm::dvec3(0, 8, 5));
    EXPECT_FALSE(ground.nearest(far + glm::dvec3(0, 7, 8), 3));
}

}  // namespace populace::test
