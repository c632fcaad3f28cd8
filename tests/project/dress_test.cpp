#include "core/names.h"
#include "populace/crowd_io.h"
#include "populace/dress_files.h"
#include "populace/model_files.h"
#include "samples/write_village.h"
#include "support/figures.h"
#include "support/likeness.h"
#include "support/program.h"

namespace populace::test {
namespace {

class Dress : public ::testing::Test {
protected:
    void SetUp() override { must(write_model(arm(), source)); }

    [[nodiscard]] Model read(const std::filesystem::path& path) {
        return must(read_model(path, warnings));
    }

    /// The message of a command that must fail, and leave its output as it was.
    std::string failure(std::vector<std::string> arguments) {
        write_text(out, "precious");
        arguments.insert(arguments.end(), {"-o", out});
        const Outcome outcome = run_populace(arguments);
        EXPECT_EQ(outcome.status, 1) << outcome.err;
        EXPECT_EQ(read_text(out), "precious");
        return outcome.err;
    }

    /// A wardrobe with the arm's sleeve as its body and these parts.
    std::string wardrobe_with(const std::string& parts, const std::string& more_bodies = {}) {
        write_text(wardrobe,
                   R"({"version": 1, "bodies": [{"name": "arm", "file": "arm.glb#sleeve"})" +
                       more_bodies + R"(], "parts": [)" + parts + "]}");
        return wardrobe;
    }

    TempFolder folder;
    std::string source = folder / "arm.glb";
    std::string wardrobe = folder / "wardrobe.json";
    std::string out = folder / "out.glb";
    SerialExecutor executor;
    Warnings warnings;
};

constexpr const char* sword = R"({"name": "sword", "slot": "hand", "file": "arm.glb#sword",
    "variants": [{"name": "plain"}, {"name": "red", "materials": {"*": {"base_color": "#ff0000"}}}]})";

}  // namespace

TEST_F(Dress, ASplitCharacterDressesIntoTheOriginal) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        const Model whole = random_figure(seed, true);
        must(write_model(whole, source));
        report_of({"split", source, "-o", folder.path()});
        for (const char* mode : {"merged", "shared"}) {
            const auto report = report_of({"dress", wardrobe, "--mode", mode, "-o", out});
            EXPECT_EQ(report["draw_calls"], mode[0] == 'm' ? 1 : whole.meshes.size());
            const Model dressed = read(out);
            ASSERT_EQ(names_of(dressed.clips), names_of(whole.clips));
            for (std::uint32_t clip = 0; clip < whole.clips.size(); ++clip)
                expect_alike(must(freeze(dressed, {clip, 0.3F})), must(freeze(whole, {clip, 0.3F})),
                             1e-4);
        }
    }
}

TEST_F(Dress, AClipThatOnlyAPartHasIsKeptIfItMovesMorphs) {
    Model face = arm();
    face.meshes.resize(1);
    const std::uint32_t node = face.meshes[0].node;
    face.meshes[0].morphs = {{"Smile", std::vector(27, glm::vec3(0, 0, 1))}};
    face.nodes[node].weights = {0};
    face.clips[0].name = "salute";
    face.clips[1] = {"grin", 1, {{node, Property::weights, Interpolation::linear, {0, 1}, {0, 1}}}};
    must(write_model(face, folder / "face.glb"));
    const auto report = report_of({"dress", source, folder / "face.glb", "-o", out});
    EXPECT_THAT(report["warnings"].dump(), HasSubstr("so not 'salute'"));
    const Model dressed = read(out);
    ASSERT_THAT(names_of(dressed.clips), ElementsAre("bend", "sway", "grin"));
    EXPECT_NEAR(positions_of(must(freeze(dressed, {2, 0.5F}))).back().z, 0.5F, 1e-6);
}

TEST_F(Dress, AVariantAndAnEmptySlotAreChosenByName) {
    Model red = arm();
    red.materials.push_back({"red", {1, 0, 0, 1}});
    red.meshes[1].material = 1;
    const std::string crowd = folder / "crowd.glb";
    report_of({"bake", wardrobe_with(sword), "-o", crowd});
    report_of({"dress", wardrobe, "--wear", "hand=sword:red", "-o", out});
    expect_alike(must(freeze(read(out), {0, 0.5F})), must(freeze(red, {0, 0.5F})), 1e-5);
    for (const std::string& file : {crowd, wardrobe}) {
        for (const char* flag : {"--quiet", "--gpu"}) {
            report_of({"pose", file, "--wear", "hand=sword:red", "--clip", "bend", "--time", "0.5",
                       flag, "-o", out});
            expect_alike(read(out), must(freeze(red, {0, 0.5F})), 0.002);
        }
    }
    EXPECT_EQ(report_of({"dress", wardrobe, "--wear", "hand=none", "-o", out})["triangles"], 32);
    EXPECT_EQ(report_of({"inspect", crowd})["wardrobe"],
              report_of({"inspect", wardrobe})["wardrobe"]);
}

TEST_F(Dress, TheExampleEndsInOneDraw) {
    const Outcome outcome =
        run({POPULACE_EXAMPLES "avatar", POPULACE_SOURCE_DIR "/tests/load/crowd_v1.glb",
             "hand=none", "hand=sword:green"});
    EXPECT_EQ(outcome.out,
              "28 triangles, 2 draws, 2 uploads\n32 triangles, 1 draws, 0 uploads\n"
              "28 triangles, 2 draws, 1 uploads\n28 triangles, 1 draws, 1 uploads\n")
        << outcome.err;
}

TEST_F(Dress, AMapSettlesAJointOfAPartAndOfAClip) {
    Model odd = arm();
    odd.name = "odd";
    for (const int joint : {0, 1, 2}) odd.nodes[joint].name = "bone" + std::to_string(joint);
    odd.clips = {{"flex", 1, odd.clips[0].tracks}};
    const std::string path = folder / "odd.glb";
    must(write_model(odd, path));
    EXPECT_THAT(failure({"dress", source, path + "#sword"}), HasSubstr("--map"));
    report_of({"dress", source + "#sleeve", path + "#sword", "--animations", path, "--map",
               "bone0=shoulder", "--map", "bone1=elbow", "--map", "bone2=hand", "-o", out});
    expect_alike(must(freeze(read(out), {2, 0.5F})), must(freeze(arm(), {0, 0.5F})), 1e-5);
}

TEST_F(Dress, AMapLeavesTheBaseAndItsClipsAloneAndMayNameItsFile) {
    Model other = arm();
    other.clips = {{"flex", 1, other.clips[0].tracks}};
    const std::string path = folder / "other.glb";
    const std::string clips = folder / "clips.glb";
    for (const std::string& file : {path, clips}) must(write_model(other, file));
    for (const char* entry : {"sword=shoulder", "other:sword=shoulder"}) {
        report_of(
            {"dress", source, path + "#sword", "--animations", clips, "--map", entry, "-o", out});
        std::vector<glm::vec3> points = positions_of(must(freeze(read(out), {2, 0.5F})));
        const std::vector<glm::vec3> base = positions_of(must(freeze(arm(), {0, 0.5F})));
        ASSERT_GT(points.size(), base.size());
        for (std::size_t v = 0; v < base.size(); ++v)
            ASSERT_LT(glm::distance(points[v], base[v]), 1e-5);
        EXPECT_LT(points.back().y, 0.51F) << "the second sword is at the shoulder";
    }
    EXPECT_THAT(
        failure({"bake",
                 wardrobe_with(R"({"slot": "a", "file": "other.glb", "map": {"hnd": "hand"}})")}),
        AllOf(HasSubstr("other.glb"), HasSubstr("hnd")));
}

TEST_F(Dress, WhatWouldHaveNoEffectIsSaid) {
    report_of({"split", source, "-o", folder / "split"});
    const auto warnings_of = [](const std::vector<std::string>& command) {
        return report_of(command)["warnings"].dump();
    };
    EXPECT_THAT(warnings_of({"dress", folder / "split/wardrobe.json", "--hide-covered", "-o", out}),
                HasSubstr("no skin to hide"));
    EXPECT_EQ(warnings_of({"dress", source, source + "#sleeve", "--exclude", "sword", "-o", out}),
              "[]");
    EXPECT_THAT(warnings_of({"dress", source, source, "--exclude", "axe", "-o", out}),
                HasSubstr("'axe'"));
    wardrobe_with(
        R"({"slot": "a", "file": "arm.glb#sword", "variants": [{"name": "ghost", "materials": {"*": {"base_color": "#ffffff40"}}}]},
                     {"slot": "b", "file": "gone.glb"})");
    EXPECT_THAT(warnings_of({"dress", "--wear", "a=sword", "b=none", wardrobe, "-o", out}),
                HasSubstr("is opaque"));
    EXPECT_THAT(report_of({"inspect", wardrobe})["troubles"].dump(),
                HasSubstr("gone.glb is missing"));
}

TEST_F(Dress, MistakesNameWhatThereIsToChooseFrom) {
    wardrobe_with(sword);
    EXPECT_THAT(failure({"dress", wardrobe, "--wear", "hnad=sword"}),
                AllOf(HasSubstr("hnad"), HasSubstr("'hand'")));
    EXPECT_THAT(failure({"dress", wardrobe, "--wear", "hand=sword:blue"}),
                AllOf(HasSubstr("blue"), HasSubstr("'red'")));
    EXPECT_THAT(failure({"dress", wardrobe, "--wear", "sword"}), HasSubstr("SLOT=PART"));
    EXPECT_THAT(failure({"dress", wardrobe, "--body", "leg"}), HasSubstr("'arm'"));
    EXPECT_THAT(failure({"dress", source, "--wear", "hand=sword"}), HasSubstr("this is a model"));
    EXPECT_THAT(failure({"dress", source, wardrobe}), HasSubstr("it is a wardrobe"));
    EXPECT_THAT(failure({"dress", source, source, "--map", "elbw=hand"}), HasSubstr("'elbow'"));
    EXPECT_THAT(failure({"bake", wardrobe, wardrobe}), HasSubstr("one wardrobe"));
    wardrobe_with(R"({"slot": "hand", "file": "arm.glb#sword",
                      "variants": [{"name": "odd", "materials": {"steel": {"metallic": 1}}}]})");
    for (const char* command : {"dress", "bake"}) {
        EXPECT_THAT(failure({command, wardrobe}), AllOf(HasSubstr("steel"), HasSubstr("'white'")));
        EXPECT_THAT(run_populace({command, wardrobe, "-o", source}).err, HasSubstr("own source"));
    }
    EXPECT_THAT(failure({"bake", wardrobe_with(R"({"slot": "hand", "file": "gone.glb"})")}),
                HasSubstr("gone.glb"));
}

TEST_F(Dress, BodiesOnDifferentSkeletonsAreDifferentCharacters) {
    Model quick = arm();
    quick.clips[0].tracks[0].times[1] = 0.5F;
    must(write_model(quick, folder / "quick.glb"));
    wardrobe_with(sword, R"(, {"name": "quick", "file": "quick.glb#sleeve"},
                              {"name": "twin", "file": "arm.glb#sleeve"})");
    const BakedCrowd crowd =
        must(bake_files(std::vector<std::filesystem::path>{wardrobe}, out, executor, warnings));
    ASSERT_THAT(names_of(crowd.characters), ElementsAre("arm", "quick"));
    EXPECT_THAT(crowd.characters[0].bodies, ElementsAre(0, 2));
    expect_alike(must(freeze(crowd, must(default_outfit(crowd.wardrobe, 1)), {0, 0.3F})),
                 must(freeze(quick, {0, 0.3F})), 0.002);
    EXPECT_EQ(report_of({"render", out, "--count", "20", "--size", "64x64", "--quality", "low",
                         "-o", folder / "a.png"})["draw_calls"],
              2);
}

TEST_F(Dress, EveryVillagerOfACrowdLooksAsIfDressedAlone) {
    const samples::VillageWardrobe village = samples::village_wardrobe(folder.path());
    must(write_village(village, wardrobe));
    const std::vector<std::filesystem::path> inputs{wardrobe};
    must(bake_files(inputs, out, executor, warnings, {.bake = {.clips = {"wave"}}}));
    EXPECT_THAT(warnings, IsEmpty());
    const BakedCrowd crowd = must(read_crowd(out));
    EXPECT_EQ(crowd.materials.size(), 1);

    std::size_t vertices = 0;
    for (const auto* sources : {&village.file.bodies, &village.file.garments}) {
        for (const PartSource& part : *sources) {
            for (const Mesh& mesh : village.models.at(part.file).meshes)
                vertices += mesh.positions.size();
        }
    }
    EXPECT_LE(crowd.mesh.positions.size(), vertices) << "each part is stored once";

    const Wardrobe& rules = crowd.wardrobe;
    const auto spell = [](const auto& items, const Choice& choice) {
        return items[choice.index].name + ":" + items[choice.index].variants[choice.variant].name;
    };
    for (const Outfit& outfit : must(random_outfits(rules, std::vector(3, glm::vec3(0.0F)), 7))) {
        DressFilesOptions options{.outfit = {spell(rules.bodies, outfit.body)}, .atlas = false};
        for (std::size_t s = 0; s < rules.slots.size(); ++s)
            options.outfit.wear.push_back(rules.slots[s].name + "=" +
                                          spell(rules.garments, outfit.slots[s]));
        const Model alone =
            must(dress_files(inputs, folder / "alone.glb", executor, warnings, options)).model;
        expect_alike(must(freeze(crowd, outfit, {0, 0.6F})),
                     must(freeze(alone, {index_of(alone.clips, "wave"), 0.6F})), 0.0011);
    }
}

}  // namespace populace::test
