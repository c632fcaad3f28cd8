#include <array>

#include "core/names.h"
#include "io/gltf_sketch.h"
#include "populace/image_io.h"
#include "support/reference.h"

namespace populace::test {
namespace {

using ::testing::FloatEq;

/// Three parts, each with a mesh and a material of its own.
void add_parts(GltfSketch& file) {
    file.set("/nodes", R"([{"name": "Body", "mesh": 0}, {"name": "Sword", "mesh": 1},
                           {"name": "Shield", "mesh": 2}])");
    file.set("/materials", R"([
        {"name": "skin", "pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.8, 0.8, 0.5]}},
        {"name": "steel"},
        {"name": "paint", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}])");
    const GltfSketch::Json primitive = file.primitive();
    for (int i = 0; i < 3; ++i) {
        file.json["meshes"][i]["name"] = "Cube." + std::to_string(i);
        file.json["meshes"][i]["primitives"][0] = primitive;
        file.json["meshes"][i]["primitives"][0]["material"] = i;
    }
}

std::string write_dot(const std::filesystem::path& path, std::uint8_t red) {
    must(write_image({.width = 1, .height = 1, .pixels = {{red, 0, 0, 255}}}, path));
    return path.string();
}

int red_of(const Model& model, std::size_t material) {
    const std::optional<Texture>& map = model.materials.at(material).base_color_map;
    return map ? model.images.at(map->image).pixels.at(0).r : -1;
}

TEST(ReadModel, SaysWhatAWrongFileIs) {
    const TempFolder folder;
    const std::vector<std::array<std::string, 3>> files{
        {"a.glb", "", "empty"},
        {"a.glb", "\x89PNG\r\n", "PNG"},
        {"a.glb", "hello", "not a glTF file"},
        {"a.txt", "hello", "known format"},
        {"a.fbx", "PK\x03\x04", "zip"},
        {"a.obj", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"a.blend", "BLENDER-v304", "Export"},
        {"a.blend", "\x28\xB5\x2F\xFD", "Export"},
        {"a.glb", std::string("glTF\1\0\0\0", 8) + std::string(20, '\0'), "glTF 1.0"},
        {"N46E007.hgt", "\x01\x02\x01\x03", "SRTM"},
        {"a.glb", "glTF", "truncated"},
        {"a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [)", "truncated"},
        {"a.gltf", "{\"asset\": {\"version\": \"2.0\"},\n\"scene\": NaN}", "line 2"},
    };
    Warnings warnings;
    for (const auto& [name, content, words] : files) {
        write_text(folder / name, content);
        EXPECT_THAT(message_of(read_model(folder / name, warnings)),
                    AllOf(HasSubstr(name + ": "), HasSubstr(words)));
    }
    EXPECT_THAT(message_of(read_model(folder / "b.glb#Hat", warnings)),
                HasSubstr("b.glb: there is no such file"));
    EXPECT_THAT(message_of(read_model(folder.path(), warnings)), HasSubstr("folder"));
}

TEST(ReadModel, ContentCountsBeforeTheExtension) {
    GltfSketch file;
    std::filesystem::rename(file.write(), file.folder / "hero.fbx");
    EXPECT_EQ(must(read_model(file.folder / "hero.fbx", file.warnings)).name, "hero");
}

TEST(ReadModel, AGlobTakesMeshesByTheirOwnOrNodesName) {
    GltfSketch file;
    add_parts(file);
    const std::string path = file.write().string();
    const Model props = must(read_model(path + "#S*", file.warnings));
    EXPECT_EQ(props.name, "model");
    EXPECT_THAT(names_of(props.materials), ElementsAre("steel", "paint"));
    EXPECT_EQ(props.meshes.at(1).material, 1U);
    EXPECT_EQ(must(read_model(path + "#Cube.0", file.warnings)).meshes.size(), 1U);
    EXPECT_THAT(message_of(read_model(path + "#Hat", file.warnings)),
                AllOf(HasSubstr("'Hat'"), HasSubstr("'Body', 'Shield' and 'Sword'")));

    std::filesystem::copy_file(path, path + "#Body");
    EXPECT_EQ(must(read_model(path + "#Body", file.warnings)).meshes.size(), 3U);
}

TEST(ReadModel, ExcludesMeshesAndWarnsOfAGlobThatMatchesNone) {
    GltfSketch file;
    add_parts(file);
    EXPECT_THAT(names_of(must(file.read({.exclude = {"Sw*", "Cube.2", "Axe"}})).meshes),
                ElementsAre("Cube.0"));
    EXPECT_THAT(file.warnings, ElementsAre(HasSubstr("matches no mesh: 'Axe'")));
}

TEST(ReadModel, SuppliesTexturesByMaterialThenToTheRest) {
    GltfSketch file;
    file.attributes()["TEXCOORD_0"] = file.floats("VEC2", {0, 0, 1, 0, 0, 1});
    add_parts(file);
    const Model model =
        must(file.read({.textures = {{write_dot(file.folder / "a=b.png", 10)},
                                     {write_dot(file.folder / "c.png", 20), "st*"}}}));
    EXPECT_THAT((std::array{red_of(model, 0), red_of(model, 1), red_of(model, 2)}),
                ElementsAre(10, 20, 10));
    EXPECT_EQ(model.materials[0].base_color, glm::vec4(1, 1, 1, 0.5F));
    EXPECT_EQ(model.materials[2].base_color, glm::vec4(1, 0, 0, 1));
    EXPECT_THAT(message_of(file.read({.textures = {{"gone.png"}}})), HasSubstr("gone.png"));
}

TEST(ReadModel, AMeshWithoutUvsGetsATextureOnlyByName) {
    GltfSketch file;
    add_parts(file);
    const Model model =
        must(file.read({.textures = {{write_dot(file.folder / "a.png", 10)},
                                     {write_dot(file.folder / "c.png", 20), "st*"}}}));
    EXPECT_THAT((std::array{red_of(model, 0), red_of(model, 1), red_of(model, 2)}),
                ElementsAre(-1, 20, -1));
    EXPECT_EQ(model.meshes[1].uvs.size(), 1U);
    EXPECT_THAT(file.warnings, ElementsAre(HasSubstr("a.png"), HasSubstr("no UVs")));
}

TEST(ReadModel, ObjNumbersNeedNoLeadingZero) {
    const TempFolder folder;
    write_text(folder / "a.obj", "v .5 -.25 0\nv 1.5 0 0\nv 0 1 .5\nf 1 2 3\n");
    Warnings warnings;
    EXPECT_THAT(must(read_model(folder / "a.obj", warnings)).meshes.at(0).positions,
                Contains(glm::vec3(0.5F, -0.25F, 0)));
}

TEST(ReadModel, TheFirstUvSetStandsInForAMissingOne) {
    GltfSketch file;
    write_dot(file.folder / "dot.png", 1);
    file.attributes()["TEXCOORD_0"] = file.floats("VEC2", {0, 0, 1, 0, 0, 1});
    file.primitive()["material"] = 0;
    file.set("/materials/0/emissiveTexture", R"({"index": 0, "texCoord": 900000})");
    file.set("/textures/0/source", "0");
    file.set("/images/0/uri", R"("dot.png")");
    EXPECT_EQ(must(file.read()).materials.at(0).emissive_map, Texture{.uv_set = 0});
    EXPECT_THAT(file.warnings, ElementsAre(HasSubstr("UV set")));
}

TEST(ReadModel, NamesWhatHasNoNameAndKeepsClipNamesApart) {
    GltfSketch file;
    file.set("/nodes", R"([{"mesh": 0}, {}])");
    file.set("/animations", R"([{"name": "Run"}, {}, {"name": "Run"}, {"name": "Run_2"}])");
    const Model model = must(file.read());
    EXPECT_THAT(names_of(model.nodes), ElementsAre("shape", "node_1"));
    EXPECT_THAT(names_of(model.clips), ElementsAre("Run", "animation_1", "Run_3", "Run_2"));
    EXPECT_THAT(file.warnings, ElementsAre(HasSubstr("'Run_3'")));
}

TEST(ReadModel, NamesThatAreNotUtf8AreTakenAsLatin1) {
    const TempFolder folder;
    write_text(folder / "a.gltf",
               "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": "
               "[{\"name\": \"t\xEAte\"}, {\"name\": \"t\xC3\xAAte\"}]}");
    Warnings warnings;
    EXPECT_THAT(names_of(must(read_model(folder / "a.gltf", warnings)).nodes),
                ElementsAre("t\xC3\xAAte", "t\xC3\xAAte"));
}

TEST(ReadModel, MissingNormalsAreFlatAndFollowMorphs) {
    GltfSketch file;
    file.attributes() = {{"POSITION", file.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1})}};
    file.primitive()["indices"] = file.shorts("SCALAR", {0, 1, 2, 0, 2, 3});
    file.primitive()["targets"][0]["POSITION"] =
        file.floats("VEC3", {0, 0, 0, 0, 0, 0, 0, -1, 1, 0, 0, 0});
    const Mesh mesh = must(file.read()).meshes.at(0);
    const glm::vec3 x(1, 0, 0);
    const glm::vec3 z(0, 0, 1);
    EXPECT_THAT(mesh.normals, ElementsAre(z, z, z, x, x, x));
    EXPECT_EQ(mesh.normals[0] + mesh.morphs.at(0).normals.at(0), glm::vec3(0, -1, 0));
}

TEST(ReadModel, MendsNormalsTangentsAndColours) {
    GltfSketch file;
    file.attributes()["NORMAL"] = file.floats("VEC3", {0, 0, 0, 0, 0, 5, 0, 0, 1e-30F});
    file.attributes()["TANGENT"] = file.floats("VEC4", {0, 2, 0, -3, 0, 0, 0, 0, 1, 0, 0, 1});
    file.attributes()["COLOR_0"] = file.floats("VEC3", {2, -1, 0.5F, 0, 0, 0, 0, 0, 0});
    const Mesh mesh = must(file.read()).meshes.at(0);
    EXPECT_EQ(mesh.normals, std::vector(3, glm::vec3(0, 0, 1)));
    EXPECT_THAT(mesh.tangents,
                ElementsAre(glm::vec4(0, 1, 0, -1), glm::vec4(1, 0, 0, 1), glm::vec4(1, 0, 0, 1)));
    EXPECT_EQ(mesh.colors.at(0), glm::vec4(1, 0, 0.5F, 1));
}

TEST(ReadModel, SortsMergesAndNormalisesWeightsAcrossSets) {
    GltfSketch file;
    file.add_skin(6);
    file.attributes()["JOINTS_0"] = file.shorts("VEC4", {0, 1, 2, 3, 5, 1, 0, 0, 1, 2, 1, 3});
    file.attributes()["JOINTS_1"] = file.shorts("VEC4", {4, 99, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    file.attributes()["WEIGHTS_0"] =
        file.floats("VEC4", {0.18F, 0.135F, 0.09F, 0.045F, 0, 0, 0, 0, 0.3F, 0.4F, 0.3F, -1});
    file.attributes()["WEIGHTS_1"] = file.floats("VEC4", {0.45F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    const Mesh mesh = must(file.read()).meshes.at(0);
    EXPECT_EQ(mesh.influences, 5U);
    EXPECT_THAT(mesh.joints, ElementsAre(4, 0, 1, 2, 3, 5, 0, 0, 0, 0, 1, 2, 0, 0, 0));
    EXPECT_THAT(mesh.weights, ::testing::Pointwise(
                                  FloatEq(), std::vector<float>{0.5F, 0.2F, 0.15F, 0.1F, 0.05F, 1,
                                                                0, 0, 0, 0, 0.6F, 0.4F, 0, 0, 0}));
    EXPECT_THAT(file.warnings,
                ElementsAre(HasSubstr("negative"), HasSubstr("sum to 1"), HasSubstr("no weight")));
}

TEST(ReadModel, RepeatedKeyTimesStayAJumpAndTheLastChannelWins) {
    GltfSketch file;
    file.animate("translation", "VEC3", {0}, {9, 9, 9});
    file.animate("translation", "VEC3", {0, 1, 1, 1}, {0, 0, 0, 2, 0, 0, 4, 0, 0, 6, 0, 0});
    const Model model = must(file.read());
    EXPECT_THAT(reference_positions(model, {0, 0.5F}).at(0), IsAbout(glm::dvec3(1, 0, 0)));
    EXPECT_THAT(reference_positions(model, {0, 1.001F}).at(0), IsAbout(glm::dvec3(6, 0, 0)));
    EXPECT_THAT(file.warnings, ElementsAre(HasSubstr("twice")));
}

TEST(ReadModel, KeysBeforeZeroAreCutWithoutChangingTheRest) {
    GltfSketch file;
    file.animate("translation", "VEC3", {-2, -1, 1}, {9, 9, 9, 0, 0, 0, 4, 0, 0});
    EXPECT_THAT(reference_positions(must(file.read()), {0, 0.5F}).at(0),
                IsAbout(glm::dvec3(3, 0, 0)));
    EXPECT_THAT(file.warnings, ElementsAre(HasSubstr("before time zero")));
}

}  // namespace
}  // namespace populace::test
