#include "populace/image_io.h"
#include "populace/model_io.h"
#include "samples/villagers.h"
#include "support/figures.h"
#include "support/program.h"

namespace populace::test {
namespace {

class Commands : public ::testing::Test {
protected:
    void SetUp() override { must(write_model(arm(), source)); }

    [[nodiscard]] Model read(const std::string& name) const {
        Warnings warnings;
        return must(read_model(folder / name, warnings));
    }

    /// The message of a command that must fail with `status`, and leave `output` as it was.
    std::string failure(int status, std::vector<std::string> arguments,
                        const char* output = "old.glb") {
        write_text(folder / output, "precious");
        arguments.insert(arguments.end(), {"-o", folder / output});
        const Outcome outcome = run_populace(arguments);
        EXPECT_EQ(outcome.status, status) << outcome.err;
        EXPECT_EQ(outcome.out, "");
        EXPECT_EQ(read_text(folder / output), "precious");
        return outcome.err;
    }

    TempFolder folder;
    std::string source = folder / "arm.glb";
    std::string crowd = folder / "crowd.glb";
};

}  // namespace

TEST_F(Commands, BakeThenPoseHoldsTheTolerance) {
    for (const char* encoding : {"bone", "vertex"}) {
        const auto report = report_of(
            {"bake", source, "-o", crowd, "--tolerance", "0.02cm", "--encoding", encoding});
        EXPECT_EQ(report["encoding"], encoding);
        EXPECT_LE(report["error_mm"], 0.2);
        EXPECT_GT(report["animation_bytes"], 0);
        EXPECT_TRUE(report["warnings"].is_array());
        for (const std::string& file : {source, crowd}) {
            for (const char* flag : {"--quiet", "--gpu"}) {
                report_of({"pose", file, "--clip", "sway", "--time", "1.234", flag, "-o",
                           folder / "pose.glb"});
                EXPECT_LE(gap_from_reference(read("pose.glb"), arm(), {1, 1.234F}),
                          file == crowd ? 2e-4 : 1.4e-3);
            }
        }
    }
}

TEST_F(Commands, TheThreadCountDoesNotChangeTheFile) {
    must(write_model(samples::villager({}), source));
    report_of({"bake", source, "-o", folder / "one.glb", "--threads", "1"});
    report_of({"bake", source, "-o", folder / "many.glb", "--threads", "8"});
    EXPECT_TRUE(read_text(folder / "one.glb") == read_text(folder / "many.glb"));
}

TEST_F(Commands, ClipsComeFromAnotherFileAndMeshesCanBeLeftOut) {
    Model body = arm();
    body.clips.clear();
    must(write_model(body, source));
    must(write_model({.nodes = arm().nodes, .clips = arm().clips}, folder / "moves.glb"));
    const auto report =
        report_of({"bake", "--animations", folder / "moves.glb", "--exclude", "sw*", "--exclude",
                   "swrod", source, "--clips", "sway,be*", "-o", crowd});
    EXPECT_EQ(report["characters"][0]["clip_count"], 2);
    EXPECT_EQ(report["characters"][0]["part_count"], 1);
    EXPECT_THAT(report["warnings"].get<Warnings>(), ElementsAre(HasSubstr("'swrod'")));
    EXPECT_EQ(report_of({"inspect", source + "#sword"})["triangles"], 12);
}

TEST_F(Commands, RenderWritesAPictureOrAnAnimation) {
    const auto report = report_of({"render", source, "--count", "30", "--size", "160x90",
                                   "--quality", "low", "-o", folder / "a.png"});
    EXPECT_EQ(report["draw_calls"], 2);
    EXPECT_EQ(report["triangles"], 30 * 44);
    EXPECT_GT(report["frame_ms"], 0);
    EXPECT_EQ(must(read_image(folder / "a.png")).width, 160);
    report_of({"render", source, "--count", "30", "--size", "160x90", "--quality", "low", "--time",
               "0.5", "-o", folder / "b.png"});
    EXPECT_NE(read_text(folder / "a.png"), read_text(folder / "b.png"));

    EXPECT_EQ(report_of({"render", source, "--size", "64x64", "--quality", "low", "--seconds",
                         "0.5", "--fps", "8", "-o", folder / "a.webp"})["frames"],
              4);
    const std::string webp = read_text(folder / "a.webp");
    int frames = 0;
    for (std::size_t at = 0; (at = webp.find("ANMF", at + 1)) != std::string::npos;) ++frames;
    EXPECT_EQ(frames, 4);
}

TEST_F(Commands, InspectListsAModelAndACrowd) {
    const Outcome outcome = run_populace({"inspect", source});
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("51 vertices"), HasSubstr("2.5 m tall"),
                                   HasSubstr("sword"), HasSubstr("white"), HasSubstr("elbow"),
                                   HasSubstr("sway  2.000"), HasSubstr("--texture")));
    report_of({"bake", source, "-o", crowd});
    EXPECT_EQ(report_of({"inspect", crowd})["characters"][0]["clips"][1]["name"], "sway");
}

TEST_F(Commands, ExportKeepsTheAnimation) {
    report_of({"export", source, "-o", folder / "arm.gltf"});
    EXPECT_LT(gap_from_reference(must(freeze(read("arm.gltf"), {0, 0.4F})), arm(), {0, 0.4F}),
              1e-6);
}

TEST_F(Commands, BadInputIsNamedAndTheOldOutputSurvives) {
    write_text(folder / "cut.glb", read_text(source).substr(0, 500));
    write_text(folder / "notes.glb", "shopping list");
    must(write_model(model_of(sheet_mesh(2, 2)), folder / "statue.glb"));
    report_of({"bake", source, source, "-o", crowd});
    EXPECT_THAT(failure(1, {"bake", folder / "absent.glb"}), HasSubstr("absent.glb: "));
    EXPECT_THAT(failure(1, {"bake", source, folder / "cut.glb"}),
                HasSubstr("cut.glb: it is truncated"));
    EXPECT_THAT(failure(1, {"bake", folder / "notes.glb"}), HasSubstr("notes.glb: "));
    EXPECT_THAT(failure(1, {"bake", source, folder / "statue.glb"}),
                HasSubstr("statue.glb: it has no animation"));
    EXPECT_THAT(failure(1, {"render", crowd + "#sword"}, "old.png"),
                HasSubstr("already a baked crowd"));
    EXPECT_THAT(failure(1, {"bake", crowd}), HasSubstr("already a baked crowd"));
    EXPECT_THAT(failure(1, {"bake", source, "--clips", "bnd"}),
                AllOf(HasSubstr("arm.glb: there is no clip 'bnd'"), HasSubstr("'bend'")));
    EXPECT_THAT(failure(1, {"pose", crowd, "--clip", "bend"}),
                HasSubstr("'arm' and 'arm_2' with --character"));
    EXPECT_THAT(failure(1, {"render", crowd, "--count", "10000001"}, "old.png"),
                HasSubstr("limit is 10000000"));
    EXPECT_THAT(failure(1, {"render", crowd}, "old.jpg"), HasSubstr(".png or .webp"));
    EXPECT_THAT(run_populace({"bake", source, "-o", source}).err,
                HasSubstr("overwrite its own source"));
}

TEST_F(Commands, APictureNeverReplacesTheModelsTexture) {
    must(write_image(solid_image(4, {9, 9, 9, 255}), folder / "hero.png"));
    write_text(folder / "hero.mtl", "newmtl skin\nmap_Kd hero.png\n");
    write_text(folder / "hero.obj",
               "mtllib hero.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n");
    EXPECT_THAT(run_populace({"render", folder / "hero.obj", "-o", folder / "hero.png"}).err,
                HasSubstr("own source"));
    EXPECT_EQ(must(read_image(folder / "hero.png")).width, 4);
}

TEST_F(Commands, WrongUsageExitsWithTwo) {
    EXPECT_THAT(failure(2, {"bake", source, "--tolerance", "1 furlong"}), HasSubstr("--tolerance"));
    EXPECT_THAT(failure(2, {"bake", source, "--encoding", "magic"}), HasSubstr("--encoding"));
    EXPECT_THAT(failure(2, {"render", source, "--size", "big"}, "old.png"), HasSubstr("--size"));
    EXPECT_EQ(run_populace({}).status, 2);
    EXPECT_EQ(run_populace({"bake", "--help"}).status, 0);
}

TEST_F(Commands, WrongUsageSaysWhatWasLikelyMeant) {
    EXPECT_THAT(failure(2, {"bak", source}), HasSubstr("not a command; the nearest is 'bake'"));
    EXPECT_THAT(failure(2, {"bake", source, "--clip", "a"}), HasSubstr("nearest is '--clips'"));
    EXPECT_THAT(failure(2, {"bake", source, "--tolerance", "0,5mm"}), HasSubstr("0.5mm"));
    EXPECT_THAT(failure(2, {"render", source, "--time", "0,5"}), HasSubstr("with a point"));
    EXPECT_THAT(failure(2, {"render", source, "--width", "9"}), HasSubstr("flag of render\n"));
    EXPECT_THAT(failure(2, {"render", source, "--count", "1,000"}), HasSubstr("without commas"));
    EXPECT_THAT(failure(2, {"--threads", "2", "bake", source}), HasSubstr("put flags after it"));
    EXPECT_EQ(run_populace({"version"}).out, run_populace({"--version"}).out);
    EXPECT_EQ(run_populace({"help", "bake"}).out, run_populace({"bake", "--help"}).out);
    write_text(folder / "w.json", R"({"skeleton": "arm.glb", "bodies": []})");
    EXPECT_THAT(run_populace({"build", folder / "w.json", "-o", folder / "built"}).err,
                HasSubstr("it is a wardrobe"));
}

TEST_F(Commands, AnOutputNeverMakesAFolderOfADriveOrATilde) {
    EXPECT_THAT(run_populace({"export", source, "-o", R"(C:\me\a.glb)"}).err,
                HasSubstr("Windows drive"));
    run({"env", "HOME=" + (folder / "home").string(), POPULACE_PROGRAM, "export", source, "-o",
         "~/a.glb"});
    EXPECT_TRUE(std::filesystem::exists(folder / "home/a.glb"));
}

TEST_F(Commands, RenderSaysHowToGiveAHeightmapItsSize) {
    write_text(folder / "land.r16", std::string(2 * 33 * 33, '\x10'));
    EXPECT_THAT(
        run_populace({"render", folder / "land.r16", "--size", "32x32", "-o", folder / "a.png"})
            .err,
        HasSubstr("`populace export` it"));
}

TEST_F(Commands, ACapOnDataIsNotSpentOnAnEmptyHeap) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "a sanitizer's own memory is past any such cap";
#endif
    const Outcome outcome = run({"prlimit", "--data=256000000", POPULACE_PROGRAM, "bake", source,
                                 "--threads", "2", "-o", crowd});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(Commands, JsonIsOneObjectEvenOnFailureAndQuietIsQuiet) {
    const auto failed =
        nlohmann::json::parse(run_populace({"inspect", folder / "absent.glb", "--json"}).out);
    EXPECT_TRUE(failed.contains("error") && failed.contains("warnings"));
    EXPECT_EQ(run_populace({"bake", source, source, "-o", crowd, "--quiet"}).err, "");
}

TEST_F(Commands, WithoutADriverRenderSaysWhatToInstall) {
    const Outcome outcome =
        run({"env", "__EGL_VENDOR_LIBRARY_FILENAMES=" + (folder / "none.json").string(),
             POPULACE_PROGRAM, "render", source, "-o", folder / "a.png"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("no OpenGL driver"), HasSubstr("libegl-mesa0")));
    EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

TEST_F(Commands, OpenGl33DrawsTheSamePictureInMoreCalls) {
    must(write_model(random_figure(1), folder / "other.glb"));
    report_of({"bake", source, folder / "other.glb", "-o", crowd});
    const auto calls = [&](const std::string& setting, const char* picture) -> int {
        const Outcome outcome =
            run({"env", setting, "MESA_GL_VERSION_OVERRIDE=3.3", POPULACE_PROGRAM, "render", crowd,
                 "--count", "9", "--size", "96x64", "--quality", "low", "--json", "-o",
                 folder / picture});
        const auto report = nlohmann::json::parse(outcome.out);
        return report["device"].get<std::string>().starts_with("llvmpipe")
                   ? report["draw_calls"].get<int>()
                   : 0;
    };
    const int modern = calls("MESA_EXTENSION_OVERRIDE=", "new.png");
    if (modern == 0) GTEST_SKIP() << "only Mesa can hide an extension";
    EXPECT_GT(calls("MESA_EXTENSION_OVERRIDE=-GL_ARB_multi_draw_indirect", "old.png"), modern);
    EXPECT_TRUE(read_text(folder / "old.png") == read_text(folder / "new.png"));
}

TEST_F(Commands, TheExamplePlaysABakedVillager) {
    must(write_model(samples::villager({}), source));
    report_of({"bake", source, "--clips", "walk", "-o", crowd});
    EXPECT_THAT(run({POPULACE_EXAMPLES "crowd", crowd}).out,
                ::testing::MatchesRegex("4[0-9] of 1000 in view\n"));
}

}  // namespace populace::test
