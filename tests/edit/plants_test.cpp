#include "edit/editing.h"

namespace populace::test {

using EditPlants = Editing;

constexpr Brush eraser{.tool = BrushTool::erase, .radius = 5};

TEST_F(EditPlants, AFastDragIsOneStepWithNoGaps) {
    start();
    add_plant("tuft.glb");
    drag({.radius = 3, .density = 10}, {0, -60}, {0, 60});
    const std::vector<glm::dvec3> painted = shown();
    for (int z = -60; z <= 60; ++z) EXPECT_GT(count_near(painted, {0, z}, 0.8), 5) << z;
    for (const glm::dvec3& root : painted) {
        ASSERT_LE(std::abs(root.x), 3.01);
        ASSERT_NEAR(root.y, ridge_and_gully(root.x, root.z), 0.1);
    }
    EXPECT_EQ(editor->next_undo(), "paint");
    editor->undo();
    EXPECT_THAT(shown(), IsEmpty());
    editor->redo();
    EXPECT_TRUE(shown() == painted);

    EXPECT_EQ(saved()["foliage"]["painted"], nlohmann::json({"world.foliage"}));
    EXPECT_TRUE(roots_of(must(read_field(folder / "world.foliage", *executor))) == painted);
}

TEST_F(EditPlants, AWideBrushHasNoSeamsBetweenItsParts) {
    put_box("floor", {-50, -1, -50}, {50, 0, 50});
    reopen(folder / "floor.glb");
    add_plant("tuft.glb");
    for (int pass = 0; pass < 2; ++pass) {
        drag({.radius = 18, .density = 10}, {3, 2}, {4, 2});
        const std::vector<glm::dvec3> roots = shown();
        EXPECT_NEAR(double(count_near(roots, {3, 2}, 17)), 10 * glm::pi<double>() * 17 * 17, 200);
        const auto on_seam = [](const glm::dvec3& root) {
            return std::abs(root.x) < 0.25 && std::abs(root.z) < 15;
        };
        EXPECT_NEAR(double(std::ranges::count_if(roots, on_seam)), 150, 30);
    }
    drag({.tool = BrushTool::erase, .radius = 20}, {3, 2}, {3, 2});
    EXPECT_THAT(shown(), IsEmpty());
}

TEST_F(EditPlants, UndoingAStrokeAlsoTakesBackTheFieldThatItMade) {
    start(grass);
    const std::string text = read_text(world);
    const std::vector<glm::dvec3> sown = shown();
    drag({.radius = 4, .density = 10}, {0, 0}, {5, 0});
    EXPECT_GT(shown().size(), sown.size() + 500);
    EXPECT_EQ(editor->palette().species.size(), 1U);
    editor->undo();
    EXPECT_FALSE(editor->modified());
    EXPECT_TRUE(shown() == sown);
    saved();
    EXPECT_EQ(read_text(world), text);
    EXPECT_FALSE(fs::exists(folder / "world.foliage"));
}

TEST_F(EditPlants, WhatIsErasedStaysBareWhenTheRulesChange) {
    start(grass);
    drag(eraser, {-10, 0}, {10, 0});
    const std::size_t before = shown().size();
    Layer layer = editor->palette().layers[0];
    layer.density = 4;
    must(editor->set_layer(0, layer));
    EXPECT_EQ(saved()["foliage"]["layers"][0]["density"], 4);
    const std::vector<glm::dvec3> after = shown();
    EXPECT_NEAR(double(after.size()) / double(before), 2.0, 0.05);
    for (int x = -10; x <= 10; ++x) EXPECT_EQ(count_near(after, {x, 0}, 4.9), 0) << x;
    EXPECT_GT(count_near(after, {0, 7}, 1.5), 10);
    EXPECT_TRUE(built() == after);
}

TEST_F(EditPlants, AnAddedPlantForgetsNothingWhenItsRulesOrItsGroundChange) {
    put_box("floor", {-30, -1, -30}, {30, 0, 30});
    reopen(folder / "floor.glb");
    add_plant("tuft.glb");
    const auto at_density = [&](float density) {
        Layer layer = editor->palette().layers[0];
        layer.density = density;
        must(editor->set_layer(0, layer));
        settle();
        return shown();
    };
    at_density(2);
    drag(eraser, {-15, 0}, {-15, 0});
    put_box("floor", {-30, -1, -30}, {30, 2, 30});
    EXPECT_THAT(at_density(0), IsEmpty());
    const std::vector<glm::dvec3> roots = at_density(3);
    EXPECT_EQ(count_near(roots, {-15, 0}, 4.9), 0);
    EXPECT_NEAR(double(count_near(roots, {15, 0}, 5)), 235, 40);
}

TEST_F(EditPlants, ALongErasureHasFewPointsAndKeepsToItsCurve) {
    start(grass);
    const auto on_arc = [](int step) {
        return 40.0 * glm::dvec2(cos(step / 99.0), sin(step / 99.0));
    };
    editor->begin_step();
    for (int step = 0; step <= 200; ++step) {
        must(editor->paint({.tool = BrushTool::erase, .radius = 1},
                           on_ground(on_arc(step).x, on_arc(step).y)));
        editor->update();
        if (step % 50 == 0) shown();
    }
    editor->end_step();
    const nlohmann::json erased = saved()["foliage"]["erased"];
    EXPECT_EQ(erased.size(), 1U);
    EXPECT_LT(erased[0]["points"].size(), 30U);
    const std::vector<glm::dvec3> roots = shown();
    for (int step = 0; step <= 200; ++step) EXPECT_EQ(count_near(roots, on_arc(step), 0.9), 0);
    EXPECT_TRUE(built() == roots);
}

TEST_F(EditPlants, ASpeciesCanGoWhileItsDabsWait) {
    start(grass);
    editor->begin_step();
    must(editor->paint({.tool = BrushTool::erase, .species = {0}}, on_ground(0, 0)));
    must(editor->remove_species(0));
    editor->end_step();
    settle();
    EXPECT_THAT(shown(), IsEmpty());
}

TEST_F(EditPlants, ShowsJustWhatABuildGivesAfterEveryKindOfChange) {
    start(std::string(grass) + road_and_hut);
    put_box("bush", {-1, 0, -1}, {1, 2, 1});
    const auto expect_built = [&](const char* change) {
        settle();
        saved();
        EXPECT_TRUE(shown() == built()) << change;
    };
    expect_built("none");
    add_plant("bush.glb");
    drag({.radius = 12, .density = 3}, {-20, 10}, {15, 20});
    drag(eraser, {-20, 20}, {-15, 0});
    expect_built("strokes");
    must(editor->move_road_point(0, 1, on_ground(-15, 5)));
    must(editor->move_building(0, {12, 18}, 0.5F));
    expect_built("drags");
    must(editor->remove_species(0));
    must(editor->remove_road(0));
    expect_built("removals");
    for (int step = 0; step < 4; ++step) editor->undo();
    expect_built("undoing");
}

TEST_F(EditPlants, NewRulesInAFieldKeepWhatWasPaintedAndErased) {
    const fs::path file = folder / "lawn.foliage";
    Field lawn = must(
        Field::create({.ground = {{(folder / "floor.glb").string()}},
                       .layers = {{.name = "lawn"}},
                       .species = {{.name = "tuft", .model = (folder / "tuft.glb").string()}}}));
    put_box("floor", {-30, -1, -30}, {30, 0, 30});
    must(write_field(lawn, file));
    reopen(file);
    EXPECT_EQ(editor->kind(), Editor::Kind::field);
    EXPECT_THAT(message_of(editor->add_road({0, 0, 0}, {9, 0, 0})), HasSubstr("only a world"));

    Layer layer = editor->palette().layers[0];
    layer.density = 2, layer.slope = {0, 0.5F};
    must(editor->set_layer(0, layer));
    settle();
    EXPECT_NEAR(double(shown().size()), 7200, 200);
    drag(eraser, {-15, 0}, {-15, 0});
    drag({.radius = 4, .density = 20}, {15, 0}, {15, 0});
    layer.density = 1;
    must(editor->set_layer(0, layer));
    editor->save();
    settle();
    const std::vector<glm::dvec3> roots = roots_of(must(read_field(file, *executor)));
    EXPECT_NEAR(double(count_near(roots, {0, 20}, 8)), 201, 30);
    EXPECT_EQ(count_near(roots, {-15, 0}, 4.4), 0);
    EXPECT_GT(count_near(roots, {-15, 8}, 2.4), 10);
    EXPECT_GT(count_near(roots, {15, 0}, 3), 400);

    for (const float density : {0.0F, 0.003F, 1.0F}) {
        layer.density = density;
        must(editor->set_layer(0, layer));
        settle();
    }
    EXPECT_TRUE(shown() == roots) << "typing a number passes through zero";

    layer.density = 0.5F;
    must(editor->set_layer(0, layer));
    editor->cancel();
    editor->save();
    settle();
    EXPECT_EQ(must(read_field(file, *executor)).setup().layers[0].density, 1.0F);
    EXPECT_TRUE(editor->modified());
}

TEST_F(EditPlants, ASpeciesSettingIsWrittenWhereTheSpeciesIs) {
    start(R"("palettes": {"p": [{"density": 0.1, "plants": ["post.glb", "tuft.glb"]}]},
             "foliage": {"palettes": "p"},)");
    Species tuft = editor->palette().species[1];
    tuft.scale = {2, 3};
    must(editor->set_species(1, tuft));
    EXPECT_EQ(saved()["palettes"]["p"][0]["plants"],
              R"(["post.glb", {"model": "tuft.glb", "scale": [2, 3]}])"_json);
    tuft.scale = {-1, 3};
    EXPECT_THAT(message_of(editor->set_species(1, tuft)), HasSubstr("scale"));
    EXPECT_FALSE(editor->modified());
}

}  // namespace populace::test
