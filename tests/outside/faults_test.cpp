// strace stops each command at every call that changes the disk, or makes that call fail.

#include <map>

#include "support/program.h"
#include "support/project.h"

namespace populace::test {
namespace {

using Words = std::vector<std::string>;
using Contents = std::map<std::string, std::string>;

Contents contents_of(const fs::path& folder) {
    Contents files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file())
            files[entry.path().lexically_relative(folder)] = read_text(entry.path());
    }
    return files;
}

/// Two commands that write other bytes to the same files. `@` is the folder.
struct Rewrite {
    const char* name;
    Words before;
    Words after;
};

class Faults : public testing::TestWithParam<Rewrite> {
protected:
    void SetUp() override {
        project.put_box("bush", {-0.3F, 0, -0.3F}, {0.3F, 0.6F, 0.3F});
        project.describe(R"("foliage": {"layers": [{"density": 0.01, "plants": ["tuft.glb"]}]})");
        write_text(project.folder / "path.csv", "x,y\n0,0\n9,2\n20,0\n");
        write_text(project.folder / "strokes.json",
                   R"({"strokes": [{"tool": "erase", "points": [[0, 4, 0]], "radius": 2}]})");
        ASSERT_EQ(attempt(GetParam().before).status, 0);
        project.describe(R"("foliage": {"layers": [{"density": 0.02, "plants": ["tuft.glb"]}]})");
        before = contents_of(out);
        ASSERT_EQ(attempt(GetParam().after).status, 0);
        after = contents_of(out);
        ASSERT_TRUE(before != after);
    }

    Outcome attempt(const Words& arguments, Words command = {}) {
        command.emplace_back(POPULACE_PROGRAM);
        for (const std::string& word : arguments)
            command.push_back(word[0] == '@' ? (project.folder / word.substr(1)).string() : word);
        command.insert(command.end(), {"--threads", "1", "--quiet"});
        return run(command);
    }

    /// Puts the old files back, and runs the second command with a fault in its nth such call.
    Outcome with_fault(const std::string& call, const std::string& fault, int nth) {
        fs::remove_all(out);
        for (const auto& [name, text] : before) write_text(out / name, text);
        return attempt(GetParam().after, {"strace", "-o", "/dev/null", "-e", "trace=" + call, "-e",
                                          fmt::format("inject={}:{}:when={}", call, fault, nth)});
    }

    void expect_old_or_new(bool hidden_files_may_stay) {
        const Contents now = contents_of(out);
        const auto is_in = [](const Contents& files, const auto& file) {
            return files.contains(file.first) && files.at(file.first) == file.second;
        };
        for (const auto& file : now) {
            const bool hidden = fs::path(file.first).filename().string().starts_with('.');
            EXPECT_TRUE(is_in(before, file) || is_in(after, file) ||
                        (hidden && hidden_files_may_stay))
                << file.first;
        }
        for (const auto& file : before)
            EXPECT_TRUE(now.contains(file.first) || !after.contains(file.first)) << file.first;
    }

    Project project{9};
    fs::path out = project.folder / "out";
    Contents before, after;
};

TEST_P(Faults, AKillOrCtrlCLeavesWholeFilesAndTheNextRunFinishes) {
    for (const auto& [call, signal] :
         {std::pair("write", "KILL"), {"fsync", "INT"}, {"rename", "KILL"}}) {
        int nth = 1;
        for (; with_fault(call, fmt::format("signal={}", signal), nth).status != 0; ++nth) {
            SCOPED_TRACE(fmt::format("{} {}", call, nth));
            ASSERT_LT(nth, 200);
            expect_old_or_new(true);
            if (call != std::string("rename")) continue;
            const Outcome again = attempt(GetParam().after);
            EXPECT_EQ(again.status, 0) << again.err;
            EXPECT_TRUE(contents_of(out) == after) << "nor is a temporary file left";
        }
        EXPECT_GT(nth, 1) << call;
    }
}

TEST_P(Faults, AFullDiskIsAnErrorAndLeavesWholeFilesAndNothingElse) {
    for (const char* call : {"write", "fsync"}) {
        int nth = 1;
        for (Outcome ended; (ended = with_fault(call, "error=ENOSPC", nth)).status != 0; ++nth) {
            SCOPED_TRACE(fmt::format("{} {}", call, nth));
            ASSERT_EQ(ended.status, 1);
            ASSERT_THAT(ended.err, AllOf(HasSubstr(out.string()), HasSubstr("No space left"),
                                         HasSubstr("make room")));
            expect_old_or_new(false);
        }
        EXPECT_GT(nth, 1) << call;
        EXPECT_TRUE(contents_of(out) == after) << "no failure was overlooked";
    }
}

Words scatter_with(const char* plant) {
    return {"scatter", "@hut.glb", plant, "--density", "9", "-o", "@out/a.foliage"};
}

Words sweep_with(const char* profile) {
    return {"sweep", "--profile",  profile,       "--path",    "@path.csv",
            "-o",    "@out/a.glb", "--collision", "@out/b.glb"};
}

INSTANTIATE_TEST_SUITE_P(
    Commands, Faults,
    testing::Values(
        Rewrite{"bake",
                {"bake", "@person.glb", "--clips", "idle", "-o", "@out/a.glb"},
                {"bake", "@person.glb", "--clips", "walk", "-o", "@out/a.glb"}},
        Rewrite{"pose",
                {"dress", "@person.glb", "-o", "@out/a.glb"},
                {"pose", "@person.glb", "--clip", "walk", "-o", "@out/a.glb"}},
        Rewrite{"dress",
                {"export", "@hut.glb", "-o", "@out/a.gltf"},
                {"dress", "@person.glb", "-o", "@out/a.gltf"}},
        Rewrite{"split", {"split", "@hut.glb", "-o", "@out"}, {"split", "@post.glb", "-o", "@out"}},
        Rewrite{"sweep", sweep_with("road"), sweep_with("tunnel")},
        Rewrite{"scatter", scatter_with("@tuft.glb"), scatter_with("@bush.glb")},
        Rewrite{"paint_in_place",
                scatter_with("@tuft.glb"),
                {"paint", "@out/a.foliage", "--strokes", "@strokes.json", "-o", "@out/a.foliage"}},
        Rewrite{"godot",
                {"export", "@hut.glb", "--format", "godot", "-o", "@out"},
                {"export", "@post.glb", "--format", "godot", "-o", "@out"}},
        Rewrite{"build",
                {"build", "@world.json", "-o", "@out"},
                {"build", "@world.json", "-o", "@out"}}),
    [](const auto& rewrite) { return rewrite.param.name; });

TEST(Overwriting, NoCommandReplacesAFileThatItRead) {
    Project project(9);
    const auto at = [&](const char* name) { return (project.folder / name).string(); };
    project.describe(R"("buildings": [{"model": "hut.glb", "at": [0, 0]}])");
    write_text(at("path.csv"), "x,y\n0,0\n9,2\n");
    must(write_image(solid_image(2, {200, 0, 0, 255}), at("red.png")));
    write_text(at("flag.mtl"), "newmtl cloth\nmap_Kd red.png\n");
    write_text(at("flag.obj"),
               "mtllib flag.mtl\nusemtl cloth\nv 0 0 0\nv 0 0 1\nv 1 0 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    write_text(at("wardrobe.json"),
               R"({"version": 1, "bodies": [{"name": "a", "file": "person.glb"}],
                   "parts": [{"slot": "hand", "file": "flag.obj",
                              "map": {"flag": "hand.r"}}]})");
    report_of({"scatter", at("hut.glb"), at("flag.obj"), "--density", "1", "-o", at("a.foliage")});
    fs::create_symlink("person.glb", at("link.glb"));
    fs::create_hard_link(at("person.glb"), at("twin.glb"));
    const Contents before = contents_of(project.folder.path());
    const std::string person = at("person.glb");
    for (Words command : std::vector<Words>{{"bake", person, person},
                                            {"bake", person, at("link.glb")},
                                            {"bake", person, at("twin.glb")},
                                            {"bake", at("PERSON.glb"), person},
                                            {"export", person + "#*#*", person},
                                            {"bake", person + "#*", at("elsewhere/../person.glb")},
                                            {"bake", at("hut.glb"), "--animations", person, person},
                                            {"bake", at("wardrobe.json"), person},
                                            {"pose", person, "--clip", "walk", person},
                                            {"dress", person, at("hut.glb"), at("hut.glb")},
                                            {"dress", at("wardrobe.json"), person},
                                            {"export", person, person},
                                            {"export", at("a.foliage"), at("hut.glb")},
                                            {"export", project.world, at("hut.glb")},
                                            {"render", at("flag.obj"), at("red.png")},
                                            {"render", at("wardrobe.json"), at("red.png")},
                                            {"render", at("a.foliage"), at("red.png")},
                                            {"sweep", "--profile", "road", "--path", at("path.csv"),
                                             "--prop", at("post.glb@5"), at("post.glb")}}) {
        command.insert(command.end() - 1, "-o");
        const Outcome outcome = run_populace(command);
        EXPECT_EQ(outcome.status, 1) << testing::PrintToString(command);
        EXPECT_THAT(outcome.err, HasSubstr("would overwrite")) << testing::PrintToString(command);
    }
    EXPECT_TRUE(contents_of(project.folder.path()) == before);
}

}  // namespace
}  // namespace populace::test
