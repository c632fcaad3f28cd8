#include <random>

#include "core/names.h"
#include "io/foreign_fixture.h"

namespace populace::test {
namespace {

TEST_F(Foreign, MayaCharacterMatchesMayasOwnPoses) {
    NEED_SHARED();
    const Model model = read_asset("characters/ufbx/maya_kenney_character_7700_binary.fbx");
    ASSERT_THAT(model.clips, SizeIs(1));
    EXPECT_THAT(names_of(model.nodes), Not(Contains(HasSubstr("$"))));
    for (const int frame : {4, 9}) {
        const Model posed =
            read_asset(fmt::format("characters/ufbx/maya_kenney_character_{}.obj", frame));
        Points expected = reference_positions(posed, {});
        for (glm::dvec3& point : expected) point *= 0.01;  // Maya wrote centimetres.
        const Points ours = reference_positions(model, {0, static_cast<float>(frame) / 24.0F});
        EXPECT_LT(gap(ours, expected), 1e-5) << "frame " << frame;
    }
}

TEST_F(Foreign, BarbarianKeepsItsShapesAndEmbeddedTextures) {
    NEED_SHARED();
    const Model model = read_asset("characters/ufbx/blender_293_barbarian_7400_binary.fbx");
    EXPECT_TRUE(validate(model));
    std::vector<std::string> morphs;
    for (const Mesh& mesh : model.meshes) {
        for (const Morph& morph : mesh.morphs) morphs.push_back(morph.name);
    }
    EXPECT_THAT(morphs, UnorderedElementsAre("Mouth", "Left", "Right"));
    EXPECT_THAT(model.images, SizeIs(2));
    EXPECT_THAT(warnings,
                ElementsAre(HasSubstr("binary.fbx: its cameras and lights are left out")));
}

TEST_F(Foreign, TakesLoseTheArmaturesName) {
    NEED_SHARED();
    const Model model = read_asset("characters/zombie-fbx/ZombieSmooth.fbx");
    EXPECT_TRUE(validate(model));
    EXPECT_THAT(
        names_of(model.clips),
        UnorderedElementsAre("ZombieBite", "ZombieCrawl", "ZombieIdle", "ZombieRun", "ZombieWalk"));
    EXPECT_EQ(model.meshes.at(0).influences, 5U);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Foreign, TreeIsTheSameInEveryFormat) {
    NEED_SHARED();
    const std::string stem = shared("assets/plants/kaykit-forest/Tree_1_A_Color1");
    const Model expected = must(read_model(stem + ".gltf", warnings));
    const Points places = reference_positions(expected, {});
    for (const char* extension : {".fbx", ".obj"}) {
        SCOPED_TRACE(extension);
        const Model model = must(read_model(stem + extension, warnings));
        const Points points = reference_positions(model, {});
        EXPECT_LT(gap(points, places), 1e-5);
        const Mesh& mesh = model.meshes.at(0);
        EXPECT_EQ(mesh.indices.size(), expected.meshes.at(0).indices.size());
        for (std::size_t v = 0; v < points.size(); ++v) {
            bool matched = false;
            for (std::size_t w = 0; w < places.size() && !matched; ++w) {
                matched = glm::distance(points[v], places[w]) < 1e-5 &&
                          glm::distance(mesh.uvs.at(0)[v], expected.meshes[0].uvs.at(0)[w]) < 1e-5F;
            }
            ASSERT_TRUE(matched) << "the UV of vertex " << v;
        }
        const Material& material = model.materials.at(mesh.material);
        EXPECT_TRUE(material.base_color_map);
        EXPECT_TRUE(model.images.at(0).pixels == expected.images.at(0).pixels);
        EXPECT_EQ(material.base_color, expected.materials.at(0).base_color);
        EXPECT_NEAR(material.roughness, expected.materials.at(0).roughness, 1e-3F);
        EXPECT_EQ(material.metallic, expected.materials.at(0).metallic);
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Foreign, DamagedBinaryFbxIsRefusedOrRead) {
    NEED_SHARED();
    const std::string whole = read_text(shared("assets/plants/kaykit-forest/Tree_1_A_Color1.fbx"));
    for (std::size_t size = 0; size + 200 < whole.size(); size += 97) {
        EXPECT_THAT(message_of(try_bytes("cut.fbx", whole.substr(0, size))),
                    HasSubstr("cut.fbx: the file is truncated or damaged"));
    }
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 200; ++round) {
        std::string bytes = whole;
        bytes[random() % bytes.size()] = static_cast<char>(random());
        refused += try_bytes("hurt.fbx", bytes) ? 0 : 1;
    }
    EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace populace::test
