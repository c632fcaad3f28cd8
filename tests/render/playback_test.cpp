#include <fmt/format.h>

#include "populace/renderer.h"
#include "render/shader_source.h"
#include "support/figures.h"

namespace populace::test {
namespace {

class Shaders : public EachEncoding {};
FOR_BOTH_ENCODINGS(Shaders);

constexpr RendererOptions tiny{.width = 8, .height = 8, .samples = 1, .shadow_side = 0};

}  // namespace

TEST_P(Shaders, PlayRandomRigsWithinTheTolerance) {
    std::vector<Model> models;
    models.reserve(8);
    for (std::uint32_t seed = 0; seed < 8; ++seed)
        models.push_back(random_figure(seed, GetParam() == Encoding::vertex));
    SerialExecutor executor;
    // The tighter tolerance is stored as floats, and the narrow texture wraps in every frame.
    for (const float tolerance : {2e-3F, 1e-4F}) {
        BakeOptions options = at(tolerance);
        if (tolerance > 1e-3F) options.texture_width = 32;
        const BakedCrowd baked = must(try_bake(models, options));
        Renderer renderer = must(Renderer::create(baked, tiny));
        Crowd crowd = must(Crowd::create(baked, 400));
        for (std::uint32_t i = 0; i < 400; ++i) {
            const Moment moment{i / 8 % 2, 0.0031F * static_cast<float>(i)};
            const MemberId id =
                must(crowd.add({i % 8, {}, {moment.clip, moment.time, 0.0F, Ending::hold}}));
            if (i % 17 != 0) continue;
            const Model drawn = must(renderer.freeze(crowd, id, executor));
            EXPECT_LE(gap_from_reference(drawn, models[i % 8], moment), tolerance) << i;
            const Model twin = must(freeze(baked, i % 8, moment));
            for (std::size_t m = 0; m < 2; ++m) {
                EXPECT_GT(glm::dot(drawn.meshes[m].normals[1], twin.meshes[m].normals[1]), 0.9999F)
                    << i;
            }
        }
    }
}

TEST_P(Shaders, DrawAPropWhereItsSocketIsDuringACrossfade) {
    const Model model = arm();
    const BakedCrowd baked = bake_one(model, at(1e-4F));
    Renderer renderer = must(Renderer::create(baked, tiny));
    Crowd crowd = must(Crowd::create(baked, 1));
    const MemberId id = must(
        crowd.add({0, {{3, 1, 2}, glm::angleAxis(2.0F, glm::vec3(0, 1, 0)), 1.5F}, {0, 0.5F}}));
    must(crowd.play(id, {1, 1.0F}, 0.4F));
    SerialExecutor executor;
    for (int step = 0; step < 4; ++step) {
        crowd.advance(0.11F, executor);
        const glm::mat4 hand =
            must(crowd.socket(id, must(baked.characters[0].find_socket("hand"))));
        const Mesh sword = must(renderer.freeze(crowd, id, executor)).meshes[1];
        for (std::size_t v = 0; v < sword.positions.size(); ++v) {
            const glm::vec3 expected = hand * glm::vec4(model.meshes[1].positions[v], 1.0F);
            EXPECT_LT(glm::distance(sword.positions[v], expected),
                      GetParam() == Encoding::bone ? 1e-5F : 3e-4F);
        }
    }
}

TEST_P(Shaders, GiveNoNaNForAJointScaledToNothing) {
    Model model = arm();
    model.clips[0].tracks.push_back(slide(1, {{0, 0, 0}, {1, 1, 1}}, 1.0F, Property::scale));
    const BakedCrowd baked = bake_one(model, at(1e-3F));
    Crowd crowd = must(Crowd::create(baked, 1));
    SerialExecutor executor;
    const Model drawn =
        must(must(Renderer::create(baked, tiny)).freeze(crowd, must(crowd.add({})), executor));
    EXPECT_LE(gap_from_reference(drawn, model, {0, 0.0F}), 1e-3);
}

TEST(ShaderSource, CompilesAsOpenGlEs3) {
    const std::string everything =
        "#define POPULACE_ROW_SHIFT 12\n#define POSE_SLOTS 9u\n#define INFLUENCES 8\n#define "
        "FRAMES\n"
        "#define COLORS\n#define MASK\n#define BASE_COLOR_MAP\n#define NORMAL_MAP\n#define "
        "ROUGH_METAL_MAP\n"
        "#define EMISSIVE_MAP\n#define OCCLUSION_MAP\n#define TANGENTS\n#define FACES\n#define "
        "MIXED_SIDES\n"
        "#define SHADOWS\n#define SKIN_MATRICES\n";
    const std::string least =
        "#define POPULACE_ROW_SHIFT 12\n#define POSE_SLOTS 9u\n#define INFLUENCES 0\n#define "
        "DEPTH_ONLY\n";
    const TempFolder folder;
    const auto compile = [&](const char* name, const std::string& defines) {
        write_text(folder / name, render::shader_source(name, defines, render::Dialect::gles));
        const Outcome outcome = run({"glslangValidator", folder / name});
        EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    };
    for (const std::string& defines : {everything, least, everything + "#define LAND\n"}) {
        for (const char* name :
             {"crowd.vert", "crowd.frag", "pose.frag", "screen.vert", "backdrop.frag"})
            compile(name, defines);
    }
    std::string land;
    for (const char* name : {"LAND", "SHADOWS", "WIND", "GROUND_BLEND", "COVERAGE", "COVER", "MASK",
                             "BASE_COLOR_MAP", "NORMAL_MAP"})
        land += fmt::format("#define {}\n", name);
    for (const std::string& defines :
         {least, land, land + "#define NATURAL\n#define GROUND_MAP\n"}) {
        for (const char* name :
             {"horizon.frag", "still.vert", "still.frag", "plant.vert", "plant.frag"})
            compile(name, defines);
    }
}

}  // namespace populace::test
