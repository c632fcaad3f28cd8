// Buildings, roads, crowds and the outfit.

#include <random>

#include "edit/editing.h"
#include "populace/image_io.h"
#include "support/likeness.h"

namespace populace::test {

using EditTown = Editing;

TEST_F(EditTown, PlantsVanishAndReturnDuringTheDragOfABuilding) {
    start(std::string(grass) + road_and_hut);
    const std::vector<glm::dvec3> before = shown();
    EXPECT_EQ(count_near(before, {-50, -50}, 1.9), 0);
    editor->begin_step();
    for (const int z : {-30, -10}) {
        must(editor->move_building(0, {-50, z}, 0));
        const std::vector<glm::dvec3> during = shown();
        EXPECT_EQ(count_near(during, {-50, z}, 1.9), 0);
        EXPECT_GT(count_near(during, {-50, z - 20}, 1.9), 10);
    }
    editor->cancel_step();
    EXPECT_TRUE(shown() == before);
    EXPECT_EQ(editor->next_undo(), "");
}

TEST_F(EditTown, BuildingsArePlacedTurnedAndDeletedOnTheGrid) {
    start(std::string(road_and_hut) + R"("grid": {"origin": [10, 0], "cell_size": 0.5},)");
    must(editor->add_building(folder / "post.glb", {4, 6}));
    settle();
    must(editor->move_building(1, {8, 6}, glm::radians(270.0F)));
    must(editor->remove_building(0));
    EXPECT_EQ(saved()["buildings"],
              R"([{"model": "post.glb", "at": [8, 6], "heading": -90}])"_json);
    const glm::dvec4 foot = editor->buildings()[0].to_world[3];
    EXPECT_EQ(glm::dvec2(foot.x, foot.z), glm::dvec2(14, 3));
    EXPECT_THAT(read_text(world), HasSubstr("// A comment."));
    EXPECT_THAT(message_of(editor->remove_building(1)), HasSubstr("there is no building 1"));
}

TEST_F(EditTown, ABuildingsProblemComesAndGoesAsItMoves) {
    start(road_and_hut);
    must(editor->move_building(0, {0, 0}, 0));
    settle();
    ASSERT_EQ(editor->problems().size(), 1U);
    EXPECT_THAT(editor->problems()[0].text, HasSubstr("building 'hut': it stands on a road"));
    editor->undo();
    settle();
    EXPECT_THAT(editor->problems(), IsEmpty());
}

TEST_F(EditTown, ARoadsMeshFollowsADragBeforeAnyBackgroundWork) {
    start(road_and_hut);
    editor->begin_step();
    must(editor->move_road_point(0, 1, on_ground(50, 0)));
    int surfaces = 0;
    for (const render::Still& still : EditorAccess::of(*editor).scene()->stills) {
        if (still.model->name != "road" || still.model->meshes.empty()) continue;
        EXPECT_NEAR(Plumb(*still.model).top({50, 0, 0}).value(), ridge_and_gully(50, 0), 0.3);
        ++surfaces;
    }
    EXPECT_EQ(surfaces, 1);
    editor->end_step();
    EXPECT_EQ(saved()["roads"][0]["points"], "[[-10, -60], [50, 0], [5, 70]]"_json);
}

TEST_F(EditTown, ABridgeKeepsItsEndsAsPointsAndHandlesComeAndGo) {
    start(R"("roads": [{"points": [[-70, 0], [-48, 21, 0], [-12, 21, 0], [5, 0]],
                        "spans": [{"kind": "bridge", "from": 1, "to": 2}]}],)");
    const auto expect_bridge = [&](std::size_t points) {
        const nlohmann::json road = saved()["roads"][0];
        EXPECT_EQ(road["points"].size(), points);
        EXPECT_EQ(road["points"][road["spans"][0]["from"].get<int>()][0], -48);
        EXPECT_EQ(road["points"][road["spans"][0]["to"].get<int>()][0], -12);
    };
    EXPECT_EQ(must(editor->insert_road_point(0, on_ground(-60, 1))), 1U);
    expect_bridge(5);
    EditedRoad road = editor->roads()[0];
    road.curve = CurveKind::cubic;
    must(editor->set_road(0, road));
    expect_bridge(13);
    const glm::dvec3 handle = editor->roads()[0].points[1].position;
    must(editor->move_road_point(0, 0, on_ground(-70, 4)));
    EXPECT_NEAR(editor->roads()[0].points[1].position.z, handle.z + 4, 0.002);
    must(editor->remove_road_point(0, 3));
    expect_bridge(10);
}

TEST_F(EditTown, ARoadsSettingsAreSavedUnderTheKeysThatAWorldReads) {
    start();
    must(editor->add_road(on_ground(0, -40), on_ground(0, 40)));
    settle();
    EditedRoad road = editor->roads()[0];
    road.width = 9, road.uv = UvMode::stretch, road.points[1].roll = glm::radians(10.0F);
    road.profile = "rectangle";
    must(editor->set_road(0, road));
    settle();
    road = editor->roads()[0];
    must(write_image(solid_image(4, {255, 0, 0, 255}), folder / "red.png"));
    road.materials.at(0).texture = (folder / "red.png").string();
    must(editor->set_road(0, road));
    settle();
    EXPECT_EQ(saved()["roads"], R"([{
        "name": "road", "points": [[0, -40], {"at": [0, 40], "roll": 10}], "width": 9,
        "uv": "stretch", "profile": "rectangle", "textures": {"surface": "red.png"}}])"_json);
    EXPECT_THAT(message_of(editor->remove_road_point(0, 0)), HasSubstr("too few points"));
}

TEST_F(EditTown, ACastIsBakedWithinItsToleranceAndItsCrowdsAreBuilt) {
    start(road_and_hut);
    EXPECT_THAT(message_of(editor->set_crowd(0, {.count = 5})), HasSubstr("add a character"));
    must(editor->set_cast({.characters = {(folder / "person.glb").string()}}));
    settle();
    EditedCast cast = editor->cast();
    ASSERT_EQ(cast.clips.size(), 4U);
    for (NameWeight& clip : cast.clips) clip.weight = clip.name == "idle" || clip.name == "walk";
    cast.tolerance = 0.004F;
    must(editor->set_cast(cast));
    must(editor->set_crowd(0, {.count = 7, .area = {{20, 20}, {60, 20}, {60, 60}}}));
    must(editor->set_crowd(1, {.count = 12, .road = 0}));
    saved();
    const Character& who = editor->baked()->characters.at(0);
    EXPECT_EQ(who.clips.size(), 2U);
    EXPECT_THAT(who.error, AllOf(::testing::Gt(0), ::testing::Le(0.004F)));
    const Map map = must(open_map(world, *executor, warnings, {.build = folder / "built"})).map;
    EXPECT_EQ(map.gatherings.at(0).stands.size(), 7U);
    EXPECT_EQ(map.gatherings.at(1).walkers, 12U);

    must(editor->remove_road(0));
    EXPECT_EQ(editor->crowds().size(), 1U);
    editor->undo();
    EXPECT_EQ(editor->crowds().at(1).road, 0U);

    must(editor->remove_crowd(0));
    EXPECT_EQ(saved()["crowds"][0]["seed"], map.gatherings.at(1).seed) << "the same people walk";
}

TEST_F(EditTown, ACharacterOpensInPartsAndItsOutfitIsExported) {
    must(write_model(arm(), folder / "arm.glb"));
    reopen(folder / "arm.glb");
    ASSERT_EQ(editor->kind(), Editor::Kind::character);
    const Outfit armed = editor->outfit();
    Outfit bare = armed;
    bare.slots.at(0) = {};
    must(editor->dress(bare, DressMode::merged));
    must(editor->export_outfit(folder / "bare.glb"));
    editor->undo();
    EXPECT_EQ(editor->outfit(), armed);
    must(editor->export_outfit(folder / "armed.glb"));
    settle();
    const auto triangles = [&](const char* file) {
        return triangle_count(must(read_model(folder / file, warnings)));
    };
    EXPECT_EQ(triangles("armed.glb"), triangle_count(arm()));
    EXPECT_EQ(triangles("bare.glb"), 12U) << "only the sword is left";
    EXPECT_THAT(message_of(editor->export_outfit(folder / "arm.glb")), HasSubstr("arm.glb"));
}

TEST_F(EditTown, ACharacterWithNoClipsIsDressedAtRest) {
    Model still = arm();
    still.clips.clear();
    must(write_model(still, folder / "arm.glb"));
    reopen(folder / "arm.glb");
    ASSERT_TRUE(editor->ready()) << editor->failure()->message();
    Outfit bare = editor->outfit();
    bare.slots.at(0) = {};
    must(editor->dress(bare, DressMode::shared));
    EXPECT_TRUE(editor->modified());
    must(editor->export_outfit(folder / "bare.glb"));
    settle();
    EXPECT_FALSE(editor->modified());
}

TEST_F(EditTown, ACharacterWhoCannotWalkIsLeftOffTheRoad) {
    Model statue = arm();
    statue.clips.resize(1);
    statue.clips[0].tracks = {turn(1, {0, 0, 1}, 0.01F, 1.0F)};
    must(write_model(statue, folder / "arm.glb"));
    start(std::string(road_and_hut) +
          R"("casts": {"all": {"characters": ["arm.glb", "person.glb"]}},
          "crowds": [{"count": 5, "road": "road"}],)");
    const Map map = must(open_map(world, *executor, warnings)).map;
    EXPECT_THAT(map.gatherings.at(0).characters, ElementsAre("person"));
    EXPECT_THAT(warnings, testing::Contains(HasSubstr("arm is left out")));
}

TEST_F(EditTown, UndoGoesBackThroughEveryToolAndRedoForwardAgain) {
    start(std::string(grass) + road_and_hut);
    add_plant("post.glb");
    std::mt19937 random(7);
    const auto somewhere = [&] { return glm::dvec2(random() % 80, random() % 80) - 40.0; };
    const auto state = [&] {
        saved();
        return std::pair(read_text(world), shown());
    };
    std::vector states{state()};
    for (int step = 0; step < 10; ++step) {
        const glm::dvec2 at = somewhere();
        if (step % 5 == 0) drag({.radius = 6, .density = 4}, at, somewhere());
        if (step % 5 == 1) must(editor->move_building(0, glm::ivec2(at), 1));
        if (step % 5 == 2) drag({.tool = BrushTool::erase, .radius = 4, .falloff = 0.5F}, at, -at);
        if (step % 5 == 3) must(editor->move_road_point(0, 1, on_ground(at.x / 2, at.y / 2)));
        if (step % 5 == 4) must(editor->add_building(folder / "hut.glb", glm::ivec2(at)));
        states.push_back(state());
        EXPECT_FALSE(states.back() == states[step]) << step;
    }
    for (int step = 9; step >= 0; --step) {
        editor->undo();
        EXPECT_TRUE(state() == states[step]) << step;
    }
    while (!editor->next_redo().empty()) editor->redo();
    EXPECT_TRUE(state() == states.back());
}

TEST_F(EditTown, UndoReturnsToTheMapThatChanged) {
    const char* ground =
        R"("ground": {"file": "land.r16", "size": [160, 160], "heights": [0, 50]})";
    write_text(world,
               fmt::format(R"({{"maps": [{{"name": "a", {0}}}, {{"name": "b", {0}}}]}})", ground));
    reopen();
    must(editor->set_map(1));
    must(editor->add_road({0, 0, 0}, {0, 0, 30}));
    must(editor->set_map(0));
    EXPECT_THAT(editor->roads(), IsEmpty());
    EXPECT_EQ(saved()["maps"][1]["roads"].size(), 1U);
    editor->undo();
    EXPECT_EQ(editor->map(), 1U);
    EXPECT_THAT(editor->roads(), IsEmpty());
}

}  // namespace populace::test
