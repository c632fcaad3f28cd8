#include <meshoptimizer.h>

#include "io/gltf_sketch.h"

namespace populace::test {
namespace {

GltfSketch& requiring_khr_meshopt(GltfSketch& file) {
    file.set("/extensionsRequired", R"(["KHR_meshopt_compression"])");
    file.set("/extensionsUsed", R"(["KHR_meshopt_compression"])");
    return file;
}

#if MESHOPTIMIZER_VERSION >= 1000

TEST(ReadGltf, KhrMeshoptHasTheLaterCodecAndAColourFilter) {
    const std::vector<glm::vec4> colors{{1, 0, 0, 1}, {0, 0.5, 1, 1}, {0.25, 0.25, 0.25, 1}};
    std::vector<std::uint16_t> filtered(12);
    meshopt_encodeFilterColor(filtered.data(), 3, 8, 14, &colors[0].x);
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 8));
    packed.resize(
        meshopt_encodeVertexBufferLevel(packed.data(), packed.size(), filtered.data(), 3, 8, 2, 1));

    GltfSketch file;
    const int accessor = file.shorts("VEC4", std::vector<std::uint16_t>(12));
    file.attributes()["COLOR_0"] = accessor;
    file.json["accessors"][accessor]["normalized"] = true;
    file.json["bufferViews"][accessor]["extensions"]["KHR_meshopt_compression"] = {
        {"buffer", 0},      {"byteOffset", file.binary.size()},
        {"byteStride", 8},  {"byteLength", packed.size()},
        {"count", 3},       {"mode", "ATTRIBUTES"},
        {"filter", "COLOR"}};
    file.binary.append(packed.begin(), packed.end());

    const Mesh mesh = must(requiring_khr_meshopt(file).read()).meshes.at(0);
    ASSERT_EQ(mesh.colors.size(), 3U);
    for (std::size_t i = 0; i < 3; ++i) EXPECT_LT(glm::distance(mesh.colors[i], colors[i]), 1e-3F);
    EXPECT_THAT(file.warnings, IsEmpty());
}

#else

TEST(ReadGltf, KhrMeshoptIsRefusedByName) {
    GltfSketch file;
    EXPECT_THAT(message_of(requiring_khr_meshopt(file).read()),
                AllOf(HasSubstr("KHR_meshopt_compression"), HasSubstr("EXT_meshopt_compression")));
}

#endif

}  // namespace
}  // namespace populace::test
