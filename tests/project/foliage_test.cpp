#include "populace/field_files.h"
#include "populace/field_io.h"
#include "populace/image_io.h"
#include "populace/model_io.h"
#include "support/fields.h"
#include "support/figures.h"
#include "support/program.h"

namespace populace::test {
namespace {

class FoliageCommand : public ::testing::Test {
protected:
    void SetUp() override {
        write_text(flat, "o lawn\nv -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\n");
        must(write_model(model_of(box_mesh({-0.1F, 0, -0.1F}, {0.1F, 0.5F, 0.1F})), plant));
    }

    nlohmann::json sow(std::vector<std::string> more) {
        more.insert(more.begin(), {"scatter", flat, plant, "-o", field});
        return report_of(more);
    }

    nlohmann::json paint(const std::string& strokes, std::vector<std::string> more = {}) {
        write_text(folder / "strokes.json", R"({"strokes": [)" + strokes + "]}");
        more.insert(more.begin(),
                    {"paint", field, "--strokes", folder / "strokes.json", "-o", field});
        return report_of(more);
    }

    Field opened() { return must(read_field(field, executor)); }

    /// The message of a command that must fail, and leave the field as it was.
    std::string failure(std::vector<std::string> arguments, int status = 1) {
        const std::string before = read_text(field);
        arguments.insert(arguments.end(), {"-o", field});
        const Outcome outcome = run_populace(arguments);
        EXPECT_EQ(outcome.status, status) << outcome.err;
        EXPECT_TRUE(read_text(field) == before);
        return outcome.err;
    }

    SerialExecutor executor;
    TempFolder folder;
    std::string flat = folder / "flat ground.obj";
    std::string plant = folder / "gräs.glb";
    std::string field = folder / "field.foliage";
};

TEST_F(FoliageCommand, GivesTheSameBytesOnAnyThreadsAndAfterOpeningAndSaving) {
    EXPECT_NEAR(sow({"--density", "1", "--spacing", "50cm", "--threads", "1"})["plants"], 10'000,
                200);
    const std::string bytes = read_text(field);
    sow({"--density", "1", "--spacing", "0.5", "--threads", "2"});
    EXPECT_TRUE(read_text(field) == bytes);
    paint("");
    EXPECT_EQ(report_of({"reproject", field, "-o", field})["moved"], 0);
    EXPECT_TRUE(read_text(field) == bytes);
    sow({"--density", "1", "--spacing", "0.5", "--seed", "2"});
    EXPECT_FALSE(read_text(field) == bytes);
}

TEST_F(FoliageCommand, SaysWhatItReachedAndWhyALayerIsBare) {
    EXPECT_THAT(sow({"--density", "9", "--spacing", "2"})["warnings"].dump(),
                HasSubstr("reached 0.15"));
    EXPECT_THAT(sow({"--density", "1", "--slope", "20,30"})["warnings"].dump(), HasSubstr("slope"));
    EXPECT_THAT(sow({"--density", "0.1", "--ground-scale", "0.001"})["warnings"].dump(),
                HasSubstr("in metres"));
}

TEST_F(FoliageCommand, AddsALayerToAField) {
    const int trees = sow({"--density", "0.01", "--clearance", "3"})["plants"];
    const auto report = report_of(
        {"scatter", field, plant, "--density", "1", "--keep-in", "-50,-50,0,50", "-o", field});
    EXPECT_EQ(report["plants"], trees + report["layers"][0]["plants"].get<int>());
    EXPECT_NEAR(report["layers"][0]["plants"], 3750, 150);
    EXPECT_EQ(report_of({"inspect", field})["species"][1]["name"], "gräs_2");
}

TEST_F(FoliageCommand, ReplacesAndRemovesALayerAndLeavesTheOthersAlone) {
    const auto change = [&](std::vector<std::string> more) {
        more.insert(more.begin(), {"scatter", field, "-o", field});
        return report_of(more);
    };
    sow({"--density", "0.2", "--layer", "grass"});
    auto grass = plants_of(opened());
    std::filesystem::copy(plant, folder / "oak.glb");
    std::filesystem::copy(plant, folder / "elm.glb");
    report_of({"scatter", flat, folder / "oak.glb", "--density", "0.01", "-o", field});
    change({plant, "--density", "0.2", "--layer", "grass"});
    EXPECT_THAT(change({folder / "oak.glb", "--density", "0.01"})["warnings"].dump(),
                HasSubstr("--layer 'oak' would replace"));
    change({folder / "elm.glb", "--density", "0.01", "--layer", "oak", "--remove", "oak_2"});
    EXPECT_EQ(report_of({"inspect", field})["species"].size(), 2);
    EXPECT_THAT(failure({"scatter", field, "--remove", "ok"}), HasSubstr("'oak'"));
    change({"--remove", "elm"});
    EXPECT_EQ(opened().setup().layers.size(), 1);
    EXPECT_TRUE(plants_of(opened()) == grass);
}

TEST_F(FoliageCommand, RulesForPaintingChangeOnlyWhatTheyName) {
    sow({"--density", "0.1", "--spacing", "1", "--tilt", "0.5"});
    FieldSetup expected = opened().setup();
    expected.species[0].sink = 2;
    write_text(folder / "r.json",
               R"({"layers": [{"plants": [{"model": "gräs.glb", "sink": 2}]}]})");
    paint("", {"--rules", folder / "r.json"});
    EXPECT_TRUE(opened().setup() == expected);
}

TEST_F(FoliageCommand, NewGroundKeepsTheScaleAndTheMeshesThatBlock) {
    const std::string road = "o road\nv -50 0 -5\nv -50 0 5\nv 50 0 5\nv 50 0 -5\nf 5 6 7 8\n";
    write_text(flat, read_text(flat) + road);
    EXPECT_NEAR(report_of({"scatter", flat + "#lawn", plant, "--block", flat, "--density", "1",
                           "-o", field})["plants"],
                9000, 120);
    sow({"--density", "1", "--ground-scale", "0.5", "--block", flat + "#road"});
    std::filesystem::rename(flat, folder / "new.obj");
    const auto report =
        report_of({"reproject", field, "--ground", folder / "new.obj", "-o", field});
    EXPECT_THAT(report["stranded"], IsEmpty());
    EXPECT_EQ(opened().setup().ground[1].scale, 0.5F);
}

TEST_F(FoliageCommand, KeepsTheShapeOfAnObjFarFromTheOrigin) {
    write_text(flat,
               "v 500000.1 0 5000000.1\nv 500000.1 0 5000009.1\nv 500009.1 9 5000009.1\n"
               "v 500009.1 9 5000000.1\nf 1 2 3 4\n");
    EXPECT_GT(sow({"--density", "5"})["plants"], 500);
    for (const Standing& p : plants_of(opened())) ASSERT_NEAR(p.root.y, p.root.x - 500000.1, 0.003);
}

TEST_F(FoliageCommand, WarnsOfATileThatIsUpsideDown) {
    write_text(flat, read_text(flat) + "o b\nv 60 0 0\nv 99 0 0\nv 60 0 40\nf 5 6 7\n");
    EXPECT_THAT(sow({"--density", "0.1"})["warnings"].dump(), HasSubstr("face down"));
}

TEST_F(FoliageCommand, TakesRolesAndSpeciesFromRulesAsPeopleWriteThem) {
    write_text(flat, read_text(flat) +
                         "o road\nv -50 0 -5\nv -50 0 5\nv 50 0 5\nv 50 0 -5\nf 5 6 7 8\n"
                         "o cloud\nv -9 30 9\nv -9 30 30\nv 9 30 30\nf 9 10 11\n");
    write_text(folder / "maps/rules.json",
               "\xEF\xBB\xBF"
               R"({  // A lawn.
        "ground": ["..\\flat ground.obj", {"file": "../flat ground.obj#road", "role": "blocking"},
                   {"file": "../flat ground.obj#cl*", "role": "ignored"}],
        "layers": [{"density": 1, "slope": [0, 30], "keep_out": [[-50, -50], [0, -50], [0, 50], [-50, 50]],
                    "plants": [{"model": "../gräs.glb", "scale": 2, "heading": 90},]}]})");
    EXPECT_NEAR(report_of({"scatter", folder / "maps/rules.json", "-o", field})["plants"], 4500,
                80);
    for (const Standing& p : plants_of(opened())) {
        ASSERT_TRUE(p.root.y == 0 && p.root.x >= 0 && std::abs(p.root.z) > 5);
        ASSERT_TRUE(p.looks.scale() == 2 && p.looks.heading == 64);
    }
    Warnings warnings;
    const FieldScene scene = must(read_field_scene(field, executor, warnings));
    ASSERT_EQ(scene.ground.size(), 3);
    EXPECT_EQ(scene.ground[0].meshes.size(), 1);
    EXPECT_EQ(scene.field.setup().species[0].bounds.max, glm::vec3(0.1F, 0.5F, 0.1F));
}

TEST_F(FoliageCommand, ReplaysStrokesWithUndoAndNewSettings) {
    EXPECT_EQ(sow({"--density", "0"})["plants"], 0);
    const std::string dab =
        R"({"tool": "paint", "points": [[0, 0, 0]], "radius": 4, "density": 20},)";
    const std::string erase =
        R"({"tool": "erase", "points": [[0, 0, 0]], "radius": 2, "layer": "gräs"},)";
    EXPECT_NEAR(paint(dab)["added"], 1005, 25);
    const std::string painted = read_text(field);
    paint(dab + erase + R"({"tool": "undo"})");
    EXPECT_TRUE(read_text(field) == painted);
    EXPECT_NEAR(paint(erase + R"({"tool": "undo"}, {"tool": "redo"})")["plants"], 754, 25);
    EXPECT_THAT(paint(R"({"tool": "place", "points": [[0, 9, 0]]})")["warnings"].dump(),
                HasSubstr("stroke 1 (line 1): 1 of its 1 points"));

    write_text(
        folder / "rules.json",
        R"({"layers": [{"density": 0, "plants": [{"model": "gräs.glb", "scale": 3}, {"model": "gräs.glb", "name": "new"}]}]})");
    paint(
        R"({"tool": "reapply", "points": [[0, 0, 0]], "radius": 9}, {"tool": "place", "points": [[0, 0, 0]], "species": "new"})",
        {"--rules", folder / "rules.json"});
    const auto others = where(plants_of(opened()), [](auto& p) { return p.looks.scale() != 3; });
    ASSERT_EQ(others.size(), 1);
    EXPECT_EQ(others[0].species, 1);
}

TEST_F(FoliageCommand, ReprojectsAndListsTheStranded) {
    const int count = sow({"--density", "0.1"})["plants"];
    const std::string half = folder / "half.obj";
    write_text(half, "v -50 2 -50\nv -50 2 50\nv 0 2 50\nv 0 2 -50\nf 1 2 3 4\n");
    EXPECT_EQ(report_of({"reproject", field, "--ground", half, "--keep-stranded", "-o",
                         folder / "all.foliage"})["plants"],
              count);
    const auto report = report_of({"reproject", field, "--ground", half, "-o", field});
    EXPECT_NEAR(report["moved"], 500, 25);
    EXPECT_EQ(report["plants"], report["moved"]);
    EXPECT_EQ(report["stranded"].size(), count - report["moved"].get<int>());
    EXPECT_GT(report["stranded"][0]["root"][0], 0);
    EXPECT_THAT(report["warnings"].dump(), HasSubstr("nowhere to stand"));
    EXPECT_EQ(opened().setup().ground[0].file, half);
}

TEST_F(FoliageCommand, ExportsWhatIsNotHiddenAsInstances) {
    sow({"--density", "0.05", "--sink", "0.1", "--scale", "2"});
    const auto expected =
        where(plants_of(opened()), [](auto& p) { return p.root.x > 0 && p.root.z < 20; });
    EXPECT_EQ(report_of({"export", field, "--hide", "0,-60,-60,60", "--hide", "-60,20,60,60", "-o",
                         folder / "a.glb"})["plants"],
              expected.size());
    Warnings warnings;
    const Model read = must(freeze(must(read_model(folder / "a.glb", warnings)), {}));
    Box box;
    for (const glm::vec3& position : positions_of(read)) box.add(position);
    EXPECT_EQ(positions_of(read).size(),
              expected.size() * box_mesh({}, {1, 1, 1}).positions.size());
    EXPECT_NEAR(box.min.y, -0.2F, 1e-5F);
    EXPECT_NEAR(box.max.y, 0.8F, 1e-5F);
    EXPECT_NEAR(box.min.x, expected.front().root.x - 0.24, 0.05);
}

TEST_F(FoliageCommand, TheExampleHidesPlantsUnderItsBuilding) {
    sow({"--density", "1"});
    EXPECT_THAT(run({POPULACE_EXAMPLES "field", field}).out,
                ::testing::MatchesRegex(
                    "[78][0-9] hidden, [0-9]{4} drawn\n[78][0-9] hidden, .*\n0 hidden, .*"));
}

TEST_F(FoliageCommand, GroundThatIsTinyIsDoubted) {
    write_text(folder / "tile.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    EXPECT_THAT(run_populace({"scatter", folder / "tile.obj", plant, "--density", "20", "-o",
                              folder / "tile.foliage"})
                    .err,
                AllOf(HasSubstr("only 0.5 square metres"), HasSubstr("--ground-scale")));
    EXPECT_THAT(run_populace({"scatter", folder / "tile.obj", plant, "--density", "20",
                              "--altitude", "5,50", "-o", folder / "bare.foliage"})
                    .err,
                AllOf(HasSubstr("no plants"), HasSubstr("--ground-scale")));
}

TEST_F(FoliageCommand, BadInputNamesItsFileAndLeavesTheFieldAlone) {
    sow({"--density", "0.1"});
    const auto on = [&](const std::string& ground) {
        return failure(
            {"scatter", ground, plant, "--density", "1", "--size", "9,9", "--heights", "0,1"});
    };
    write_text(folder / "line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
    EXPECT_THAT(on(folder / "line.obj"), AllOf(HasSubstr("line.obj"), HasSubstr("no area")));
    must(write_image(solid_image(8, {200, 30, 30, 255}), folder / "red.png"));
    EXPECT_THAT(on(folder / "red.png"), AllOf(HasSubstr("red.png"), HasSubstr("colour")));
    write_text(folder / "odd.r16", std::string(1000, 'a'));
    EXPECT_THAT(on(folder / "odd.r16"), AllOf(HasSubstr("odd.r16"), HasSubstr("--samples")));
    EXPECT_THAT(failure({"scatter", flat, plant, "--density", "1e9"}), HasSubstr("limit"));
    EXPECT_THAT(failure({"scatter", flat, plant, "--density", "9000", "--ground-scale", "9"}),
                AllOf(HasSubstr(flat), HasSubstr("limit")));
    EXPECT_THAT(failure({"scatter", flat, folder / "fern.glb", "--density", "1"}),
                HasSubstr("fern.glb"));
    EXPECT_THAT(failure({"scatter", flat, plant}, 2), HasSubstr("--density"));
    EXPECT_THAT(failure({"scatter", folder / "rules.json", "--seed", "2"}, 2), HasSubstr("--seed"));
    write_text(folder / "rules.json", "{\"layers\": [\n{\"densty\": 1}]}");
    EXPECT_THAT(failure({"scatter", folder / "rules.json"}),
                AllOf(HasSubstr("rules.json: line 2"), HasSubstr("'density'")));
    write_text(
        folder / "s.json",
        R"({"strokes": [{"tool": "erase", "points": [[0, 0, 0]], "radius": 50}, {"tool": "redo"}]})");
    EXPECT_THAT(failure({"paint", field, "--strokes", folder / "s.json"}), HasSubstr("stroke 2"));
    write_text(folder / "away.obj", "v 500 0 0\nv 500 0 9\nv 509 0 0\nf 1 2 3\n");
    EXPECT_THAT(failure({"reproject", field, "--ground", folder / "away.obj"}),
                HasSubstr("none of the"));
    write_text(folder / "cut.foliage", read_text(field).substr(0, 900));
    EXPECT_THAT(failure({"reproject", folder / "cut.foliage"}),
                AllOf(HasSubstr("cut.foliage"), HasSubstr("damaged")));

    EXPECT_THAT(run_populace({"export", field, "-o", plant}).err, HasSubstr("overwrite"));
    std::filesystem::remove(plant);
    EXPECT_THAT(run_populace({"export", field, "-o", folder / "a.glb"}).err,
                AllOf(HasSubstr(plant), HasSubstr(field)));
}

}  // namespace
}  // namespace populace::test
