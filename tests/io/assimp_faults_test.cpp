#include "io/collada_sketch.h"
#include "io/fbx_sketch.h"
#include "io/foreign/scene.h"
#include "io/foreign_fixture.h"

extern "C" unsigned aiGetVersionMajor();
extern "C" unsigned aiGetVersionMinor();

namespace populace::test {
namespace {

#define NEED_ASSIMP_5_2()                                     \
    if (aiGetVersionMajor() != 5 || aiGetVersionMinor() != 2) \
    GTEST_SKIP() << "a fault of assimp 5.2"

auto refused_by_limit(const std::string& figure) {
    return ::testing::ContainsRegex("(" + figure + "), the limit for its size" +
                                    (aborts_when_memory_is_refused ? "|crashed on it" : ""));
}

TEST_F(Foreign, AssimpsCrashIsAnErrorAndTheNextFileIsRead) {
    NEED_ASSIMP_5_2();
    std::string text(collada);
    text.replace(text.find("<v>0 0"), 6, "<v>0 100000000");
    EXPECT_THAT(message_of(try_bytes("a.dae", text)),
                AllOf(HasSubstr("a.dae: assimp"), HasSubstr("crashed on it")));
    EXPECT_THAT(read("a.dae", collada).meshes, SizeIs(1));
}

TEST_F(Foreign, AssimpsGreedIsAnError) {
    NEED_ASSIMP_5_2();
    std::string text(collada);
    text.replace(text.find("<vcount>1"), 9, "<vcount>200000000");
    EXPECT_THAT(message_of(try_bytes("a.dae", text)), refused_by_limit("537 MB"));
}

TEST_F(Foreign, AssimpsEndlessLoopIsAnError) {
    NEED_ASSIMP_5_2();
    Fbx fbx;
    const int node = fbx.node("Top", 0);
    fbx.mesh(node);
    fbx.animate(node, "Lcl Rotation", "d|X", "0,1e30");
    // `read_fbx` would hide the take from it. The loop makes keys, so either limit may come first.
    EXPECT_THAT(message_of(io::import_scene(fbx.text(), 0, io::Format::fbx, "a.fbx", warnings)),
                refused_by_limit("after 2 seconds|536 MB"));
}

}  // namespace
}  // namespace populace::test
