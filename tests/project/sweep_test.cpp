#include <fmt/format.h>

#include "core/names.h"
#include "populace/image_io.h"
#include "populace/model_io.h"
#include "support/figures.h"
#include "support/likeness.h"
#include "support/program.h"

namespace populace::test {
namespace {

class SweepCommand : public ::testing::Test {
protected:
    void SetUp() override { write_text(path, "x,y,z\n0,0,0\n40,0,0\n60,2,30\n"); }

    std::vector<std::string> command(std::vector<std::string> more) {
        more.insert(more.begin(), {"sweep", "--path", path, "-o", out});
        return more;
    }

    std::string failure(const std::vector<std::string>& more, int status = 1) {
        write_text(out, "precious");
        const Outcome outcome = run_populace(command(more));
        EXPECT_EQ(outcome.status, status) << outcome.err;
        EXPECT_EQ(read_text(out), "precious");
        return outcome.err;
    }

    static Model read(const std::string& file) {
        Warnings warnings;
        return must(read_model(file, warnings));
    }

    TempFolder folder;
    std::string path = folder / "path.csv";
    std::string profile = folder / "profile.csv";
    std::string out = folder / "out.glb";
};

}  // namespace

TEST_F(SweepCommand, WritesASurfaceAndTwoCapsWithTheirTextures) {
    must(write_image(solid_image(2, {9, 0, 0, 255}), folder / "a.png"));
    must(write_image(solid_image(2, {0, 9, 0, 255}), folder / "b.png"));
    const auto report = report_of(
        command({"--profile", "circle:2", "--texture", "section=" + (folder / "b.png").string(),
                 "--texture", folder / "a.png", "--tangents"}));
    const Model model = read(out);
    ASSERT_EQ(model.meshes.size(), 3);
    EXPECT_EQ(report["triangles"], triangle_count(model));
    EXPECT_THAT(names_of(model.materials), ElementsAre("surface", "section"));
    EXPECT_EQ(model.meshes[2].material, 1);
    EXPECT_EQ(model.images[model.materials[1].base_color_map.value().image].pixels[0].g, 9);
    EXPECT_EQ(model.meshes[0].tangents.size(), model.meshes[0].positions.size());
}

TEST_F(SweepCommand, AddsChunksPropsAndACollisionMesh) {
    must(write_model(model_of(box_mesh({0, 0, 0}, {0.1F, 3, 0.1F})), folder / "post.glb"));
    const std::string coarse = folder / "coarse.glb";
    const auto report =
        report_of(command({"--profile", "road", "--chunk", "20m", "--collision", coarse, "--prop",
                           (folder / "post.glb@10,3.7,0.14").string()}));
    EXPECT_EQ(report["props"], 8);
    EXPECT_GE(report["chunks"], 6);
    EXPECT_EQ(triangle_count(read(out)), report["triangles"].get<int>() + 8 * 12);
    EXPECT_EQ(report["collision_triangles"], triangle_count(read(coarse)));
    EXPECT_LT(4 * report["collision_triangles"].get<int>(), report["triangles"]);
    const std::string text = read_text(out);
    const auto json = nlohmann::json::parse(
        text.substr(20, text.rfind('}', text.find(std::string("BIN\0", 4)) - 5) - 19));
    EXPECT_EQ(json["meshes"].size(), report["chunks"].get<int>() + 1) << "the post is stored once";
}

TEST_F(SweepCommand, APathThatEndsWhereItBeganIsALoopUnlessToldOtherwise) {
    write_text(path, "0,0\n40,0\n40,40\n0,0\n");
    report_of(command({"--profile", "rectangle"}));
    EXPECT_EQ(read(out).meshes.size(), 1);
    report_of(command({"--profile", "rectangle", "--open"}));
    EXPECT_EQ(read(out).meshes.size(), 3);
}

TEST_F(SweepCommand, AFarRoadIsRenderedWhereItLies) {
    write_text(path, "x,y,z\n5000000.25,100,5000000.25\n5000040.25,100,5000000.25\n");
    report_of(command({"--profile", "road"}));
    report_of({"render", out, "--size", "65x65", "--look-at", "5000020,100,5000002", "--distance",
               "5", "-o", folder / "a.png"});
    const Image picture = must(read_image(folder / "a.png"));
    const glm::ivec4 middle = picture.pixels[picture.pixels.size() / 2];
    EXPECT_LT(std::abs(middle.g - middle.r), 10) << "asphalt, not lawn";
    EXPECT_LT(middle.r, 110);
}

TEST_F(SweepCommand, NoiseInASurveyIsReportedOrSkipped) {
    write_text(path, "x,y,z\n0,0,0\n40,0,0\n40.5,9,0\n41,0,0\n80,0,0\n");
    EXPECT_THAT(report_of(command({"--profile", "road"}))["warnings"].dump(),
                HasSubstr("steeper than 70"));
    const auto thinned = report_of(command({"--profile", "road", "--skip-noise"}));
    ASSERT_EQ(thinned["warnings"].size(), 1);
    EXPECT_THAT(thinned["warnings"].dump(), HasSubstr("points are jitter or spikes"));
    EXPECT_NEAR(thinned["length"], 80, 1e-6);

    path = folder / "two.obj";
    write_text(path, "v 0 0 0\nv 9 0 0\nv 9 0 9\nl 1 2 3 1\n");
    EXPECT_NEAR(report_of(command({"--profile", "circle", "--open"}))["length"],
                18 + std::sqrt(162), 0.3);
    path = folder / "two.gpx";
    write_text(path,
               R"(<gpx><trk><trkseg><trkpt lat="1" lon="1"/><trkpt lat="1.001" lon="1"/></trkseg>
                        <trkseg><trkpt lat="1.002" lon="1"/></trkseg></trk></gpx>)");
    EXPECT_THAT(report_of(command({"--profile", "road"}))["warnings"].dump(),
                HasSubstr("left out"));
}

TEST_F(SweepCommand, AGpsTrackLosesItsSpikeButKeepsItsSwitchback) {
    path = folder / "track.gpx";
    std::string text = "<gpx><trk><trkseg>";
    for (const glm::dvec3 p :
         {glm::dvec3(0, 0, 0), {50, 0, 0}, {51, 30, 0}, {100, 0, 0}, {200, 0, 0}, {100, 0, 30}}) {
        text += fmt::format(R"(<trkpt lon="{:.8f}" lat="{:.8f}"><ele>{}</ele></trkpt>)",
                            p.x / 111319, p.z / 110574, p.y);
    }
    write_text(path, text + "</trkseg></trk></gpx>");
    const auto clean = report_of(command({"--profile", "road"}));
    EXPECT_THAT(clean["warnings"].dump(), AllOf(HasSubstr("jitter"), Not(HasSubstr("steeper")),
                                                HasSubstr("collapsed, at point 5")));
    EXPECT_NEAR(clean["length"], 200 + std::hypot(100, 30), 3);
    EXPECT_THAT(report_of(command({"--profile", "road", "--keep-noise"}))["warnings"].dump(),
                HasSubstr("steeper"));
}

TEST_F(SweepCommand, TheExampleLengthensItsRoad) {
    EXPECT_EQ(run({POPULACE_EXAMPLES "road"}).out,
              "100 m in 5 submeshes\n102 m in 5 submeshes\n109 m in 5 submeshes\n");
}

TEST_F(SweepCommand, KnowsTwoSpellingsOfAnOutputThatIsNotThereYet) {
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    const Outcome outcome = run_populace({"sweep", "--profile", "road", "--path", path, "-o",
                                          "new.glb", "--collision", "./new.glb"});
    std::filesystem::current_path(before);
    EXPECT_THAT(outcome.err, HasSubstr("would overwrite the sweep"));
}

TEST_F(SweepCommand, BadInputNamesItsFileAndLeavesTheOutputAlone) {
    write_text(profile, "x,y\n0,0\n1,1\n1,0\n0,1\n");
    EXPECT_THAT(failure({"--profile", profile}),
                AllOf(HasSubstr(profile), HasSubstr("rows 2 to 5"), HasSubstr("itself")));
    EXPECT_THAT(failure({"--profile", "raod"}), HasSubstr("'road'"));
    EXPECT_THAT(failure({"--profile", "road:wide"}), HasSubstr("road:2.5"));
    EXPECT_THAT(failure({"--profile", "road", "--texture", "kreb=a.png"}), HasSubstr("'kerb'"));
    EXPECT_THAT(failure({"--profile", "road", "--collision", out}), HasSubstr("overwrite"));
    EXPECT_THAT(failure({"--profile", "road", "--collision", folder / "path.csv/a.glb"}),
                HasSubstr("not a folder"));
    EXPECT_THAT(failure({"--profile", "road", "--segments", "9000000"}),
                AllOf(HasSubstr(path), HasSubstr("limit")));
    EXPECT_THAT(failure({"--profile", "road", "--segments", "4", "--tolerance", "1mm"}, 2),
                HasSubstr("excludes"));
    write_text(path, "x,y,z\n0,0,0\n1,nan,0\n");
    EXPECT_THAT(failure({"--profile", "road"}), AllOf(HasSubstr(path), HasSubstr("row 3")));
}

}  // namespace populace::test
