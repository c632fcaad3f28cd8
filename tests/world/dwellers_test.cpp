#include "support/project.h"

namespace populace::test {
namespace {

constexpr const char* huts = R"("grid": {"origin": [1, 2], "cell_size": 0.5, "heading": 20},
    "buildings": [{"model": "hut.glb", "at": [0, -30], "heading": 15}, {"model": "hut.glb", "at": [-10, -60], "scale": 1.5}],)";
constexpr const char* street =
    R"("roads": [{"points": [[-18, -60], [-10, 0], [-16, 40], [5, 70]]}],)";

std::vector<glm::dvec3> places_of(const MapCrowd& all) {
    std::vector<glm::dvec3> places;
    places.reserve(all.members.size());
    for (const MemberId id : all.members)
        places.emplace_back(must(all.crowd.get(id)).placement.position);
    return places;
}

}  // namespace

TEST(WorldBuildings, HideThePlantsInsideThemAndNoOthers) {
    Project project;
    const std::vector<Standing> all = plants_of(project.open(grass).land.field);
    const MapScene scene = project.open(std::string(grass) + huts);
    const Plumb roofs(scene.scenery[0]);
    const auto outside = where(all, [&](const Standing& plant) { return !roofs.top(plant.root); });
    EXPECT_GT(all.size() - outside.size(), 120);
    EXPECT_TRUE(plants_of(scene.land.field) == outside);
    EXPECT_EQ(scene.land.field.size(), all.size()) << "they are hidden, not lost";
}

TEST(WorldBuildings, StandOnTheLowestGroundUnderThem) {
    Project project;
    const MapScene scene = project.open(R"("buildings": [{"model": "hut.glb", "at": [20, 0]}])");
    const Plumb ground(scene.land.ground[0]);
    double lowest = 1e9;
    for (const glm::dvec3& p : Plumb(scene.scenery[0]).samples())
        lowest = std::min(lowest, ground.top(p).value());
    EXPECT_NEAR(scene.map.buildings[0].position.y, lowest, 0.05);
    project.open(std::string(street) + R"("buildings": [{"model": "hut.glb", "at": [-10, 0]}])");
    EXPECT_THAT(project.warnings, Contains(HasSubstr("building 'hut': it stands on a road")));
}

TEST(WorldCrowds, StandOnTheGroundApartAndClearOfBuildingsAndRoads) {
    Project project;
    const MapScene scene = project.open(std::string(people) + huts + street + R"("crowds": [
        {"count": 500, "spacing": 0.8, "area": [[-20, -35], [10, -35], [10, -5], [-20, -5]]}])");
    const std::vector<glm::dvec3> places = places_of(must(populate(scene.map, scene.cast.value())));
    const Plumb ground(scene.land.ground[0]), roads(scene.scenery[0]), roofs(scene.scenery[1]);
    ASSERT_EQ(places.size(), 500);
    for (const glm::dvec3& p : places) {
        ASSERT_NEAR(ground.top(p).value(), p.y, 0.002);
        ASSERT_FALSE(roads.top(p) || roofs.top(p));
        ASSERT_TRUE(p.x >= -20 && p.x <= 10 && p.z >= -35 && p.z <= -5);
        ASSERT_EQ(std::ranges::count_if(places,
                                        [&](const auto& q) { return glm::distance(p, q) < 0.799; }),
                  1);
    }
    project.open(std::string(people) +
                 R"("crowds": [{"count": 500, "area": [[0, 0], [5, 0], [0, 5]]}])");
    EXPECT_THAT(project.warnings, Contains(HasSubstr("of its 500")));
}

TEST(WorldCrowds, WalkersStayOnTheirRoadAndNeverMeet) {
    Project project;
    const MapScene scene =
        project.open(std::string(people) + street +
                     R"("crowds": [{"count": 200, "road": "road", "speed": 1.3}])");
    MapCrowd all = must(populate(scene.map, scene.cast.value()));
    const Plumb deck(scene.scenery[0]);
    ASSERT_EQ(all.members.size(), 200);
    for (int step = 0; step < 30; ++step) {
        all.crowd.advance(9.7F, *project.executor);
        const std::vector<glm::dvec3> places = places_of(all);
        all.crowd.advance(0.1F, *project.executor);
        const std::vector<glm::dvec3> later = places_of(all);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const glm::dvec3& p = places[i];
            ASSERT_NEAR(deck.top(p).value_or(0), p.y, 0.03);
            ASSERT_NEAR(glm::distance(p, later[i]), 0.13, 0.003);
            ASSERT_EQ(std::ranges::count_if(
                          places, [&](const auto& q) { return glm::distance(p, q) < 0.5; }),
                      1);
        }
    }
}

TEST(WorldCrowds, AClipThatIsMissingOrDoesNotWalkFailsTheBuild) {
    Project project;
    for (const auto& [clip, cause] :
         {std::pair("wlak", "'walk'"), {"idle", "no such clip that walks"}}) {
        project.describe(
            std::string(people) + street +
            fmt::format(R"("crowds": [{{"count": 5, "road": "road", "clips": "{}"}}])", clip));
        EXPECT_THAT(message_of(project.try_build()),
                    AllOf(HasSubstr("line 1: crowd 'crowd'"), HasSubstr(cause)));
    }
}

TEST(WorldCrowds, FarFromTheOriginTheyKeepTheirPrecision) {
    Project project;
    Model land = model_of(box_mesh({-50, -1, -50}, {50, 0, 50}));
    land.nodes[0].rest.translation = {500'000, 100, -4'000'000};
    must(write_model(land, project.folder / "far.glb"));
    write_text(project.world, std::string(R"({"ground": "far.glb",)") + people + R"(
        "roads": [{"points": [[499960, -4000000.25], [500040, -4000000.25]], "fit": "drape"}],
        "crowds": [{"count": 20, "road": "road"}]})");
    const MapScene scene = must(open_map(project.world, *project.executor, project.warnings));
    const Plumb deck(scene.scenery[0]);
    for (const glm::dvec3& p : places_of(must(populate(scene.map, scene.cast.value())))) {
        EXPECT_LT(glm::length(p), 3000);
        EXPECT_NEAR(deck.top(scene.map.origin + p).value_or(0), scene.map.origin.y + p.y, 0.01);
    }
}

}  // namespace populace::test
