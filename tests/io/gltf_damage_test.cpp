#include <array>
#include <limits>
#include <random>

#include "io/gltf_sketch.h"

namespace populace::test {
namespace {

/// Gives the triangle indices, a skin, a morph, a texture and a clip.
void use_everything(GltfSketch& file) {
    file.primitive()["indices"] = file.shorts("SCALAR", {0, 1, 2});
    file.attributes()["JOINTS_0"] = file.shorts("VEC4", {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    file.attributes()["WEIGHTS_0"] = file.floats("VEC4", std::vector(12, 0.25F));
    file.attributes()["TEXCOORD_0"] = file.floats("VEC2", {0, 0, 1, 0, 0, 1});
    file.primitive()["targets"][0]["POSITION"] = 1;
    file.primitive()["material"] = 0;
    file.add_skin(2);
    file.animate("translation", "VEC3", {0, 1}, {0, 0, 0, 1, 0, 0});
    file.animate("weights", "SCALAR", {0, 1}, {0, 1});
    file.set("/accessors/1/sparse", R"({"count": 2, "values": {"bufferView": 0},
                                        "indices": {"bufferView": 2, "componentType": 5123}})");
    file.set("/nodes/1/children", "[2]");
    file.set("/scenes/0/nodes", "[0, 1]");
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", "0");
    file.set("/textures/0/source", "0");
    file.set("/images/0/bufferView", "0");
}

TEST(DamagedGltf, EachFaultIsNamed) {
    const std::vector<std::array<std::string, 3>> faults{
        {"/asset/version", R"("1.0")", "glTF 1.0"},
        {"/asset", "{}", "not glTF"},
        {"/extensionsRequired", R"(["ACME_fur"])", "ACME_fur"},
        {"/extras", std::string(128, '[') + std::string(128, ']'), "128 levels"},
        {"/buffers/0/uri", R"("gone.bin")", "'gone.bin', which is missing"},
        {"/buffers/0/uri", R"("https://example.invalid/model.bin")", "URL"},
        {"/buffers/0/uri", R"("data:application/octet-stream;base64,?")", "base64"},
        {"/buffers/0/byteLength", "9999", "truncated"},
        {"/bufferViews/0/buffer", "7", "buffer index 7"},
        {"/bufferViews/0/byteOffset", "18446744073709551600", "overrun its buffer"},
        {"/accessors/0/count", "4", "overrun its buffer view"},
        {"/accessors/0/count", "60000000", "the limit is 50000000"},
        {"/accessors/0/type", R"("VEC2")", "type is wrong"},
        {"/accessors/0/bufferView", "77", "buffer view index 77"},
        {"/accessors/1/count", "2", "has 2 elements, and needs 3"},
        {"/accessors/1/sparse/indices/componentType", "5125", "overrun"},
        {"/accessors/2/bufferView", "4", "vertex index 16000"},
        {"/nodes/2/children", "[1]", "cycle"},
        {"/nodes/0/children", "[0]", "cycle"},
        {"/nodes/0/children", "[2]", "two parents"},
        {"/nodes/0/children", "[7]", "child index 7"},
        {"/nodes/0/mesh", "7", "mesh index 7"},
        {"/nodes/0/skin", "7", "skin index 7"},
        {"/nodes/0/scale", "[1, 1]", "too few"},
        {"/nodes/0/scale", "[1, 1, 1e60]", "infinite"},
        {"/scene", "7", "index 7"},
        {"/skins/0/joints", "[1, 7]", "node index 7"},
        {"/skins/0/joints", "[1]", "joint index 1"},
        {"/meshes/0/primitives/0/indices", "77", "accessor index 77"},
        {"/meshes/0/primitives/0/material", "7", "material index 7"},
        {"/meshes/0/primitives/0", "{}", "attributes"},
        {"/textures/0/source", "7", "image index 7"},
        {"/images/0/bufferView", "77", "buffer view index 77"},
        {"/animations/0/channels/0/sampler", "7", "sampler index 7"},
        {"/animations/0/channels/0/target/node", "7", "node index 7"},
        {"/animations/0/samplers/0/interpolation", R"("CUBICSPLINE")", "and needs 6"},
    };
    for (const auto& [pointer, value, words] : faults) {
        GltfSketch file;
        use_everything(file);
        file.set(pointer, value);
        const Result<Model> model = file.read();
        EXPECT_THAT(model ? "it was read" : model.error().message(),
                    AllOf(HasSubstr("model.gltf"), HasSubstr(words)))
            << pointer;
    }
}

TEST(DamagedGltf, NanIsNeverRepaired) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    for (const std::string name : {"POSITION", "NORMAL", "COLOR_0", "TANGENT", "WEIGHTS_0"}) {
        GltfSketch file;
        use_everything(file);
        const bool four = name == "TANGENT" || name == "WEIGHTS_0";
        file.attributes()[name] =
            file.floats(four ? "VEC4" : "VEC3", std::vector(four ? 12 : 9, nan));
        EXPECT_THAT(message_of(file.read()), HasSubstr("NaN")) << name;
    }
    for (const bool in_time : {false, true}) {
        GltfSketch file;
        file.animate("rotation", "VEC4", {in_time ? nan : 0}, {0, 0, 0, in_time ? 1 : nan});
        EXPECT_THAT(message_of(file.read()), HasSubstr("NaN"));
    }
}

TEST(DamagedGltf, InstancesPastTheVertexLimitAreRefused) {
    GltfSketch file;
    const int many = file.floats("VEC3", std::vector(3 * 9000, 0.0F));
    file.attributes() = {{"POSITION", many}};
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] = many;
    EXPECT_THAT(message_of(file.read()), HasSubstr("81000000 vertices; the limit is 50000000"));
}

/// Reading must give a valid model, or an error that says what to do.
void expect_clean_outcome(const Result<Model>& model) {
    if (model) {
        EXPECT_TRUE(validate(*model));
    } else {
        EXPECT_THAT(model.error().remedy, Not(IsEmpty()));
        EXPECT_THAT(model.error().cause, AllOf(Not(HasSubstr("memory")), Not(HasSubstr("_M_"))));
    }
}

TEST(DamagedGltf, AnyValueMayBeReplacedByAnyOther) {
    GltfSketch file;
    use_everything(file);
    must(file.read());
    const GltfSketch::Json whole = file.json;
    const GltfSketch::Json leaves = whole.flatten();
    for (const auto& leaf : leaves.items()) {
        for (const char* value : {"-2", "3", "2147483647", R"("x")", "[{}]"}) {
            SCOPED_TRACE(leaf.key() + " = " + value);
            file.json = whole;
            file.set(leaf.key(), value);
            expect_clean_outcome(file.read());
        }
    }
}

TEST(DamagedGltf, TruncatedAndMutatedFilesNeverCrash) {
    NEED_SHARED();
    const TempFolder folder;
    std::mt19937 random(1);
    for (const std::string kind : {"quantized", "meshopt", "draco"}) {
        std::string whole = read_text(shared("assets/conformance/compressed/Fox_" + kind + ".glb"));
        whole.at(whole.find("\x89PNG")) = ' ';  // Decoding the texture would take most of the time.
        Warnings warnings;
        for (int round = 0; round < 200; ++round) {
            SCOPED_TRACE(kind + " " + std::to_string(round));
            std::string bytes = whole;
            const bool truncate = round % 10 == 0;
            if (truncate) bytes.resize(random() % bytes.size());
            for (int i = 0; i < 8 && !truncate; ++i) {
                char& byte = bytes[random() % bytes.size()];
                // Most changes to the JSON would only stop its parser.
                const bool digit = byte >= '0' && byte <= '9';
                const bool text = byte >= ' ' && byte <= '~';
                if (digit) byte = static_cast<char>('0' + random() % 10);
                if (!text || round % 10 == 1) byte = static_cast<char>(random());
            }
            write_text(folder / "fox.glb", bytes);
            const Result<Model> model = read_model(folder / "fox.glb", warnings);
            expect_clean_outcome(model);
            if (truncate) {
                EXPECT_THAT(message_of(model), HasSubstr("truncated"));
            }
        }
    }
}

}  // namespace
}  // namespace populace::test
