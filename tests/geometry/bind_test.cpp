#include "geometry/bind.h"

#include "geometry/join.h"
#include "geometry/mesh_edit.h"
#include "populace/add_clips.h"
#include "support/figures.h"

namespace populace::test {
namespace {

/// `model` with all its meshes joined into one, on one skin.
Model merged(Model model) {
    std::vector<std::uint32_t> clips;
    clips.reserve(model.clips.size());
    for (std::uint32_t c = 0; c < model.clips.size(); ++c) clips.push_back(c);
    const Binding binding = must(bind_to_one_skin(model, moving_nodes(model, clips)));
    std::vector<const Mesh*> meshes;
    meshes.reserve(binding.meshes.size());
    for (const Mesh& mesh : binding.meshes) meshes.push_back(&mesh);
    model.skins = {binding.skin};
    model.meshes = {join_meshes(meshes)};
    model.meshes[0].skin = 0;
    return model;
}

}  // namespace

TEST(Bind, MergedEqualsSeparateOnRandomRigs) {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        const Model model = random_figure(seed);
        for (const Moment moment : {Moment{}, {0, 0.17F}, {1, 0.28F}}) {
            EXPECT_LT(gap_from_reference(must(freeze(merged(model), moment)), model, moment), 1e-5)
                << seed;
        }
    }
}

TEST(Bind, TwoPartsOnOneJointKeepTheirOwnInverseBinds) {
    Model model = arm();
    model.skins.push_back(model.skins[0]);
    model.skins[1].inverse_binds[1] =
        Transform{{0.3F, -0.8F, 0.1F}, glm::angleAxis(0.4F, glm::vec3(0, 1, 0))}.matrix();
    Mesh second = model.meshes[0];
    second.skin = 1;
    attach(model, "cuff", none, {}, second);

    const Model one = merged(model);
    EXPECT_THAT(one.skins[0].joints, ElementsAre(0, 1, 1, 2));
    for (const float time : {0.0F, 0.4F, 1.0F}) {
        EXPECT_LT(gap_from_reference(must(freeze(one, {0, time})), model, {0, time}), 1e-6);
    }
    EXPECT_LT(worst_gap(bake_one(model, {.tolerance = 1e-4F}), model), 1e-4);
}

TEST(Bind, AMirroredGloveIsTurnedOverWithItsTangentSign) {
    Model model = arm();
    Mesh glove = box_mesh({0.1F, 0, 0}, {0.3F, 0.1F, 0.2F});
    generate_tangents(glove);
    attach(model, "glove", 2, {.scale = {-1, 1, 1}}, glove);

    const Mesh posed = must(freeze(bake_one(model), 0, {0, 0.6F})).meshes.back();
    EXPECT_GT(worst_normal_fit({.meshes = {posed}}), 0.999F);
    Mesh rederived = posed;
    generate_tangents(rederived);
    for (std::size_t v = 0; v < posed.tangents.size(); ++v) {
        EXPECT_EQ(posed.tangents[v].w, -glove.tangents[v].w);
        EXPECT_LT(glm::distance(posed.tangents[v], rederived.tangents[v]), 1e-3F);
    }
}

TEST(Bind, UnposedMeshesStandInModelSpace) {
    Model model = arm();
    // The same shape, stored lying down and in centimetres, as some exporters leave it.
    const glm::mat4 stored =
        Transform{{}, glm::angleAxis(1.5F, glm::vec3(1, 0, 0)), glm::vec3(100)}.matrix();
    transform_mesh(stored, model.meshes[0]);
    for (glm::mat4& inverse_bind : model.skins[0].inverse_binds)
        inverse_bind *= glm::inverse(stored);
    EXPECT_LT(gap_from_reference(merged(model), arm(), {}), 1e-5);
}

TEST(Tangents, FollowUAndPointTheBitangentUpTheImage) {
    Mesh sheet = sheet_mesh(2, 2);
    generate_tangents(sheet);
    EXPECT_EQ(sheet.tangents[0], glm::vec4(1, 0, 0, 1));
}

TEST(AddClips, TracksFindTheirJointsByName) {
    const Model source{
        .name = "Wave",
        .nodes = {{"tail"}, {"elbow"}},
        .clips = {{"mixamo.com",
                   1.0F,
                   {turn(0, {1, 0, 0}, 1, 1), turn(1, {0, 0, 1}, glm::half_pi<float>(), 1)}}}};
    Model model = arm();
    Warnings warnings;
    must(add_clips(model, source, warnings));
    EXPECT_EQ(model.clips.back().name, "Wave");
    EXPECT_LT(gap_from_reference(must(freeze(model, {2, 0.7F})), arm(), {0, 0.7F}), 1e-6);
    EXPECT_THAT(warnings, Contains(HasSubstr("left out the tracks of 'tail'")));
}

TEST(AddClips, AnotherRigIsAnErrorThatLeavesTheModelAlone) {
    const Model source{.name = "Run",
                       .nodes = {{"Elbow_L"}},
                       .clips = {{"run", 1.0F, {turn(0, {1, 0, 0}, 1, 1)}}}};
    Model model = arm();
    Warnings warnings;
    EXPECT_THAT(message_of(add_clips(model, source, warnings)),
                AllOf(HasSubstr("'Elbow_L'"), HasSubstr("are 'elbow'")));
    EXPECT_EQ(model.clips.size(), 2);
}

}  // namespace populace::test
