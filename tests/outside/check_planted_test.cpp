#include "outside/checker.h"
#include "support/program.h"

namespace populace::test {
namespace {

class CheckPlanted : public ::testing::Test {
protected:
    static std::string land(const std::string& name) {
        return shared("cases/ground/" + name + ".obj");
    }

    void sow(const std::string& ground, std::vector<std::string> more) {
        const auto plants = shared("assets/plants/quaternius-nature");
        more.insert(more.begin(), {"scatter", ground, plants / "Grass_Common_Short.gltf",
                                   plants / "Flower_3_Group.gltf", "-o", field});
        report_of(more);
    }

    /// `ground` is what `export` takes.
    void expect_planted(std::vector<std::string> ground, std::vector<std::string> check) {
        report_of({"export", field, "-o", folder / "plants.glb"});
        ground.insert(ground.begin(), {"export", "-o", folder / "ground.glb"});
        report_of(ground);
        check.insert(check.begin(),
                     {"planted", folder / "plants.glb", folder / "ground.glb", "--mm", "2"});
        expect_check(check);
    }

    TempFolder folder;
    std::string field = folder / "field.foliage";
};

TEST_F(CheckPlanted, FlatGroundAndThenRaised) {
    NEED_SHARED();
    sow(land("flat"), {"--density", "1", "--spacing", "0.5", "--sink", "5cm"});
    expect_planted({land("flat")}, {"--count", "10000", "--spacing", "0.5"});
    expect_check({"valid", folder / "plants.glb"});
    report_of({"reproject", field, "--ground", land("flat-raised"), "-o", field});
    expect_planted({land("flat-raised")}, {"--count", "10000", "--spacing", "0.5"});
}

TEST_F(CheckPlanted, ARampWithAndWithoutASlopeRule) {
    NEED_SHARED();
    sow(land("ramp"), {"--density", "1", "--slope", "0,30"});
    expect_planted({land("flat")}, {"--count", "5000"});
    sow(land("ramp"), {"--density", "1", "--tilt", "1"});
    expect_planted({land("ramp")}, {"--count", "12071"});
}

TEST_F(CheckPlanted, ADabOnTheDeckOfABridge) {
    NEED_SHARED();
    sow(land("bridge"), {"--density", "0"});
    report_of({"export", field, "-o", folder / "empty.glb"});
    expect_check({"valid", folder / "empty.glb"});
    write_text(
        folder / "s.json",
        R"({"strokes": [{"tool": "paint", "points": [[0, 8, 0]], "radius": 4, "density": 20}]})");
    report_of({"paint", field, "--strokes", folder / "s.json", "-o", field});
    write_text(folder / "deck.obj", "v -50 8 -5\nv -50 8 5\nv 50 8 5\nv 50 8 -5\nf 1 2 3 4\n");
    expect_planted({folder / "deck.obj"}, {"--count", "1005"});
}

TEST_F(CheckPlanted, RealTerrains) {
    NEED_SHARED();
    const std::string cliffs = shared("assets/terrain/srtm/N44E033_513.png");
    sow(cliffs,
        {"--size", "3389,4746", "--heights", "0,6553.5", "--density", "0.002", "--spacing", "10"});
    expect_planted({cliffs, "--size", "3389,4746", "--heights", "0,6553.5"}, {"--spacing", "10"});
    const std::string tiny = shared("assets/terrain/gardener-landscape/landscape.obj");
    sow(tiny, {"--density", "2000", "--spacing", "1cm"});
    expect_planted({tiny}, {"--spacing", "0.01"});
}

}  // namespace
}  // namespace populace::test
