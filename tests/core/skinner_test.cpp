#include "populace/skinner.h"

#include <cstring>

#include <hwy/targets.h>

#include "support/figures.h"

namespace populace::test {

TEST(Skinner, ABentArmEndsWhereGeometrySays) {
    const Model bent = must(freeze(arm(), {0, 1.0F}));
    const glm::vec3 tip = bent.meshes[0].positions[3 * 8 + 1];
    EXPECT_LT(glm::distance(tip, {-1.0F, 1.0F, 0.0F}), 1e-6F);
    const glm::vec3 halfway = must(freeze(arm(), {0, 0.5F})).meshes[0].positions[3 * 8 + 1];
    EXPECT_LT(glm::distance(halfway, {-std::sqrt(0.5F), 1.0F + std::sqrt(0.5F), 0.0F}), 1e-6F);
}

TEST(Skinner, APoseThatOverflowsIsNotFrozen) {
    Model model = model_of(box_mesh({0, 0, 0}, {900, 1, 1}));
    model.nodes[0].rest.scale = glm::vec3(1e37F);
    const Result<Model> frozen = freeze(model, {});
    ASSERT_FALSE(frozen);
    EXPECT_THAT(frozen.error().message(), HasSubstr("beyond what a float can hold"));
}

TEST(Skinner, EveryInstructionSetFollowsTheSpecificationOnRandomRigs) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (std::uint32_t seed = 0; seed < 25; ++seed) {
            const Model model = random_figure(seed, seed % 2 == 0);
            for (const Moment moment : {Moment{}, {0, -1.0F}, {0, 0.21F}, {1, 0.29F}, {1, 9.0F}}) {
                const Model frozen = must(freeze(model, moment));
                EXPECT_LT(gap_from_reference(frozen, model, moment), 1e-5)
                    << hwy::TargetName(target) << " seed " << seed;
                EXPECT_GT(worst_normal_fit({.meshes = {frozen.meshes[1]}}), 0.9999F);
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Skinner, ALargeOutputHoldsTheSameVerticesAsSmallOnes) {
    Model model = model_of(sheet_mesh(101, 99));
    model.clips = {{"spin", 1.0F, {turn(0, {0, 1, 0}, 3.0F, 1.0F)}}};
    std::vector<Moment> moments(120);
    for (std::size_t i = 0; i < moments.size(); ++i) moments[i] = {0, static_cast<float>(i) / 120};
    Skinner skinner(model);
    SerialExecutor executor;
    std::vector<PosedVertex> all(moments.size() * skinner.vertex_count());
    std::vector<PosedVertex> one(skinner.vertex_count());
    must(skinner.skin(moments, all, executor));
    for (const std::size_t i : {0U, 57U, 119U}) {
        must(skinner.skin({&moments[i], 1}, one, executor));
        EXPECT_EQ(std::memcmp(one.data(), &all[i * one.size()], std::span(one).size_bytes()), 0);
    }
}

TEST(Skinner, RefusesAShortBufferAndAnUnknownClip) {
    const Model model = arm();
    Skinner skinner(model);
    SerialExecutor executor;
    std::vector<PosedVertex> out(skinner.vertex_count());
    EXPECT_THAT(message_of(skinner.skin(std::vector<Moment>(2), out, executor)),
                HasSubstr("2 moments"));
    EXPECT_THAT(message_of(skinner.skin(std::vector{Moment{7, 0}}, out, executor)),
                HasSubstr("clip index 7"));
}

TEST(Validate, NamesTheItemAndItsFault) {
    const auto fault = [](void (*damage)(Model&)) {
        Model model = arm();
        damage(model);
        return message_of(validate(model));
    };
    must(validate(arm()));
    EXPECT_THAT(fault([](Model& m) { m.meshes[1].positions[5].y = NAN; }),
                HasSubstr("arm: mesh 'box': the position of vertex 5 is NaN"));
    EXPECT_THAT(fault([](Model& m) { m.meshes[1].indices[0] = 24; }),
                HasSubstr("vertex index 24 is out of range"));
    EXPECT_THAT(fault([](Model& m) { m.meshes[0].joints[0] = 3; }),
                HasSubstr("joint index 3 is out of range"));
    EXPECT_THAT(fault([](Model& m) { m.nodes[0].parent = 2; }),
                HasSubstr("'shoulder' does not come after its parent"));
    EXPECT_THAT(fault([](Model& m) { m.clips[0].tracks[0].values.pop_back(); }),
                HasSubstr("clip 'bend': the rotation track of node 'elbow'"));
    EXPECT_THAT(fault([](Model& m) { m.clips[0].tracks[0].times[1] = 0; }),
                HasSubstr("do not rise"));
    EXPECT_THAT(fault([](Model& m) { m.materials[0].normal_map = Texture{}; }),
                HasSubstr("image index 0"));
}

}  // namespace populace::test
