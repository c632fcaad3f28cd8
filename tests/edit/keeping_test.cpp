// Saving, recovering, reloading and cancelling.

#include <sys/stat.h>

#include "edit/editing.h"

namespace populace::test {
namespace {

/// A file that is replaced gets another.
ino_t inode_of(const fs::path& file) {
    struct stat status {};
    return stat(file.c_str(), &status) == 0 ? status.st_ino : 0;
}

class EditFiles : public Editing {
protected:
    void start_painted() {
        start(road_and_hut);
        add_plant("tuft.glb");
        drag({.radius = 5}, {40, 40}, {50, 50});
        saved();
    }

    fs::path painted = folder / "world.foliage";
};

}  // namespace

TEST_F(EditFiles, AnUntouchedFileIsNotRewritten) {
    start_painted();
    reopen();
    const ino_t field_before = inode_of(painted), world_before = inode_of(world);
    must(editor->move_building(0, {1, 2}, 0));
    EXPECT_TRUE(editor->modified());
    saved();
    EXPECT_FALSE(editor->modified());
    EXPECT_EQ(inode_of(painted), field_before);
    const ino_t world_after = inode_of(world);
    EXPECT_NE(world_after, world_before);
    drag({}, {-40, 40}, {-40, 45});
    saved();
    EXPECT_NE(inode_of(painted), field_before);
    EXPECT_EQ(inode_of(world), world_after);
}

TEST_F(EditFiles, ASaveThatFailsForOneFileChangesNone) {
    start_painted();
    const std::string text = read_text(world), plants = read_text(painted);
    must(editor->move_building(0, {1, 2}, 0));
    drag({}, {-40, 40}, {-40, 45});
    fs::create_directories(folder / ".world.json.saving/in the way");
    editor->save();
    EXPECT_THAT(errors(), HasSubstr("world.json"));
    EXPECT_TRUE(editor->modified());
    EXPECT_TRUE(read_text(world) == text && read_text(painted) == plants);
    fs::remove_all(folder / ".world.json.saving");
    EXPECT_EQ(saved()["buildings"][0]["at"], "[1, 2]"_json);
}

TEST_F(EditFiles, UnsavedWorkIsOfferedUntilItIsSavedOrDiscarded) {
    start_painted();
    must(editor->move_building(0, {1, 2}, 0));
    drag({}, {-40, 40}, {-40, 45});
    settle();
    const std::vector<glm::dvec3> unsaved = shown();
    reopen();
    reopen();
    ASSERT_TRUE(editor->can_recover());
    EXPECT_EQ(editor->buildings()[0].at, glm::ivec2(-50, -50));
    must(editor->recover());
    EXPECT_EQ(saved()["buildings"][0]["at"], "[1, 2]"_json);
    EXPECT_TRUE(built() == unsaved);
    reopen();
    EXPECT_FALSE(editor->can_recover());

    must(editor->remove_building(0));
    settle();
    fs::resize_file(folder / ".world.json.autosave", 60);
    reopen();
    EXPECT_THAT(message_of(editor->recover()), HasSubstr("damaged"));
    editor->discard_autosave();
    reopen();
    EXPECT_FALSE(editor->can_recover());
    EXPECT_EQ(editor->buildings().size(), 1U);
}

TEST_F(EditFiles, AnAutosaveCannotChooseWhatASaveReplaces) {
    start_painted();
    const std::string plants = read_text(painted);
    const TempFolder elsewhere;
    write_text(elsewhere / "mine.txt", "mine");
    for (const std::string file :
         {elsewhere / "mine.txt", elsewhere / "new.foliage", folder / "hut.glb"}) {
        std::string autosave = "populace.autosave 1\n";
        nlohmann::json forged = json_in(world);
        forged["foliage"]["painted"] = file;
        for (const auto& [name, text] : {std::pair(world.string(), forged.dump()), {file, plants}})
            autosave += fmt::format("{1}{0}0{0}0{0}{2}{0}{3}", '\0', name, text.size(), text);
        editor.reset();
        write_text(folder / ".world.json.autosave", autosave);
        reopen();
        EXPECT_THAT(message_of(editor->recover()), HasSubstr("no field of this world"));
    }
    editor->discard_autosave();
    settle();
    fs::create_symlink(elsewhere / "mine.txt", folder / ".world.json.autosave");
    must(editor->remove_building(0));
    settle();
    EXPECT_FALSE(fs::is_symlink(folder / ".world.json.autosave"));
    EXPECT_EQ(read_text(elsewhere / "mine.txt"), "mine");
}

TEST_F(EditFiles, AModelOpensAsGroundAndItsPlantsFollowWhenItChanges) {
    put_box("floor", {-20, -1, -20}, {20, 0, 20});
    reopen(folder / "floor.glb");
    add_plant("tuft.glb");
    drag({}, {0, 0}, {9, 0});
    const std::size_t count = shown().size();
    ASSERT_GT(count, 20U);
    const auto expect_at = [&](double y) {
        EXPECT_EQ(shown().size(), count);
        for (const glm::dvec3& root : shown()) ASSERT_NEAR(root.y, y, 0.002);
    };
    put_box("floor", {-20, -1, -20}, {20, 3, 20});
    settle();
    expect_at(3);

    write_text(folder / "floor.glb", "half a file");
    EXPECT_THAT(errors(), HasSubstr("floor.glb"));
    expect_at(3);
    put_box("floor", {-20, -1, -20}, {20, 1, 20});
    editor->save();
    settle();
    expect_at(1);
    EXPECT_EQ(json_in(folder / "floor.world.json")["ground"], "floor.glb");
}

TEST_F(EditFiles, AModelThatChangesIsReadAgain) {
    start(road_and_hut);
    put_box("hut", {0, 0, 0}, {1, 9, 1});
    settle();
    EXPECT_EQ(editor->buildings()[0].bounds.max.y, 9);
    EXPECT_FALSE(editor->modified());
}

TEST_F(EditFiles, AFileThatFailsToLoadLeavesAllAsItWas) {
    start(road_and_hut);
    write_text(folder / "bad.glb", "glTF?");
    must(editor->add_species(folder / "bad.glb"));
    EXPECT_THAT(errors(), HasSubstr("bad.glb"));
    must(editor->add_building(folder / "absent.glb", {0, 0}));
    EXPECT_THAT(errors(), HasSubstr("absent.glb"));
    must(editor->set_cast({.characters = {(folder / "bad.glb").string()}}));
    EXPECT_THAT(errors(), HasSubstr("bad.glb"));
    write_text(world, "{\"roads\": [");
    EXPECT_THAT(errors(), HasSubstr("world.json"));
    EXPECT_EQ(editor->next_undo(), "");
    EXPECT_EQ(editor->roads().size(), 1U);
}

TEST_F(EditFiles, WhatAnotherProgramWritesIsReloadedOrKept) {
    start(road_and_hut);
    describe(R"("buildings": [{"model": "hut.glb", "at": [3, 3]}])");
    settle();
    EXPECT_EQ(editor->buildings()[0].at, glm::ivec2(3, 3));
    EXPECT_FALSE(editor->modified());

    must(editor->move_building(0, {4, 4}, 0));
    describe(R"("name": "theirs")");
    settle();
    EXPECT_EQ(saved()["buildings"][0]["at"], "[4, 4]"_json);
    EXPECT_EQ(json_in(folder / "world.theirs.json")["name"], "theirs");
}

TEST_F(EditFiles, WhatChangedAfterACrashOutlivesARecovery) {
    start(road_and_hut);
    must(editor->move_building(0, {4, 4}, 0));
    settle();
    editor.reset();
    describe(R"("name": "theirs")");
    reopen();
    must(editor->recover());
    EXPECT_EQ(saved()["buildings"][0]["at"], "[4, 4]"_json);
    EXPECT_EQ(json_in(folder / "world.theirs.json")["name"], "theirs");
}

TEST_F(EditFiles, AReloadWaitsForUnsavedWorkAndOutlivesItsUndoing) {
    start(road_and_hut);
    must(editor->move_building(0, {4, 4}, 0));
    describe(R"("name": "theirs")");
    settle();
    editor->undo();
    settle();
    EXPECT_THAT(editor->maps(), ElementsAre("theirs"));
    editor->undo();
    EXPECT_EQ(saved()["buildings"].size(), 1U);
    EXPECT_EQ(json_in(folder / "world.theirs.json")["name"], "theirs");
}

TEST_F(EditFiles, ASaveIsOfTheMomentAndALostAutosaveIsWrittenAgain) {
    start(road_and_hut);
    must(editor->move_building(0, {4, 4}, 0));
    editor->save();
    EXPECT_TRUE(editor->saving());
    must(editor->remove_building(0));
    settle();
    EXPECT_FALSE(editor->saving());
    EXPECT_EQ(json_in(world)["buildings"][0]["at"], "[4, 4]"_json);
    ASSERT_TRUE(fs::remove(folder / ".world.json.autosave"));
    settle();
    EXPECT_TRUE(fs::exists(folder / ".world.json.autosave"));
}

TEST_F(EditFiles, CancelledWorkStaysUndoneUntilItIsResumed) {
    start(grass);
    const std::size_t before = shown().size();
    Layer layer = editor->palette().layers[0];
    layer.density = 1;
    must(editor->set_layer(0, layer));
    editor->cancel();
    settle();
    EXPECT_TRUE(editor->cancelled());
    EXPECT_EQ(shown().size(), before);
    editor->resume();
    settle();
    EXPECT_NEAR(double(shown().size()) / double(before), 0.5, 0.02);
}

TEST(EditWorker, ACancelledJobStopsInItsLoop) {
    edit::Worker worker(1, [](const Error& error) { ADD_FAILURE() << error.message(); });
    std::atomic<bool> begun = false, cancelled = false;
    int tasks = 0;
    worker.start([&](edit::Worker::Job& job) {
        job.for_each(100, [&](std::size_t, unsigned) {
            ++tasks, begun = true;
            while (!cancelled) std::this_thread::yield();
        });
        tasks = -1;
    });
    while (!begun) std::this_thread::yield();
    worker.cancel();
    cancelled = true;
    while (!worker.idle()) std::this_thread::yield();
    EXPECT_EQ(tasks, 1);
}

}  // namespace populace::test
