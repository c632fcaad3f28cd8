#include <map>

#include "outside/checker.h"
#include "populace/model_io.h"
#include "support/program.h"

namespace populace::test {
namespace {

class CheckSolid : public ::testing::Test {
protected:
    void SetUp() override { NEED_SHARED(); }

    static std::string case_file(const std::string& name) {
        return shared("cases/sweep/" + name + (name.ends_with(".svg") ? "" : ".csv"));
    }

    /// Sweeps two of the shared cases, and returns the warnings.
    std::string sweep(const std::string& profile, const std::string& path,
                      std::vector<std::string> more = {}) {
        more.insert(more.begin(), {"sweep", "--profile", case_file(profile), "--path",
                                   case_file(path), "--curve", "linear", "-o", out});
        return report_of(more)["warnings"].dump();
    }

    void expect_volume(const std::string& volume) {
        expect_check({"solid", out, "--volume", volume});
    }

    Model result() {
        Warnings warnings;
        return must(read_model(out, warnings));
    }

    TempFolder folder;
    std::string out = folder / "swept.glb";
};

/// For a road's asphalt. Only where a track is steeper than 70 degrees may a ring be off level.
void expect_level_and_upright(const Mesh& asphalt) {
    // The inner edge of a tight climbing bend overhangs, but no stretch may be upside down.
    double area = 0.0;
    double underneath = 0.0;
    for (std::size_t i = 0; i < asphalt.indices.size(); i += 3) {
        const auto at = [&](int k) { return asphalt.positions[asphalt.indices[i + k]]; };
        const double seen_from_above = glm::cross(at(1) - at(0), at(2) - at(0)).y;
        (seen_from_above > 0 ? area : underneath) += std::abs(seen_from_above);
    }
    EXPECT_LT(underneath / area, 0.002);
    std::map<float, bool> tilted_at;
    for (std::size_t i = 0; i < asphalt.indices.size(); ++i) {
        const std::uint32_t from = asphalt.indices[i];
        const std::uint32_t to = asphalt.indices[i / 3 * 3 + (i + 1) % 3];
        if (asphalt.uvs[0][from].y != asphalt.uvs[0][to].y) continue;
        tilted_at[asphalt.uvs[0][from].y] =
            std::abs(asphalt.positions[from].y - asphalt.positions[to].y) > 1e-3F;
    }
    float passed = 0.0F;
    float tilted = 0.0F;
    for (const auto& [metres, off_level] : tilted_at) {
        tilted += off_level ? metres - passed : 0.0F;
        passed = metres;
    }
    EXPECT_LT(tilted / passed, 0.01F);
}

}  // namespace

TEST_F(CheckSolid, TheCasesHaveTheirVolumes) {
    const std::vector<std::array<std::string, 3>> rows{{"square", "straight", "10"},
                                                       {"square", "vertical", "10"},
                                                       {"square-clockwise", "straight", "10"},
                                                       {"square-clockwise", "vertical", "10"},
                                                       {"channel", "straight", "70"},
                                                       {"island.svg", "straight", "240"},
                                                       {"square", "corner", "20"},
                                                       {"square", "uneven-corner", "102"},
                                                       {"square", "repeated-point", "10"},
                                                       {"square", "far-from-origin", "10"}};
    for (const auto& [profile, path, volume] : rows) {
        SCOPED_TRACE(profile);
        SCOPED_TRACE(path);
        EXPECT_EQ(sweep(profile, path), "[]");
        expect_volume(volume);
    }
    expect_check({"valid", out});
}

TEST_F(CheckSolid, ASpreadsheetGivesTheSameBytes) {
    sweep("square", "corner");
    const std::string plain = read_text(out);
    sweep("square", "corner-from-spreadsheet");
    EXPECT_TRUE(read_text(out) == plain);
}

TEST_F(CheckSolid, AReversalIsTwoRunsAndOnePointAnError) {
    EXPECT_THAT(sweep("square", "reversal"), HasSubstr("row 3"));
    expect_volume("10");
    const Outcome outcome = run_populace(
        {"sweep", "--profile", case_file("square"), "--path", case_file("one-point"), "-o", out});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("a path needs two distinct points"));
}

TEST_F(CheckSolid, TheKnotHasNoCapsAndTheLoopNeverTurnsOver) {
    sweep("square", "knot", {"--closed", "--frames", "minimal"});
    expect_volume("288.10");
    EXPECT_EQ(result().meshes.size(), 1);
    sweep("square", "vertical-loop");
    expect_check({"solid", out, "--normals", "0.99"});
}

TEST_F(CheckSolid, TheDeckIsLevelOnTheHelixAndNeverFacesBackOnTheHairpin) {
    sweep("deck", "helix", {"--frames", "level"});
    expect_check({"solid", out});
    const Mesh ramp = result().meshes[0];
    int edges = 0;
    for (std::size_t i = 0; i < ramp.indices.size(); ++i) {
        const glm::vec3 edge =
            ramp.positions[ramp.indices[i]] - ramp.positions[ramp.indices[i / 3 * 3 + (i + 1) % 3]];
        if (ramp.uvs[0][ramp.indices[i]].y !=
                ramp.uvs[0][ramp.indices[i / 3 * 3 + (i + 1) % 3]].y ||
            glm::length(edge) < 7)
            continue;
        ASSERT_NEAR(edge.y, 0, 1e-5);
        ++edges;
    }
    EXPECT_GE(edges, 4 * 64);

    EXPECT_THAT(sweep("deck", "hairpin"), HasSubstr("24.7 m along"));
    expect_check({"solid", out});
    const Mesh bend = result().meshes[0];
    for (std::size_t i = 0; i < bend.indices.size(); i += 3) {
        const auto at = [&](int k) { return bend.positions[bend.indices[i + k]]; };
        if (at(0).y != at(1).y || at(0).y != at(2).y) continue;
        ASSERT_GT(glm::cross(at(1) - at(0), at(2) - at(0)).y * at(0).y, 0);
    }
}

TEST_F(CheckSolid, EveryDrawnProfileAndEveryRealTrackIsASolid) {
    int swept = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(shared("assets/paths"))) {
        const std::string file = entry.path();
        SCOPED_TRACE(file);
        if (file.ends_with(".svg")) {
            report_of({"sweep", "--profile", file, "--profile-width", "2", "--path",
                       case_file("corner"), "-o", out});
        } else if (file.ends_with(".geojson") || file.ends_with(".gpx") || file.ends_with(".csv")) {
            report_of(
                {"sweep", "--profile", "road", "--path", file, "--tolerance", "2cm", "-o", out});
        } else {
            continue;
        }
        expect_check({"solid", out});
        if (!file.ends_with(".svg")) expect_level_and_upright(result().meshes[0]);
        ++swept;
    }
    EXPECT_EQ(swept, 18);
}

}  // namespace populace::test
