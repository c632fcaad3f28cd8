#include "outside/checker.h"
#include "support/program.h"

namespace populace::test {
namespace {

std::string adventurer(const std::string& name) {
    return shared("assets/characters/kaykit-adventurers/" + name);
}

/// Dresses `inputs`, and has the outside checker judge the result.
void expect_dressed(const std::vector<std::string>& inputs, const std::string& mode) {
    const TempFolder folder;
    const std::string out = folder / "dressed.glb";
    std::vector<std::string> dress{"dress", "--mode", mode, "-o", out};
    std::vector<std::string> check{"dressed", out};
    dress.insert(dress.end(), inputs.begin(), inputs.end());
    check.insert(check.end(), inputs.begin(), inputs.end());
    if (mode == "merged") check.insert(check.end(), {"--draws", "1"});
    report_of(dress);
    expect_check(check);
    expect_check({"valid", out});
}

}  // namespace

TEST(CheckDressed, TheKnightWithTheMagesHead) {
    NEED_SHARED();
    for (const char* mode : {"merged", "shared"})
        expect_dressed({adventurer("Knight.glb"), adventurer("Mage.glb#Mage_Head")}, mode);
}

TEST(CheckDressed, AMixOfThreeMen) {
    NEED_SHARED();
    const std::string men = shared("assets/modular/quaternius-men/");
    expect_dressed({men + "Worker.glb#*_Head", men + "Punk.glb#*_Body",
                    men + "Casual_Hoodie.glb#*_Legs", men + "Punk.glb#*_Feet"},
                   "merged");
}

TEST(CheckDressed, SplitCharactersDressIntoTheOriginalAndBakeIntoAValidCrowd) {
    NEED_SHARED();
    for (const char* name : {"kaykit-adventurers/Rogue.glb", "ufbx/barbarian_converted.glb",
                             "robot-expressive/RobotExpressive.glb"}) {
        SCOPED_TRACE(name);
        const TempFolder folder;
        const std::string source = shared("assets/characters/") / name;
        const std::string wardrobe = folder / "wardrobe.json";
        report_of({"split", source, "-o", folder.path()});
        report_of({"dress", wardrobe, "-o", folder / "dressed.glb"});
        expect_check({"dressed", folder / "dressed.glb", source});
        report_of({"bake", wardrobe, "-o", folder / "crowd.glb"});
        expect_check({"valid", folder / "dressed.glb", folder / "crowd.glb"});
    }
}

}  // namespace populace::test
