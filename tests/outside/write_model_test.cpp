#include <nlohmann/json.hpp>

#include "outside/checker.h"
#include "populace/image_io.h"
#include "populace/model_io.h"
#include "support/reference.h"
#include "support/testing.h"

namespace populace::test {
namespace {

Mesh triangle() {
    return {.name = "triangle",
            .indices = {0, 1, 2},
            .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
            .normals = std::vector(3, glm::vec3(0, 0, 1))};
}

Model plain() {
    return {.name = "plain", .nodes = {{"root"}}, .meshes = {triangle()}, .materials = {{}}};
}

/// Six influences, some repeated, on joints that share no root; two skins on one node.
Model awkward_skins() {
    Model model = plain();
    for (int i = 1; i < 7; ++i) {
        model.nodes.push_back({.name = "joint" + std::to_string(i), .parent = i < 3 ? none : 1});
        model.nodes.back().rest.translation = glm::vec3(0.1F, 0.2F, 0.3F) * static_cast<float>(i);
    }
    model.skins = {{},
                   {{1, 2, 3, 4, 5, 6}, std::vector(6, glm::mat4(1.0F))},
                   {{2, 2, 3, 4, 5, 6}, std::vector(6, glm::mat4(1.0F))}};
    Mesh& mesh = model.meshes[0];
    mesh.skin = 1;
    mesh.influences = 6;
    mesh.joints = {0, 1, 2, 3, 4, 5, 1, 1, 2, 3, 3, 3, 5, 4, 3, 2, 1, 0};
    mesh.weights = {0.05F, 0.1F, 0.15F, 0.2F, 0.22F, 0.28F, 0.3F, 0.3F, 0.4F,
                    0.0F,  0.0F, 0.0F,  0.0F, 0.0F,  0.0F,  0.0F, 0.0F, 1.0F};
    model.meshes.push_back(model.meshes[0]);
    model.meshes[1].skin = 2;
    model.meshes.push_back(triangle());
    model.clips = {{"move", 1.0F, {{.node = 2, .times = {0, 1}, .values = {0, 0, 0, 1, 2, 3}}}}};
    return model;
}

Model awkward_clips() {
    Model model = plain();
    model.nodes[0].weights = {0.25F, 0.0F, 0.0F};
    model.nodes.push_back({.name = "no mesh", .weights = {0.0F}});
    model.meshes.push_back(triangle());
    model.meshes[1].morphs = {{"smile", std::vector(3, glm::vec3(0, 0, 1))},
                              {"frown", std::vector(3, glm::vec3(1, 0, 0)), triangle().normals}};
    const Track morph{0, Property::weights, Interpolation::linear, {0, 1}, {0, 0, 0, 1, 0.5F, 0}};
    const Track lone{0, Property::scale, Interpolation::cubic, {0}, {9, 9, 9, 1, 2, 3, 9, 9, 9}};
    Track curve = lone;
    curve.times = {0.0F, 0.5F};
    curve.values.insert(curve.values.end(), {1, 1, 1, 2, 2, 2, 5, 5, 5});
    model.clips = {{"empty"},
                   {"pause", 2.0F},
                   {"morph", 1.0F, {morph}},
                   {"still", 0.0F, {lone}},
                   {"ends early", 3.0F, {curve}},
                   {"moves nothing", 1.0F, {{1, Property::weights, {}, {1.0F}, {1.0F}}}}};
    return model;
}

Model awkward_numbers() {
    Model model = plain();
    model.name = model.nodes[0].name = model.meshes[0].name = "caf\xE9";
    model.nodes[0].rest.rotation = {2.0F, 0.0F, 2.0F, 0.0F};
    model.clips = {{"turn", 1.0F, {{0, Property::rotation, {}, {0, 1}, {0, 0, 0, 0, 0, 3, 0, 1}}}}};
    Mesh& mesh = model.meshes[0];
    mesh.positions.resize(65536, glm::vec3(1.0F));
    mesh.indices[2] = 65535;
    mesh.normals.resize(65536, glm::vec3(0.0F));
    mesh.tangents.resize(65536, glm::vec4(3.0F, 0.0F, 0.0F, 0.0F));
    mesh.colors.resize(65536, glm::vec4(1.0002F));
    model.images = {{"unused", 1, 1, {{1, 2, 3, 4}}}, {"used", 1, 1, {{5, 6, 7, 8}}}};
    const Texture map{.image = 1, .uv_set = 1, .wrap_u = Wrap::mirror, .rotation = 0.5F};
    model.materials = {{.base_color = glm::vec4(1.5F),
                        .roughness = 2.0F,
                        .emissive = {8.0F, 2.0F, -1.0F},
                        .alpha_mode = AlphaMode::mask,
                        .alpha_cutoff = -1.0F,
                        .base_color_map = map,
                        .normal_map = map,
                        .rough_metal_map = map,
                        .emissive_map = map,
                        .occlusion_map = map}};
    return model;
}

/// Finds each vertex of `a` in `b`, which may list its meshes in another order.
void expect_same_motion(const Model& a, const Model& b) {
    ASSERT_EQ(a.clips.size(), b.clips.size());
    for (std::uint32_t clip = 0; clip < std::min<std::size_t>(a.clips.size(), 6); ++clip) {
        EXPECT_EQ(a.clips[clip].name, b.clips[clip].name);
        EXPECT_EQ(a.clips[clip].duration, b.clips[clip].duration);
        const Moment moment{clip, 0.37F * a.clips[clip].duration};
        const std::vector<glm::dvec3> before = reference_positions(a, moment);
        const std::vector<glm::dvec3> after = reference_positions(b, moment);
        ASSERT_EQ(before.size(), after.size());
        for (std::size_t i = 0; i < before.size(); i += 1 + before.size() / 50) {
            const auto near = [&](const glm::dvec3& other) {
                return glm::distance(before[i], other) < 1e-5 * (1.0 + glm::length(other));
            };
            ASSERT_TRUE(near(after[i]) || std::any_of(after.begin(), after.end(), near))
                << a.name << ", clip " << clip << ", vertex " << i;
        }
    }
}

}  // namespace

TEST(WriteModel, AwkwardModelsMoveAsTheyDid) {
    const TempFolder folder;
    for (const Model& model : {awkward_skins(), awkward_clips()}) {
        must(write_model(model, folder / "a.gltf"));
        Warnings warnings;
        const Model again = must(read_model(folder / "a.gltf", warnings));
        expect_same_motion(model, again);
        if (model.skins.empty()) {
            EXPECT_EQ(again.meshes[1].morphs.at(1).name, "frown");
        }
    }
}

TEST(WriteModel, RealFilesSurviveARoundTrip) {
    NEED_SHARED();
    const TempFolder folder;
    std::vector<std::string> arguments{"valid"};
    for (const char* name :
         {"characters/cesium-man/cesium_man.gltf", "characters/ufbx/barbarian_converted.glb",
          "characters/robot-expressive/RobotExpressive.glb",
          "plants/quaternius-nature/Bush_Common.gltf",
          "conformance/asset-generator/Animation_Skin/Animation_Skin_06.gltf",
          "conformance/compressed/Fox_quantized.glb"}) {
        Warnings warnings;
        const Model model = must(read_model(shared("assets") / name, warnings));
        arguments.push_back(folder / (model.name + ".glb"));
        must(write_model(model, arguments.back()));
        expect_same_motion(model, must(read_model(arguments.back(), warnings)));
    }
    expect_check(arguments);
    expect_check({"dressed", arguments[1], shared("assets/characters/cesium-man/cesium_man.gltf")});
}

TEST(WriteModel, AwkwardModelsPassTheValidator) {
    NEED_SHARED();
    const TempFolder folder;
    std::vector<std::string> arguments{"valid"};
    for (const Model& model : {Model{}, Model{.clips = {{"alone", 1.0F}}}, plain(), awkward_skins(),
                               awkward_clips(), awkward_numbers()}) {
        for (const char* extension : {".glb", ".gltf"}) {
            arguments.push_back(folder / (std::to_string(arguments.size()) + extension));
            must(write_model(model, arguments.back()));
        }
    }
    expect_check(arguments);
}

TEST(WriteModel, MaterialsKeepTheirStrengthAndOnlyTheirImages) {
    const TempFolder folder;
    must(write_model(awkward_numbers(), folder / "a.gltf"));
    nlohmann::json file = nlohmann::json::parse(read_text(folder / "a.gltf"));
    EXPECT_EQ(file["nodes"][0]["name"], "caf\uFFFD");
    EXPECT_EQ(file["images"].size(), 1U);
    EXPECT_EQ(file["images"][0]["name"], "used");
    EXPECT_EQ(file["samplers"][0]["wrapS"], 33648);
    nlohmann::json& material = file["materials"][0];
    EXPECT_EQ(material["emissiveFactor"], nlohmann::json({1.0, 0.25, 0.0}));
    EXPECT_EQ(material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"], 8.0);
    EXPECT_EQ(material["normalTexture"]["extensions"]["KHR_texture_transform"]["rotation"], 0.5);
}

TEST(WriteModel, PngBytesPassThroughAndWebpBecomesPng) {
    const TempFolder folder;
    Model model = awkward_numbers();
    must(write_image(model.images[0], folder / "a.png"));
    must(write_image(model.images[0], folder / "a.webp"));
    const std::string png = read_text(folder / "a.png");

    model.images[1].encoded = must(read_image(folder / "a.png")).encoded;
    must(write_model(model, folder / "a.glb"));
    EXPECT_NE(read_text(folder / "a.glb").find(png), std::string::npos);

    model.images[1] = {.encoded = must(read_image(folder / "a.webp")).encoded};
    must(write_model(model, folder / "b.glb"));
    EXPECT_NE(read_text(folder / "b.glb").find(png), std::string::npos);
}

TEST(WriteModel, AFailureLeavesTheOldFile) {
    const TempFolder folder;
    write_text(folder / "a.glb", "old");
    Model model = plain();
    EXPECT_THAT(message_of(write_model(model, folder / "a.fbx")), HasSubstr(".glb or .gltf"));
    model.meshes[0].indices[0] = 3;
    EXPECT_THAT(message_of(write_model(model, folder / "a.glb")), HasSubstr("out of range"));
    EXPECT_EQ(read_text(folder / "a.glb"), "old");
}

}  // namespace populace::test
