#include "outside/checker.h"
#include "populace/image_io.h"
#include "support/program.h"

namespace populace::test {

TEST(CheckWorld, TheDemoBuildsRendersAndExportsValidGltf) {
    NEED_SHARED();
    const TempFolder temp;
    const nlohmann::json demo = report_of({"demo", temp.path()});
    EXPECT_THAT(demo["warnings"], IsEmpty());
    EXPECT_GT(demo["plants"], 1'000'000);
    EXPECT_GT(demo["members"], 2000);
    EXPECT_EQ(must(read_image(temp / "demo.png")).width, 1920);
    const nlohmann::json exported = report_of(
        {"export", temp / "world.json", "--build", temp / "built", "-o", temp / "all.glb"});
    EXPECT_EQ(exported["plants"], demo["plants"]);
    expect_check({"valid", temp / "all.glb", temp / "built/valley/ground.glb",
                  temp / "built/valley/roads.glb", temp / "built/valley/buildings/inn.glb",
                  temp / "built/valley/plants/levels/oak.glb", temp / "built/casts/villagers.glb"});
}

TEST(CheckWorld, SoDoesAWorldOfOtherPeoplesAssets) {
    NEED_SHARED();
    const TempFolder temp;
    std::filesystem::create_directory_symlink(shared("assets"), temp / "assets");
    std::filesystem::copy_file(POPULACE_SOURCE_DIR "/tests/world/borrowed_world.json",
                               temp / "world.json");
    report_of({"build", temp / "world.json", "-o", temp / "built"});
    for (const auto& [name, people] : {std::pair("jura", 1700), {"hills", 300}}) {
        const std::filesystem::path map = temp / "built" / name / "map.json";
        const nlohmann::json drawn =
            report_of({"render", map, "--size", "160x90", "-o", temp / "a.png"});
        EXPECT_EQ(drawn["members"], people);
        for (const char* pass : {"shadows", "crowd", "plants", "scenery"})
            EXPECT_GT(drawn["passes"][pass]["triangles"], 0) << name << " " << pass;
        report_of({"export", map, "-o", temp / "all.glb"});
        expect_check({"valid", temp / "all.glb"});
    }
    report_of({"export", temp / "built/hills/plants.foliage", "-o", temp / "plants.glb"});
    expect_check({"planted", temp / "plants.glb", temp / "built/hills/ground.glb"});
}

}  // namespace populace::test
