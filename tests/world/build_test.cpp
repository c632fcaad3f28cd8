#include "populace/image_io.h"
#include "samples/nature/nature.h"
#include "support/program.h"
#include "support/project.h"

namespace populace::test {
namespace {

std::string everything(int bend = 0, int walkers = 20, int hut = 5) {
    return std::string(grass) + people +
           fmt::format(
               R"("roads": [{{"points": [[-18, -60], [{}, 0], [5, 70]], "props": [{{"model": "post.glb"}}]}}],
                          "buildings": [{{"model": "hut.glb", "at": [{}, -50]}}],
                          "crowds": [{{"count": {}, "road": "road"}}],)",
               bend, hut, walkers);
}

std::map<std::string, std::string> files_in(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files[fs::relative(entry, folder).string()] = read_text(entry);
    }
    return files;
}

}  // namespace

TEST(WorldBuild, RedoesOnlyWhatChangedAndGivesTheBytesOfAFreshBuild) {
    Project project;
    project.describe(everything());
    EXPECT_THAT(project.build(), ElementsAre("people", "sowing", "levels", "buildings", "ground",
                                             "plants", "roads", "map"));
    project.describe("// A comment.\n" + everything());
    fs::last_write_time(project.folder / "hut.glb", fs::file_time_type::clock::now());
    EXPECT_THAT(project.build(), IsEmpty());
    project.describe(everything(-6));
    EXPECT_THAT(project.build(), ElementsAre("ground", "plants", "roads", "map"));
    project.describe(everything(-6, 30));
    EXPECT_THAT(project.build(), ElementsAre("map"));
    project.describe(everything(-6, 30, 9));
    EXPECT_THAT(project.build(), ElementsAre("map"));
    project.put_box("hut", {0, 0, 0}, {2, 2, 2});
    EXPECT_THAT(project.build(), ElementsAre("buildings", "map"));
    project.put_box("post", {0, 0, 0}, {1, 1, 1});
    EXPECT_THAT(project.build(), ElementsAre("roads"));
    project.put_box("tuft", {0, 0, 0}, {1, 1, 1});
    EXPECT_THAT(project.build(), ElementsAre("sowing", "levels", "plants"));
    fs::remove(project.folder / "built/world/ground.glb");
    write_text(project.folder / "built/.steps/world+roads.json", "{");
    EXPECT_THAT(project.build(), ElementsAre("ground", "roads"));

    project.executor = std::make_unique<SerialExecutor>();
    project.build("fresh");
    EXPECT_TRUE(files_in(project.folder / "built") == files_in(project.folder / "fresh"));
}

TEST(WorldBuild, WritesTheLevelsOfATreeDownToItsBillboard) {
    Project project;
    must(write_model(must(samples::plant_model("oak")), project.folder / "oak.glb"));
    for (const char* density : {"0.001", "0.002"}) {
        project.describe(fmt::format(
            R"("foliage": {{"layers": [{{"density": {}, "plants": ["oak.glb"]}}]}})", density));
        EXPECT_EQ(std::ranges::count(project.build(), "levels"), density[4] == '1' ? 1 : 0);
    }
    const Model levels =
        must(read_model(project.folder / "built/world/plants/levels/oak.glb", project.warnings));
    std::vector<std::size_t> triangles(levels.nodes.size());
    std::vector<Box> bounds(levels.nodes.size());
    for (const Mesh& mesh : levels.meshes) {
        triangles[mesh.node] += mesh.indices.size() / 3;
        for (const glm::vec3& position : mesh.positions) bounds[mesh.node].add(position);
    }
    EXPECT_EQ(levels.nodes.at(2).name, "oak_LOD2");
    EXPECT_TRUE(std::ranges::is_sorted(triangles, std::greater()));
    EXPECT_EQ(triangles.back(), 28) << "seven cards";
    EXPECT_LT(glm::distance(bounds.back().size(), bounds[0].size()), 0.15F * bounds[0].size().y);
    EXPECT_EQ(levels.materials[levels.meshes.back().material].alpha_mode, AlphaMode::mask);
}

TEST(WorldBuild, NoticesATextureThatAModelLinksEvenIfItWasMissing) {
    Project project;
    write_text(project.folder / "shed.obj",
               "mtllib shed.mtl\nv 0 0 0\nv 2 0 0\nv 0 2 2\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
    write_text(project.folder / "shed.mtl", "newmtl a\nmap_Kd wood.png\n");
    project.describe(R"("buildings": [{"model": "shed.obj", "at": [0, 0]}])");
    project.build();
    const Warnings first = project.warnings;
    EXPECT_THAT(first, Contains(HasSubstr("wood.png")));
    EXPECT_THAT(project.build(), IsEmpty());
    EXPECT_EQ(project.warnings, first);
    for (const std::uint8_t red : {10, 200}) {
        must(write_image(solid_image(2, {red, 0, 0, 255}), project.folder / "textures/wood.png"));
        EXPECT_THAT(project.build(), Contains("buildings"));
        EXPECT_THAT(project.warnings, IsEmpty());
    }
}

TEST(WorldBuild, RemovesWhatIsStaleButNothingOfTheUsers) {
    Project project;
    project.describe(everything());
    project.build();
    const fs::path roads = project.folder / "built/world/roads.glb";
    write_text(roads, "edited");
    EXPECT_THAT(message_of(project.try_build()),
                AllOf(HasSubstr("roads.glb"), HasSubstr("--force")));
    EXPECT_EQ(read_text(roads), "edited");
    project.describe("");
    project.build();
    EXPECT_THAT(project.warnings, Contains(HasSubstr("so it stays")));
    fs::remove(roads);
    project.build("fresh");
    EXPECT_TRUE(files_in(project.folder / "built") == files_in(project.folder / "fresh"));
    EXPECT_FALSE(fs::exists(project.folder / "built/casts"));

    fs::create_directory(project.folder / "fresh/world/buildings");
    fs::copy_file(project.folder / "hut.glb", project.folder / "fresh/world/buildings/hut.glb");
    project.describe(R"("buildings": [{"model": "fresh/world/buildings/hut.glb", "at": [0, 0]}])");
    EXPECT_THAT(message_of(project.try_build("fresh", {.force = true})),
                HasSubstr("its own sources"));

    fs::create_directory_symlink("fresh/world/buildings", project.folder / "art");
    fs::copy_file(project.folder / "post.glb", project.folder / "art/hut.glb",
                  fs::copy_options::overwrite_existing);
    project.describe(R"("buildings": [{"model": "art/hut.glb", "at": [0, 0]}])");
    EXPECT_THAT(message_of(project.try_build("fresh", {.force = true})),
                HasSubstr("its own sources"));
}

TEST(WorldBuild, NoticesALinkThatLeadsElsewhere) {
    Project project;
    for (const char* version : {"1", "2"}) fs::create_directory(project.folder / version);
    fs::copy_file(project.folder / "hut.glb", project.folder / "1/a.glb");
    fs::copy_file(project.folder / "post.glb", project.folder / "2/a.glb");
    project.describe(R"("buildings": [{"model": "now/a.glb", "at": [0, 0]}])");
    for (const char* version : {"1", "2"}) {
        fs::remove(project.folder / "now");
        fs::create_directory_symlink(version, project.folder / "now");
        EXPECT_THAT(project.build(), Contains("buildings"));
    }
}

TEST(WorldBuild, AFailureLeavesTheMapAsItWas) {
    Project project(257);  // Its ground is written early, and its small files are not.
    project.describe(everything());
    project.build();
    const auto before = files_in(project.folder / "built");
    ASSERT_GT(before.at("world/ground.glb").size(), 2U << 20U);
    std::string broken = everything(-9);
    project.describe(broken.insert(broken.find("\"count\""), R"("clips": "wlak", )"));
    EXPECT_THAT(message_of(project.try_build()), HasSubstr("wlak"));
    EXPECT_TRUE(files_in(project.folder / "built") == before);

    project.describe(everything(-9));
    project.build();
    project.build("fresh");
    EXPECT_TRUE(files_in(project.folder / "built") == files_in(project.folder / "fresh"));
}

TEST(WorldBuild, AdviceOnAHeightmapNamesKeysAndNoFlags) {
    Project project;
    fs::rename(project.folder / "land.r16", project.folder / "a --size.r16");
    write_text(project.world, R"({"ground": "a --size.r16"})");
    project.build();
    EXPECT_THAT(project.warnings, Contains(AllOf(HasSubstr("a --size.r16: "),
                                                 HasSubstr(R"(as with "size": [80, 80])"))));
    EXPECT_THAT(project.warnings, Contains(HasSubstr(R"(as with "heights": [0, 8])")));
    write_text(project.folder / "a --size.r16", std::string(24, 'x'));
    EXPECT_THAT(message_of(project.try_build()), HasSubstr(R"(give "samples": [COLUMNS, ROWS])"));
}

TEST(WorldBuild, WarningsFollowTheirLines) {
    Project project;
    const std::string twins =
        R"("buildings": [{"model": "hut.glb", "at": [0, 0]}, {"model": "hut.glb", "at": [1, 0]}])";
    for (const std::size_t line : {1, 4}) {
        project.describe(std::string(line - 1, '\n') + twins);
        project.build();
        EXPECT_THAT(
            project.warnings,
            ElementsAre(HasSubstr(fmt::format("line {}: building 'hut': it overlaps", line))));
    }
}

TEST(WorldBuild, TwoWorldsInOneFolderLeaveEachOtherAlone) {
    Project project;
    project.describe(people);
    project.build();
    project.world = project.folder / "other.json";
    project.describe("");
    project.build();
    EXPECT_TRUE(fs::exists(project.folder / "built/world/map.json"));
    project.describe(R"("casts": {"people": {"characters": "person.glb", "clips": "run"}})");
    EXPECT_THAT(message_of(project.try_build()),
                AllOf(HasSubstr("people.glb"), HasSubstr("another world")));
}

TEST(WorldCommands, ABrokenWorldIsNotTakenForAWardrobe) {
    const TempFolder temp;
    for (const auto& [name, text, cause] : std::vector<std::array<const char*, 3>>{
             {"world.json", R"({"grund": "a.obj"})", "nearest is 'ground'"},
             {"isle.json", R"({"ground": "a.obj" "name": "a"})", "line 1"},
             {"isle.json", R"({"name": "populace.map", "ground": "a.obj"})", "a.obj"}}) {
        write_text(temp / name, text);
        EXPECT_THAT(run_populace({"export", temp / name, "-o", temp / "a.glb"}).err,
                    HasSubstr(cause));
    }
}

TEST(WorldBuild, MapsShareACastAndAPaletteAndBuildApart) {
    Project project;
    const std::string map = R"("ground": {"file": "land.r16", "size": [40, 40], "heights": [0, 2]},
        "foliage": {"palettes": "lawn"}, "crowds": [{"count": 3, "area": [[0, 0], [9, 0], [0, 9]]}])";
    write_text(
        project.world,
        fmt::format(R"({{{} "palettes": {{"lawn": [{{"density": 1, "plants": ["tuft.glb"]}}]}},
                              "maps": [{{"name": "north", {}}}, {{"name": "a b/..", {}}}]}})",
                    people, map, map));
    const fs::path depfile = project.folder / "north.d";
    EXPECT_EQ(project.build("my build", {{"north"}, depfile}).size(), 6);
    EXPECT_THAT(read_text(depfile),
                AllOf(HasSubstr("my\\ build/north/map.json: \\\n"), HasSubstr("person.glb"),
                      HasSubstr("tuft.glb"), HasSubstr("land.r16"), HasSubstr("world.json"),
                      Not(HasSubstr("hut.glb")), Not(HasSubstr(".foliage"))));
    EXPECT_THAT(project.build("my build"),
                ElementsAre("sowing", "levels", "ground", "plants", "map"));
    EXPECT_TRUE(fs::exists(project.folder / "my build/a_b_._/map.json"));
    EXPECT_THAT(message_of(project.try_build("x", {{"nort"}})), HasSubstr("'north'"));
}

TEST(WorldCommands, ABuildCanBeMovedAndAGameOpensIt) {
    const TempFolder away;
    {
        Project project;
        project.describe(everything());
        const Outcome built =
            run_populace({"build", project.world, "-o", project.folder / "built"});
        EXPECT_THAT(built.err, AllOf(HasSubstr("redid casts/people"), HasSubstr("8 of 8 steps")));
        fs::rename(project.folder / "built", away / "game");
    }
    const fs::path map = away / "game/world/map.json";
    const nlohmann::json report = report_of({"inspect", map});
    EXPECT_THAT(run({POPULACE_EXAMPLES "world", map}).out,
                HasSubstr(fmt::format("{} plants\n20 people", report["plants"].get<int>())));
    EXPECT_THAT(run_populace({"export", map, "-o", away / "game/world/roads.glb"}).err,
                HasSubstr("overwrite"));
    EXPECT_THAT(run_populace({"bake", map, "-o", away / "x.glb"}).err, HasSubstr("it is a world"));
}

TEST(WorldCommands, DrawCallsDoNotGrowWithPeopleOrPlants) {
    Project project(21);
    std::vector<nlohmann::json> reports;
    for (const int times : {1, 20}) {
        project.describe(
            people +
            fmt::format(R"("foliage": {{"layers": [{{"density": {}, "plants": ["tuft.glb"]}}]}},
            "crowds": [{{"count": {}, "area": [[-15, -15], [15, -15], [15, 15], [-15, 15]]}}],
            "cameras": [{{"name": "high", "eye": [0, 34, 25], "look_at": [0, 20, 0]}}])",
                        0.2 * times, 10 * times));
        reports.push_back(
            report_of({"render", project.world, "--build", project.folder / "built", "--camera",
                       "high", "--size", "96x64", "-o", project.folder / "a.png"}));
    }
    EXPECT_EQ(reports[1]["members"], 200);
    EXPECT_EQ(reports[1]["eye"][1], 34);
    for (const char* pass : {"crowd", "plants", "scenery"}) {
        EXPECT_EQ(reports[0]["passes"][pass]["draw_calls"], 1) << pass;
        EXPECT_EQ(reports[1]["passes"][pass]["draw_calls"], 1) << pass;
        EXPECT_GT(reports[1]["passes"][pass]["ms"], 0.0);
    }
    for (const char* pass : {"crowd", "plants"})
        EXPECT_GT(reports[1]["passes"][pass]["triangles"],
                  8 * reports[0]["passes"][pass]["triangles"].get<int>());
    EXPECT_LE(reports[1]["passes"]["shadows"]["draw_calls"], 12) << "three things in four cascades";
}

}  // namespace populace::test
