#include <cstring>

#include <nlohmann/json.hpp>

#include "core/random.h"
#include "populace/crowd.h"
#include "populace/crowd_io.h"
#include "populace/load.h"
#include "support/clad_arm.h"
#include "support/likeness.h"

namespace populace::test {
namespace {

using Json = nlohmann::json;

/// Both encodings, a texture, faces and outfits. crowd_v1.glb was written from this.
BakedCrowd sample_crowd() {
    Model textured = arm();
    textured.images = {solid_image(4, {200, 30, 30, 255})};
    textured.materials[0].base_color_map = Texture{};
    textured.nodes.push_back({"tip", 2, {{0, 0.5F, 0}}});
    const FaceOptions faces{
        solid_image(8, {0, 0, 255, 128}), 2, 1, {{"arm", "*", {0.25F, 0.25F, 0.75F, 0.5F}}}};
    return CladArm().bake({textured, random_figure(1, true)}, {.tolerance = 0.01F, .faces = faces});
}

std::string bytes_of(const BakedCrowd& crowd) {
    const TempFolder folder;
    must(write_crowd(crowd, folder / "crowd.glb"));
    return read_text(folder / "crowd.glb");
}

Result<BakedCrowd> load(const std::string& bytes) {
    return load_crowd(std::as_bytes(std::span(bytes)));
}

/// A GLB file with its JSON changed.
template <class Change>
std::string edited(std::string glb, const Change& change) {
    std::uint32_t length = 0;
    std::memcpy(&length, &glb[12], 4);
    Json json = Json::parse(glb.substr(20, length));
    change(json);
    std::string text = json.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    glb.replace(20, length, text);
    const std::array<std::uint32_t, 2> lengths{std::uint32_t(glb.size()),
                                               std::uint32_t(text.size())};
    std::memcpy(&glb[8], lengths.data(), 8);
    return glb;
}

/// Reads all that playback would, so that the sanitizers see any overrun.
void play_everything(const BakedCrowd& baked) {
    Crowd crowd = must(Crowd::create(baked, 16));
    for (std::uint32_t c = 0; c < baked.characters.size(); ++c) {
        for (std::uint32_t clip = 0; clip < baked.characters[c].clips.size(); ++clip) {
            must(freeze(baked, c, {clip, 0.3F}));
            const MemberId id = must(crowd.add({c, {}, {clip, 0.2F}}));
            if (!baked.characters[c].sockets.empty()) must(crowd.socket(id, 0));
        }
    }
    SerialExecutor executor;
    DrawList list;
    const glm::mat4 everything(0.0F);
    must(crowd.collect({&everything, 1}, list, executor));
}

}  // namespace

TEST(CrowdFile, LoadsExactlyWhatWasMeasured) {
    for (const BakedCrowd& baked :
         {sample_crowd(), bake_one(random_figure(5), {.tolerance = 2e-5F})}) {
        const std::string bytes = bytes_of(baked);
        const BakedCrowd loaded = must(load(bytes));
        EXPECT_EQ(loaded.animation, baked.animation);
        EXPECT_TRUE(loaded.mesh.positions == baked.mesh.positions);
        EXPECT_EQ(loaded.mesh.weights, baked.mesh.weights);
        EXPECT_EQ(loaded.mesh.joints, baked.mesh.joints);
        EXPECT_EQ(loaded.mesh.indices, baked.mesh.indices);
        EXPECT_EQ(loaded.columns, baked.columns);
        EXPECT_EQ(loaded.characters[0].error, baked.characters[0].error);
        EXPECT_TRUE(loaded.characters[0].parts[0].surfaces[0].face_area ==
                    baked.characters[0].parts[0].surfaces[0].face_area);
        EXPECT_EQ(bytes_of(loaded).size(), bytes.size());
        for (const Image& image : loaded.images) EXPECT_THAT(image.pixels, IsEmpty());
    }
}

TEST(CrowdFile, KeepsIndicesPastSixteenBits) {
    Model model = model_of(sheet_mesh(200, 200));
    attach(model, "second", 0, {{0, 0, 1}}, sheet_mesh(200, 200));
    model.clips = {{"still"}};
    const BakedCrowd baked = bake_one(model);
    EXPECT_TRUE(must(load(bytes_of(baked))).mesh.indices == baked.mesh.indices);
}

TEST(CrowdFile, TheFrozenFileOfVersionOneStillPlays) {
    if (const char* path = std::getenv("POPULACE_WRITE_FROZEN"))
        must(write_crowd(sample_crowd(), path));
    const BakedCrowd crowd = must(read_crowd(POPULACE_SOURCE_DIR "/tests/load/crowd_v1.glb"));
    ASSERT_EQ(crowd.characters.size(), 3);
    EXPECT_LE(worst_gap(crowd, arm()), 0.01);
    EXPECT_EQ(crowd.characters[1].encoding, Encoding::vertex);
    EXPECT_LE(
        gap_from_reference(must(freeze(crowd, 1, {1, 0.27F})), random_figure(1, true), {1, 0.27F}),
        0.01);
    const Character& first = crowd.characters[0];
    EXPECT_EQ(first.sockets[must(first.find_socket("tip"))].offset[3].y, 0.5F);
    EXPECT_EQ(first.parts[must(first.find_part("sword"))].holder, "hand");
    EXPECT_TRUE(first.parts[0].surfaces[0].face_area);
    ASSERT_TRUE(crowd.faces);
    EXPECT_EQ(crowd.faces->columns, 2);
    EXPECT_EQ(crowd.images[crowd.faces->image].pixels[0], glm::u8vec4(0, 0, 255, 128));

    Outfit outfit = must(default_outfit(crowd.wardrobe));
    must(wear(crowd.wardrobe, "hand", "sword:green", outfit));
    Model green = CladArm().model;
    green.meshes[0].indices.resize(48);
    green.meshes[1].material = 1;
    expect_alike(must(freeze(crowd, outfit, {0, 0.4F})), must(freeze(green, {0, 0.4F})), 0.01);
    EXPECT_EQ(crowd.wardrobe.slots[0].empty_weight, 2.0F);
    EXPECT_EQ(crowd.wardrobe.garments[0].variants[1].weight, 0.5F);
}

TEST(CrowdFile, ANewerVersionIsRefusedByName) {
    const std::string newer = edited(bytes_of(sample_crowd()), [](Json& json) {
        json["extensions"]["POPULACE_crowd"] = {{"version", 2}};
    });
    EXPECT_THAT(message_of(load(newer)),
                AllOf(HasSubstr("version 2 of POPULACE_crowd"), HasSubstr("update Populace")));
}

TEST(CrowdFile, OtherFilesAndPartsOfOneAreRefused) {
    const std::string bytes = bytes_of(sample_crowd());
    EXPECT_THAT(message_of(load("hello")), HasSubstr("not a GLB"));
    EXPECT_THAT(message_of(load(edited(bytes, [](Json& json) { json.erase("extensionsUsed"); }))),
                HasSubstr("not a baked crowd"));
    for (std::size_t size = 4; size < bytes.size(); size += 997) {
        EXPECT_THAT(message_of(load(bytes.substr(0, size))), HasSubstr("truncated"));
    }
}

TEST(CrowdFile, DamageGivesAnErrorOrACrowdThatIsSafeToPlay) {
    const BakedCrowd baked = sample_crowd();
    const std::string bytes = bytes_of(baked);
    const std::vector<Json> odd{-1,          0,     1,   3,       65536,
                                4294967295U, 1e300, "x", nullptr, Json::array()};
    int refused = 0;
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        Random random(seed, 0);
        std::string damaged = bytes;
        if (seed % 2 == 0) {
            const std::size_t word =
                random.below(std::min<std::size_t>(baked.animation.size(), 900));
            damaged[bytes.size() - 4 * (baked.animation.size() - word) + random.below(4)] =
                char(random.below(256));
        } else {
            damaged = edited(bytes, [&](Json& json) {
                Json* leaf = &json;
                while (leaf->is_structured() && !leaf->empty())
                    leaf = &*std::next(leaf->begin(), random.below(leaf->size()));
                *leaf = odd[random.below(odd.size())];
            });
        }
        const Result<BakedCrowd> crowd = load(damaged);
        if (crowd) play_everything(*crowd);
        if (!crowd) ++refused;
    }
    EXPECT_GT(refused, 60);
}

TEST(CrowdFile, KeepsLevelsOfDetailAndHowFarClipsWalk) {
    Model model = arm();
    model.clips.push_back({"go", 1.0F, {slide(0, {{0, 0, 0}, {0, 0, 2}}, 1.0F)}});
    const BakedCrowd baked = bake_one(model, {.lods = true});
    const TempFolder temp;
    must(write_crowd(baked, temp / "a.glb"));
    const Character& who = baked.characters[0];
    ASSERT_FALSE(who.lods.empty());
    const auto corners = [](const BakedCrowd& crowd) {
        std::vector<glm::vec3> all;
        for (const Part& part : crowd.characters[0].parts) {
            for (const IndexRange& range : part.surfaces[0].lods) {
                for (std::uint32_t i = 0; i < range.count; ++i)
                    all.push_back(crowd.mesh.positions[crowd.mesh.indices[range.first + i]]);
            }
        }
        return all;
    };
    const BakedCrowd again = must(read_crowd(temp / "a.glb"));
    EXPECT_EQ(again.characters[0].lods, who.lods);
    EXPECT_TRUE(corners(again) == corners(baked));

    const BakedCrowd frozen = must(read_crowd(POPULACE_SOURCE_DIR "/tests/load/crowd_v1_lods.glb"));
    for (const BakedCrowd* crowd : {&again, &frozen}) {
        EXPECT_FALSE(corners(*crowd).empty());
        EXPECT_NEAR(crowd->characters[0].clips[2].travel.y, 2, 1e-3);
        EXPECT_NEAR(crowd->characters[0].clips[2].root_motion.y, 2, 1e-3);
    }
}

}  // namespace populace::test
