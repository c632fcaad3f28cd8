#include "exports/exporting.h"
#include "godot/reader.h"
#include "support/program.h"
#include "support/thread_executor.h"

namespace populace::test {
namespace {

TEST(ExportFolder, TheBytesDoNotDependOnTheThreads) {
    Project project(21);
    project.describe(std::string(people) +
                     R"("foliage": {"layers": [{"density": 0.1, "plants": ["tuft.glb"]}]},
        "crowds": [{"count": 5, "area": [[-8, 5], [8, 5], [8, 9], [-8, 9]]}])");
    const fs::path map = must(project.try_build()).maps.at(0).parent_path();
    for (const auto& [format, input] :
         {std::pair(FolderFormat::godot, map / "map.json"),
          {FolderFormat::runtime, map / "plants.foliage"},
          {FolderFormat::openvat, project.folder / "built/casts/people.glb"}}) {
        Exporter one, several;
        one.executor = std::make_unique<SerialExecutor>();
        several.executor = std::make_unique<ThreadExecutor>(3);
        one(input, {.format = format});
        several(input, {.format = format});
        EXPECT_TRUE(files_under(one.folder / "out") == files_under(several.folder / "out"))
            << input;
    }
}

TEST(ExportFolder, AFailureToWriteLeavesWhatWasThere) {
    Exporter exporter;
    exporter.put_crowd({arm()});
    write_text(exporter.folder / "out/crowd.tscn", "old");
    write_text(exporter.folder / "out/textures", "in the way");
    const auto before = files_under(exporter.folder / "out");
    EXPECT_THAT(message_of(exporter.attempt("crowd.glb", {})), HasSubstr("textures"));
    EXPECT_EQ(files_under(exporter.folder / "out"), before);
    EXPECT_FALSE(fs::exists(exporter.folder / "out/shaders"));
}

TEST(ExportFolder, AStillModelIsASceneWithACameraOnIt) {
    Exporter exporter;
    must(write_model(model_of(box_mesh({10, 0, 0}, {12, 4, 2})), exporter.folder / "a \xFF.b.glb"));
    const ExportFolderReport report = exporter("a \xFF.b.glb", {.count = 3});
    EXPECT_EQ(report.files[0].filename(), "a_\u00FF_b.tscn");
    EXPECT_FALSE(report.error);
    EXPECT_THAT(exporter.warnings, Contains(HasSubstr("it has no clips")));
    const auto root = godot::load_scene(report.files[0]);
    const fs::path model = godot::find_all(*root, "PackedScene").at(0).node->file;
    EXPECT_EQ(must(read_model(model, exporter.warnings)).meshes.at(0).indices.size(), 36);
    const glm::dvec4 seen =
        glm::inverse(godot::find_all(*root, "Camera3D").at(0).to_world) * glm::dvec4(11, 2, 1, 1);
    EXPECT_LT(glm::length(glm::dvec2(seen)), 1e-4);
    EXPECT_LT(seen.z, -4);

    write_text(model.string() + ".import", "as Godot left it");
    exporter("a \xFF.b.glb");
    EXPECT_EQ(read_text(model.string() + ".import"), "as Godot left it");
}

TEST(ExportFolder, PeopleAreKeptOutOfGodotsBakedLighting) {
    Exporter exporter;
    exporter.put_crowd({arm()});
    const auto root = godot::load_scene(exporter("crowd.glb").files[0]);
    EXPECT_EQ((*godot::find_all(*root, "MultiMeshInstance3D").at(0).node)["gi_mode"].number(), 0);
}

TEST(ExportCommand, ReportsItsErrorAndRefusesBadInput) {
    Exporter exporter;
    exporter.put_crowd({arm()});
    const std::string crowd = exporter.folder / "crowd.glb", out = exporter.folder / "out";
    const std::string cut = exporter.folder / "cut.glb", field = exporter.folder / "bad.foliage";
    write_text(cut, read_text(crowd).substr(0, fs::file_size(crowd) - 99));
    write_text(field, "not a field");
    const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
        {{cut, "--format", "godot"}, 1, "cut.glb"},
        {{cut, "--format", "openvat"}, 1, "cut.glb"},
        {{field, "--format", "godot"}, 1, "bad.foliage"},
        {{field, "--format", "runtime"}, 1, "bad.foliage"},
        {{field, "--format", "openvat"}, 1, "holds characters"},
        {{crowd, "--format", "runtime"}, 1, "populace bake"},
        {{crowd, "--format", "godot", "--character", "nobody"}, 1, "nobody"},
        {{crowd, "--format", "openvat", "--wear", "hat=cap"}, 1, "no outfits"},
        {{crowd, "--format", "openvat", "--max-texture-side", "3"}, 1, "from 16"},
        {{crowd, "--format", "openvat", "--fps", "0"}, 2, "--fps"},
        {{crowd, "--format", "unreal"}, 2, "--format"}};
    for (auto [arguments, status, cause] : cases) {
        arguments.insert(arguments.begin(), {"export", "-o", out});
        const Outcome outcome = run_populace(arguments);
        EXPECT_EQ(outcome.status, status) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_FALSE(fs::exists(out));
    }
    EXPECT_THAT(run_populace({"export", crowd, "-o", cut, "--format", "godot"}).err,
                HasSubstr("folder"));
    const std::string scene = exporter.folder / "level.TSCN";
    EXPECT_THAT(run_populace({"export", crowd, "-o", scene, "--format", "godot"}).err,
                HasSubstr("without the extension"));
    EXPECT_FALSE(fs::exists(scene));
    for (const char* format : {"openvat", "godot"}) {
        const nlohmann::json report = report_of({"export", crowd, "-o", out, "--format", format});
        EXPECT_NEAR(report["error_mm"], 0.8, 0.7);
        EXPECT_TRUE(fs::exists(report["files"][0].get<std::string>()));
    }
}

}  // namespace
}  // namespace populace::test
