// Holds what the commands write to the outside checker, which plays the source with three.js.
#include <algorithm>

#include <fmt/format.h>

#include "core/random.h"
#include "outside/checker.h"
#include "support/program.h"

namespace populace::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> models_in(const fs::path& place) {
    if (fs::is_regular_file(place)) return {place};
    std::vector<fs::path> models;
    for (const fs::path& file : fs::recursive_directory_iterator(place)) {
        if (file.extension() == ".glb" || file.extension() == ".gltf") models.push_back(file);
    }
    std::sort(models.begin(), models.end());
    return models;
}

/// Bakes one random clip, and checks it at a random time on the CPU and at another on the GPU.
void check_encoding(const fs::path& source, const nlohmann::json& clip, const std::string& encoding,
                    Random& random, const TempFolder& folder, std::vector<std::string>& written) {
    const auto fresh_name = [&] {
        return written.emplace_back(folder / fmt::format("{}.glb", written.size()));
    };
    const std::string name = clip["name"];
    const std::string crowd = fresh_name();
    const Outcome baked = run_populace(
        {"bake", source, "--clips", name, "--encoding", encoding, "-o", crowd, "--json"});
    if (encoding == "bone" && baked.err.find("no animated morphs") != std::string::npos)
        return written.pop_back();
    ASSERT_EQ(baked.status, 0) << baked.err;
    const double tolerance = nlohmann::json::parse(baked.out)["characters"][0]["tolerance_mm"];
    for (const char* flag : {"--quiet", "--gpu"}) {
        const std::string time =
            fmt::format("{:.4f}", clip["duration"].get<float>() * random.between(0.0F, 1.05F));
        const std::string posed = fresh_name();
        report_of({"pose", crowd, "--clip", name, "--time", time, flag, "-o", posed});
        expect_check({"pose", source, name, time, posed, "--mm", std::to_string(tolerance)});
    }
}

class CheckPose : public ::testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(, CheckPose,
                         ::testing::Values("characters/kaykit-adventurers/Knight.glb",
                                           "characters/fox", "characters/horse",
                                           "characters/cesium-man", "characters/robot-expressive",
                                           "characters/ufbx", "modular/quaternius-men/Worker.glb",
                                           "conformance/compressed", "conformance/khronos-samples",
                                           "conformance/asset-generator/Animation_Node",
                                           "conformance/asset-generator/Animation_NodeMisc",
                                           "conformance/asset-generator/Animation_SamplerType",
                                           "conformance/asset-generator/Animation_Skin",
                                           "conformance/asset-generator/Animation_SkinType",
                                           "conformance/asset-generator/Accessor_Sparse",
                                           "conformance/asset-generator/Accessor_SparseType"),
                         [](const auto& test) {
                             std::string name = fs::path(test.param).stem();
                             std::replace(name.begin(), name.end(), '-', '_');
                             return name;
                         });

}  // namespace

TEST_P(CheckPose, HoldsInBothEncodingsOnCpuAndGpu) {
    NEED_SHARED();
    const TempFolder folder;
    std::vector<std::string> written{"valid"};
    for (const fs::path& source : models_in(shared("assets") / GetParam())) {
        const nlohmann::json clips = report_of({"inspect", source})["clips"];
        if (clips.empty()) continue;
        Random random(GTEST_FLAG_GET(random_seed), written.size());
        for (const char* encoding : {"bone", "vertex"}) {
            check_encoding(source, clips[random.below(clips.size())], encoding, random, folder,
                           written);
        }
    }
    expect_check(written);
}

TEST(CheckCrowd, TheFastestSwingsFitTheVertexEncoding) {
    NEED_SHARED();
    const TempFolder folder;
    const std::string source = shared("assets/characters/kaykit-adventurers/Knight.glb");
    const char* clip = "1H_Melee_Attack_Slice_Diagonal";
    report_of({"bake", source, "--clips", "*Melee_Attack*", "--encoding", "vertex", "--tolerance",
               "1mm", "-o", folder / "crowd.glb"});
    report_of({"pose", folder / "crowd.glb", "--clip", clip, "--time", "0.409", "-o",
               folder / "pose.glb"});
    expect_check({"pose", source, clip, "0.409", folder / "pose.glb"});
}

TEST(CheckCrowd, TheFourAdventurersShareOneFileAtOneMillimetre) {
    NEED_SHARED();
    const TempFolder folder;
    const std::string crowd = folder / "crowd.glb";
    const auto source = [](const std::string& name) {
        return shared("assets/characters/kaykit-adventurers/" + name + ".glb");
    };
    const auto report = report_of({"bake", source("Knight"), source("Barbarian"), source("Mage"),
                                   source("Rogue"), "--tolerance", "1mm", "-o", crowd});
    EXPECT_LE(report["animation_bytes"], 1'000'000);
    expect_check({"valid", crowd});
    for (const auto& [name, clip] : {std::pair{"Knight", "2H_Melee_Attack_Spin"},
                                     {"Barbarian", "1H_Melee_Attack_Chop"},
                                     {"Mage", "Death_A"},
                                     {"Rogue", "Dodge_Left"}}) {
        report_of({"pose", crowd, "--character", name, "--clip", clip, "--time", "0.3791", "--gpu",
                   "-o", folder / "pose.glb"});
        expect_check({"pose", source(name), clip, "0.3791", folder / "pose.glb"});
    }
    const auto picture = report_of({"render", crowd, "--count", "200", "--size", "320x180",
                                    "--quality", "low", "-o", folder / "crowd.png"});
    EXPECT_EQ(picture["draw_calls"], 2);
}

}  // namespace populace::test
