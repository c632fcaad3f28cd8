// The real window, driven by a mouse and a keyboard.

#include "edit/desktop.h"
#include "edit/editing.h"
#include "support/likeness.h"

namespace populace::test {
namespace {

/// A level floor that is seen from 100 m above, with 5 pixels to a metre.
class EditWindow : public ::testing::Test, protected Project {
protected:
    static glm::ivec2 pixel(int x, int z) { return {808 + 5 * x, 364 + 5 * z}; }

    void SetUp() override {
        put_box("floor", {-80, -1, -60}, {80, 0, 60});
        must(write_model(arm(), folder / "arm.glb"));
        write_text(world, fmt::format(R"({{"ground": "floor.glb",
            "roads": [{{"points": [[-60, 40], [0, 40], [60, 40]]}}],
            "buildings": [{{"model": "hut.glb", "at": [40, -30]}}],
            "casts": {{"people": {{"characters": "arm.glb"}}}},
            "cameras": [{{"eye": [0, 100, 0.2], "look_at": [0, 0, 0], "field_of_view": {}}}]}})",
                                      glm::degrees(2 * std::atan(324.0 / 500))));
        launch();
    }

    void launch() {
        program.emplace(desktop.on_it({POPULACE_PROGRAM, "edit", world}));
        desktop.await_title("world.json - Populace");
        desktop.move(pixel(0, 0));
    }

    void keys(std::vector<std::string> names) {
        names.insert(names.begin(), "key");
        desktop.input(names);
    }

    /// In the file picker that this key opens.
    void pick(const std::string& key, const std::string& name) {
        keys({key});
        desktop.input({"type", name});
        keys({"Return"});
    }

    void await_change() { desktop.await_title("world.json* - Populace"); }

    nlohmann::json save() {
        await_change();
        keys({"ctrl+s"});
        desktop.await_title("world.json - Populace");
        return json_in(world);
    }

    Field painted() { return must(read_field(folder / "world.foliage", *executor)); }

    void paint_erase_and_undo() {
        pick("ctrl+i", "tuft.glb");
        ASSERT_EQ(save()["foliage"]["layers"][0]["plants"][0]["model"], "tuft.glb");

        desktop.drag(pixel(-50, 0), pixel(50, 0));
        save();
        const std::vector<glm::dvec3> stripe = roots_of(painted());
        for (int x = -50; x <= 50; x += 2) ASSERT_GT(count_near(stripe, {x, 0}, 1.5), 10) << x;
        for (const glm::dvec3& root : stripe) ASSERT_LT(std::abs(root.z), 4.3);

        keys({"bracketright", "bracketright"});
        desktop.input({"keydown", "shift"});
        desktop.drag(pixel(0, -20), pixel(0, 20));
        desktop.input({"keyup", "shift"});
        save();
        EXPECT_EQ(count_near(roots_of(painted()), {0, 0}, 3.7), 0);
        EXPECT_EQ(count_near(roots_of(painted()), {20, 0}, 13), count_near(stripe, {20, 0}, 13));

        keys({"ctrl+z"});
        save();
        EXPECT_TRUE(roots_of(painted()) == stripe);
    }

    void drag_building_and_road() {
        keys({"2"});
        desktop.drag(pixel(40, -30), pixel(20, -10));
        EXPECT_EQ(save()["buildings"][0]["at"], "[20, -10]"_json);

        keys({"3"});
        desktop.drag(pixel(0, 40), pixel(-10, 25));
        const nlohmann::json point = save()["roads"][0]["points"][1];
        EXPECT_NEAR(point[0].get<double>(), -10, 0.3);
        EXPECT_NEAR(point[1].get<double>(), 25, 0.3);
        keys({"ctrl+z"});
        EXPECT_EQ(save()["roads"][0]["points"][1], "[0, 40]"_json);
    }

    void swap_part() {
        keys({"4", "Down", "Right"});
        pick("ctrl+e", "bare.glb");
        await("exported outfit", [&] { return fs::exists(folder / "bare.glb"); });
        EXPECT_EQ(triangle_count(must(read_model(folder / "bare.glb", warnings))), 12U)
            << "the sleeve is off, and the sword is left";
    }

    Desktop desktop;
    std::optional<Child> program;
};

}  // namespace

TEST_F(EditWindow, EachToolChangesTheSavedFiles) {
    paint_erase_and_undo();
    drag_building_and_road();
    swap_part();
    keys({"ctrl+q"});
    ASSERT_EQ(program->status(), 0);

    const std::vector<glm::dvec3> stripe = roots_of(painted());
    launch();
    keys({"2"});
    desktop.drag(pixel(20, -10), pixel(-20, -30));
    await_change();
    keys({"ctrl+q", "Escape", "ctrl+q", "Return"});
    ASSERT_EQ(program->status(), 0);
    EXPECT_EQ(json_in(world)["buildings"][0]["at"], "[-20, -30]"_json);
    EXPECT_TRUE(roots_of(painted()) == stripe);
    EXPECT_FALSE(fs::exists(folder / ".world.json.autosave"));
}

TEST_F(EditWindow, WorkIsRecoveredAfterAKillInTheMiddleOfADrag) {
    const std::string text = read_text(world);
    pick("ctrl+i", "tuft.glb");
    await_change();
    desktop.drag(pixel(-20, 0), pixel(20, 0));
    keys({"2"});
    desktop.drag(pixel(40, -30), pixel(10, -30), false);
    await("autosave", [&] {
        return read_text(folder / ".world.json.autosave").find("[10, -30]") != std::string::npos;
    });
    program->stop(SIGKILL);
    desktop.input({"mouseup", "1"});
    EXPECT_EQ(read_text(world), text);

    launch();
    keys({"Return"});
    EXPECT_EQ(save()["buildings"][0]["at"], "[10, -30]"_json);
    EXPECT_GT(count_near(roots_of(painted()), {15, 0}, 2), 20);
}

TEST(EditCommand, WithoutADisplayItSaysSo) {
    const Outcome outcome =
        run({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", POPULACE_PROGRAM, "edit"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("no window can be opened"));
}

}  // namespace populace::test
