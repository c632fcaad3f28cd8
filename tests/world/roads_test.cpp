#include "core/random.h"
#include "populace/field_io.h"
#include "support/project.h"

namespace populace::test {
namespace {

std::string road(const std::string& more = {}, double z = 0) {
    return fmt::format(
        R"("roads": [{{"points": [[-70, 10], [-10, {}], [20, 25], [70, -10]], {}}}],)", z, more);
}

constexpr const char* spanned_road = R"("roads": [{
    "points": [[-70, 21, 0], [-48, 21, 0], [-12, 21, 2], [21, 21, 0], [39, 21, 0], [70, 21, 4]],
    "spans": [{"kind": "bridge", "from": 1, "to": 2}, {"kind": "tunnel", "from": 3, "to": 4}],
    "props": [{"model": "post.glb", "spacing": 3, "offset": [4.2, 0]}]}],)";

/// The least and the most by which the asphalt lies over the ground.
Interval clearance_of(const MapScene& scene) {
    const Plumb ground(scene.land.ground[0]);
    Interval range{1e9F, -1e9F};
    const std::vector<glm::dvec3> points = Plumb(scene.scenery[0], "asphalt").samples();
    EXPECT_GT(points.size(), 3000);
    for (const glm::dvec3& point : points) {
        const auto gap = static_cast<float>(point.y - ground.top(point).value_or(point.y - 0.1));
        range = {std::min(range.min, gap), std::max(range.max, gap)};
    }
    return range;
}

}  // namespace

TEST(WorldRoads, CutGroundLiesJustUnderTheRoadHoweverCoarseItWas) {
    for (const int samples : {9, 81}) {
        Project project(samples);
        const std::string before = read_text(project.folder / "land.r16");
        const Interval clearance = clearance_of(project.open(road()));
        EXPECT_GT(clearance.min, 0.03F) << samples;
        EXPECT_LT(clearance.max, 0.3F) << "within the slab";
        EXPECT_TRUE(read_text(project.folder / "land.r16") == before);
    }
}

TEST(WorldRoads, NoGroundPokesThroughRandomRoadsThatCrossAndLean) {
    Project project(41);
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        Random random(seed, 0);
        std::string roads;
        for (int r = 0; r < 2; ++r) {
            std::string points;
            for (const int along : {-65, -25, 20, 65}) {
                const float aside = random.between(-35, 35);
                points += fmt::format(R"({{"at": [{}, {}], "roll": {}}},)", r == 0 ? along : aside,
                                      r == 0 ? aside : along, random.between(-8, 8));
            }
            roads += fmt::format(R"({{"points": [{}], "fit": "{}", "curve": "{}"}},)", points,
                                 seed % 4 == 3 || (r == 1 && seed % 4 == 2) ? "drape" : "cut",
                                 seed >= 4 ? "linear" : "smooth");
        }
        EXPECT_GT(clearance_of(project.open("\"roads\": [" + roads + "]")).min, 0.0F) << seed;
    }
}

TEST(WorldRoads, BanksKeepToTheirSlopeAndTheGroundHasNoCracks) {
    Project project;
    write_text(project.folder / "land.r16", std::string(2UL * 17 * 17, '\0'));
    const MapScene scene =
        project.open(R"("roads": [{"points": [[-50, 6, 0], [50, 6, 0]], "bank_slope": 25}])");
    const Plumb ground(scene.land.ground[0]);
    const auto height = [&](double z) { return ground.top({0.3, 0, z}).value(); };
    EXPECT_NEAR(height(5.0), 5.9, 0.05) << "the shoulder";
    EXPECT_NEAR((height(11) - height(16)) / 5, std::tan(glm::radians(25.0)), 0.04);
    EXPECT_EQ(height(40), 0.0);
    std::map<std::array<double, 6>, int> edges;
    for (const glm::dmat3& t : ground.triangles) {
        for (int k = 0; k < 3; ++k) {
            const glm::dvec3 a = t[k], b = t[(k + 1) % 3];
            ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}], --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    for (const auto& [e, balance] : edges) {
        const bool at_border = std::max(std::abs(e[0] + e[3]), std::abs(e[2] + e[5])) == 160.0;
        ASSERT_TRUE(balance == 0 || at_border);
    }
}

TEST(WorldRoads, ADrapedRoadLeavesTheGroundAsItWas) {
    Project project;
    const Plumb bare(project.open("").land.ground[0]);
    const MapScene scene = project.open(road(R"("fit": "drape", "width": 3)"));
    EXPECT_TRUE(Plumb(scene.land.ground[0]).triangles == bare.triangles);
    const Interval clearance = clearance_of(scene);
    EXPECT_GT(clearance.min, 0.0F);
    EXPECT_LT(clearance.max, 2.5F) << "over a ridge of 14 m";
}

TEST(WorldRoads, TheGullyStaysUnderABridgeAndTheRidgeOverATunnelThatIsOpen) {
    Project project;
    const MapScene scene = project.open(std::string(grass) + spanned_road);
    const Plumb ground(scene.land.ground[0]);
    for (const float x : {-30.0F, 30.0F})
        EXPECT_NEAR(ground.top({x, 0, 1}).value(), ridge_and_gully(x, 1), 0.15) << x;
    for (const glm::dvec3& p : ground.samples())
        ASSERT_FALSE(p.x > 10 && p.x < 50 && std::abs(p.z) < 2.5 && p.y > 21 && p.y < 25) << p.x;
    const std::vector<Standing> plants = plants_of(scene.land.field);
    for (const double x : {-30.0, 30.0}) {
        const auto there = [&](const Standing& s) {
            return std::hypot(s.root.x - x, s.root.z) < 2.5;
        };
        EXPECT_GT(std::ranges::count_if(plants, there), 15) << x;
    }
    int posts = 0;
    for (const Node& node : scene.scenery[0].nodes) {
        if (!node.name.starts_with("post") || node.parent == none) continue;
        ++posts;
        EXPECT_GT(std::abs(node.rest.translation.x - 30), 9);
    }
    EXPECT_NEAR(posts, (140 - 21) / 3.0, 2);
}

TEST(WorldRoads, PiersKeepOffARoadBelowAndARoadThatHangsIsToldOf) {
    Project project;
    const std::string lower =
        R"("roads": [{"name": "low", "points": [[-30, 12, -40], [-30, 12, 40]]},)";
    const MapScene scene =
        project.open(lower + R"({"points": [[-70, 21, 0], [-50, 21, 0], [-10, 21, 0], [0, 21, 0]],
        "spans": [{"kind": "bridge", "from": 1, "to": 2}]}])");
    EXPECT_THAT(project.warnings, IsEmpty());
    for (const glm::dvec3& p : Plumb(scene.scenery[0], "stone").samples())
        ASSERT_FALSE(std::abs(p.x + 30) < 3.8 && p.y < 16) << p.x << " " << p.y;
    project.open(lower + R"({"points": [[-70, 21, 0], [0, 21, 0]]}])");
    EXPECT_THAT(project.warnings, ElementsAre(HasSubstr("road 'road': near (-")));
    const MapScene draped = project.open(R"("roads": [{"points": [[-9, 30, 0], [9, 30, 0]]},
        {"fit": "drape", "points": [[0, -50], [0, 50]]}])");
    EXPECT_GT(clearance_of(draped).min, 0.0F) << "it climbs the other's bank";
}

TEST(WorldRoads, NoPlantStandsOnARoadAndTheRestStandOnTheNewGround) {
    Project project;
    for (const char* fit : {"cut", "drape"}) {
        const MapScene scene = project.open(grass + road(fmt::format(R"("fit": "{}")", fit)));
        const Plumb ground(scene.land.ground[0]), roads(scene.scenery[0]);
        const std::vector<Standing> plants = plants_of(scene.land.field);
        EXPECT_GT(plants.size(), 45'000);
        int beside = 0;
        for (const Standing& plant : plants) {
            ASSERT_FALSE(roads.top(plant.root)) << fit;
            ASSERT_NEAR(ground.top(plant.root).value_or(plant.root.y), plant.root.y, 0.01) << fit;
            beside += roads.top(plant.root + glm::dvec3(0, 0, 1.5)) ? 1 : 0;
        }
        EXPECT_GT(beside, 100) << "it clears no more than it must";
    }
}

TEST(WorldRoads, PaintedPlantsAreClearedAndReturnWhenTheRoadMoves) {
    Project project;
    const fs::path field = project.folder / "painted.foliage";
    const GroundSource land{
        (project.folder / "land.r16").string(), {}, {glm::vec2(160), glm::vec2(0, 50)}};
    must(scatter_files({{land}, {{}}, {{.model = (project.folder / "tuft.glb").string()}}}, field,
                       *project.executor, project.warnings));
    write_text(
        project.folder / "strokes.json",
        fmt::format(
            R"({{"strokes": [{{"tool": "paint", "points": [[0, {}, -50]], "radius": 6, "density": 5}}]}})",
            ridge_and_gully(0, -50)));
    must(paint_file(field, project.folder / "strokes.json", field, *project.executor,
                    project.warnings));
    const std::vector<Standing> painted = plants_of(must(read_field(field, *project.executor)));
    const auto with_road_at = [&](int z) {
        return project.open(fmt::format(
            R"("foliage": {{"painted": "painted.foliage"}}, "roads": [{{"points": [[-9, {0}], [9, {0}]]}}])",
            z));
    };
    const MapScene crossed = with_road_at(-50);
    const Plumb asphalt(crossed.scenery[0]);
    EXPECT_THAT(crossed.land.field.size(), AllOf(testing::Gt(20), testing::Lt(painted.size() / 2)));
    for (const Standing& plant : plants_of(crossed.land.field))
        ASSERT_FALSE(asphalt.top(plant.root));
    EXPECT_TRUE(plants_of(with_road_at(60).land.field) == painted);
}

TEST(WorldRoads, FaultsNameTheRoadAndItsLine) {
    Project project;
    const auto fault = [&](const std::string& members) {
        project.describe("\n" + members);
        return message_of(project.try_build());
    };
    const auto named = HasSubstr("world.json: line 2: road 'road'");
    EXPECT_THAT(fault(road(R"("profile": "nope.svg")")), AllOf(named, HasSubstr("nope.svg")));
    EXPECT_THAT(fault(road(R"("spans": [{"kind": "tunnel", "from": 1, "to": 9}])")),
                AllOf(named, HasSubstr("no point 9")));
    EXPECT_THAT(fault(road(R"("textures": {"asfalt": "a.png"})")),
                AllOf(named, HasSubstr("'asphalt'")));
    EXPECT_THAT(fault(R"("roads": [{"points": [[500, 0], [600, 0]]}])"),
                AllOf(named, HasSubstr("over the ground")));
    project.open(R"("roads": [{"points": [[-50, 90, 0], [50, 90, 0]]}])");
    EXPECT_THAT(project.warnings, Contains(HasSubstr("add points, or a bridge")));
}

}  // namespace populace::test
