#include "populace/dress_files.h"
#include "populace/export_folder.h"
#include "populace/model_files.h"
#include "populace/render_file.h"
#include "populace/sweep_files.h"
#include "support/program.h"
#include "support/project.h"

namespace populace::test {

TEST(Progress, EachPipelineReportsSharesThatRiseToTheEnd) {
    Project project(9);
    project.describe(std::string(grass) + people + R"("name": "lawn")");
    write_text(project.folder / "path.csv", "x,y\n0,0\n9,2\n");
    const std::vector<fs::path> person{project.folder / "person.glb"};
    const fs::path glb = project.folder / "out.glb";
    const fs::path field = project.folder / "out.foliage";
    std::vector<std::pair<float, float>> reports;
    const std::unique_ptr<Executor> pool = make_thread_pool(
        1, [&](const Progress& progress) { reports.emplace_back(progress.share, progress.until); });
    const auto check = [&](const char* name, const auto& result) {
        SCOPED_TRACE(name);
        ASSERT_TRUE(result.has_value()) << result.error().message();
        ASSERT_GE(reports.size(), 2U);
        float last = 0.0F;
        for (const auto& [share, until] : reports) {
            EXPECT_GE(share, last - 1e-5F);
            EXPECT_GE(until, share);
            last = share;
        }
        EXPECT_EQ(reports.front().first, 0.0F);
        EXPECT_GT(last, 0.5F);
        EXPECT_NEAR(reports.back().second, 1.0F, 1e-5F);
        reports.clear();
    };
    Warnings& noted = project.warnings;
    check("bake",
          bake_files(person, glb, *pool, noted, {.bake = {.clips = {"walk"}, .lods = true}}));
    check("pose", pose_file(person[0], glb, *pool, noted, {.clip = "walk"}));
    check("dress", dress_files(person, glb, *pool, noted));
    check("split", split_file(person[0], project.folder / "split", *pool, noted));
    check("sweep", sweep_files("road", project.folder / "path.csv", glb, *pool, noted));
    check("scatter", scatter_files({{{project.folder / "hut.glb"}},
                                    {{.density = 9}},
                                    {{.model = project.folder / "tuft.glb"}}},
                                   field, *pool, noted));
    check("reproject", reproject_file(field, field, *pool, noted, {}));
    check("export", export_field(field, glb, *pool, noted));
    check("godot", export_folder(field, project.folder / "godot", *pool, noted));
    check("build", build_world(project.world, project.folder / "built", *pool, noted));
    check("render", render_file(field, project.folder / "a.webp", *pool, noted,
                                {.renderer = {.width = 16, .height = 16, .shadow_side = 0},
                                 .seconds = 0.2F}));
}

TEST(Progress, ATerminalShowsABarWithTheTimeLeftAndThenErasesIt) {
    const Project project(9);
    // `script` gives it a terminal, and strace holds up its write.
    const auto shown = [&](const char* flag) {
        return run({"script", "--quiet", "--command",
                    fmt::format(
                        "strace -o /dev/null -e inject=fsync:delay_exit=1500000 '{}' export "
                        "'{}' -o '{}' {}",
                        POPULACE_PROGRAM, (project.folder / "hut.glb").string(),
                        (project.folder / "a.glb").string(), flag),
                    "/dev/null"})
            .out;
    };
    EXPECT_THAT(shown(""),
                testing::ContainsRegex(
                    "\r\\[#+ *\\] [0-9]+%, about [0-9]+ s left: Writing.*\r\033\\[Kwrote"));
    EXPECT_EQ(shown("--quiet"), "");
}

}  // namespace populace::test
