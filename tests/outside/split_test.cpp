#include <map>

#include "core/names.h"
#include "geometry/rebind.h"
#include "outside/checker.h"
#include "populace/dress_files.h"
#include "support/figures.h"
#include "support/reference.h"

namespace populace::test {
namespace {

namespace fs = std::filesystem;

Result<WardrobeFile> split(const fs::path& source, const fs::path& folder,
                           Warnings* out = nullptr) {
    SerialExecutor executor;
    Warnings unused;
    return split_file(source, folder, executor, out != nullptr ? *out : unused);
}

Model read(const fs::path& path) {
    Warnings warnings;
    return must(read_model(path, warnings));
}

std::map<std::string, std::string> files_under(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file())
            files[entry.path().lexically_relative(folder)] = read_text(entry);
    }
    return files;
}

/// `part` on `skeleton`, with the skeleton's tracks.
Model worn(const Model& skeleton, const Model& part) {
    Warnings warnings;
    Model bound = must(rebind(skeleton, part, {}, warnings));
    for (std::size_t c = 0; c < skeleton.clips.size(); ++c) {
        std::vector<Track>& tracks = bound.clips.at(c).tracks;
        tracks.insert(tracks.end(), skeleton.clips[c].tracks.begin(),
                      skeleton.clips[c].tracks.end());
    }
    return bound;
}

/// The largest distance of a vertex from where it should be, as a share of the original's size.
double worst_gap(const Model& original, const std::vector<Model>& parts, const Moment& moment) {
    const std::vector<glm::dvec3> expected = reference_positions(original, moment);
    std::vector<glm::dvec3> found;
    for (const Model& part : parts) {
        const std::vector<glm::dvec3> positions = reference_positions(part, moment);
        found.insert(found.end(), positions.begin(), positions.end());
    }
    if (found.size() != expected.size()) return 1;
    Box box;
    double gap = 0;
    for (std::size_t v = 0; v < found.size(); ++v) {
        box.add(glm::vec3(expected[v]));
        gap = std::max(gap, glm::distance(found[v], expected[v]));
    }
    return gap / glm::length(box.size());
}

void expect_plays_like(const Model& original, const WardrobeFile& file) {
    const Model skeleton = read(file.skeleton);
    EXPECT_THAT(skeleton.meshes, IsEmpty());
    ASSERT_EQ(names_of(skeleton.clips), names_of(original.clips));
    std::vector<Model> parts;
    for (const Choice& choice : must(default_outfit(file.wardrobe)).slots) {
        parts.push_back(worn(skeleton, read(file.garments.at(choice.index).file)));
    }
    EXPECT_LT(worst_gap(original, parts, {}), 2e-5) << "at rest";
    const auto clips = static_cast<std::uint32_t>(original.clips.size());
    for (std::uint32_t c = 0; c < clips; c += 1 + clips / 5) {
        for (const float share : {0.3F, 0.8F}) {
            const Clip& clip = original.clips[c];
            EXPECT_LT(worst_gap(original, parts, {c, share * clip.duration}), 2e-5) << clip.name;
        }
    }
}

/// The arm, with a textured box of each name in its hand.
Model arm_holding(const std::vector<std::string>& names) {
    Model model = arm();
    model.images = {solid_image(4, {200, 30, 30, 255})};
    model.images[0].name = "red cloth é.png";
    model.materials.push_back({.name = "cloth", .base_color_map = Texture{}});
    for (const std::string& name : names) {
        attach(model, name, 2, {}, box_mesh({0, 0, 0}, {0.1F, 0.1F, 0.1F}));
        model.meshes.back().material = static_cast<std::uint32_t>(model.materials.size() - 1);
    }
    return model;
}

class SplitAsset : public ::testing::TestWithParam<const char*> {};

}  // namespace

TEST_P(SplitAsset, GivesValidPiecesThatPlayLikeTheOriginal) {
    NEED_SHARED();
    const TempFolder temp;
    const fs::path source = shared("assets") / GetParam();
    must(split(source, temp.path()));
    const WardrobeFile file = must(read_wardrobe(temp / "wardrobe.json"));
    std::vector<std::string> check{"valid", file.skeleton};
    for (const PartSource& part : file.garments) check.push_back(part.file);
    expect_check(check);
    expect_plays_like(read(source), file);
}

INSTANTIATE_TEST_SUITE_P(, SplitAsset,
                         ::testing::Values("characters/kaykit-adventurers/Knight.glb",
                                           "characters/robot-expressive/RobotExpressive.glb",
                                           "characters/ufbx/barbarian_converted.glb",
                                           "modular/quaternius-men/Worker.glb",
                                           "characters/zombie-fbx/ZombieSmooth.fbx",
                                           "plants/kenney-flower/Flower.glb"),
                         [](const auto& test) { return fs::path(test.param).stem().string(); });

TEST(Split, TheKnightKeepsOneTextureAndHoldsOneThingInEachHand) {
    NEED_SHARED();
    const TempFolder temp;
    const fs::path source = shared("assets/characters/kaykit-adventurers/Knight.glb");
    const WardrobeFile file = must(split(source, temp.path()));
    const auto textures = files_under(temp / "textures");
    ASSERT_EQ(textures.size(), 1U);
    EXPECT_NE(read_text(source).find(textures.begin()->second), std::string::npos);
    expect_check({"dressed", source.string() + "#Knight_Head", file.skeleton,
                  temp / "parts/Knight_Head.gltf"});

    const Wardrobe& wardrobe = file.wardrobe;
    EXPECT_THAT(names_of(wardrobe.bodies), ElementsAre("Knight"));
    EXPECT_EQ(file.bodies.at(0).file, temp / "skeleton.glb");
    EXPECT_FALSE(wardrobe.slots.at(index_of(wardrobe.slots, "Head")).optional);
    EXPECT_TRUE(wardrobe.slots.at(index_of(wardrobe.slots, "Helmet")).optional);
    for (const Outfit& outfit : must(random_outfits(wardrobe, std::vector(20, glm::vec3(0)), 1))) {
        int held = 0;
        for (const Choice& choice : outfit.slots) {
            held +=
                choice.index != none && glob_match("*_S*d*", wardrobe.garments[choice.index].name);
        }
        EXPECT_EQ(held, 2);
    }
}

TEST(Split, ARobotsRigidLimbsAreNotOptional) {
    NEED_SHARED();
    const TempFolder temp;
    const fs::path source = shared("assets/characters/robot-expressive/RobotExpressive.glb");
    for (const Slot& slot : must(split(source, temp.path())).wardrobe.slots) {
        EXPECT_FALSE(slot.optional) << slot.name;
    }
}

TEST(Split, RandomRigsWithMorphsPlayLikeTheOriginal) {
    for (std::uint32_t seed = 1; seed <= 12; ++seed) {
        SCOPED_TRACE(seed);
        const TempFolder temp;
        must(write_model(random_figure(seed, true), temp / "figure.glb"));
        expect_plays_like(read(temp / "figure.glb"),
                          must(split(temp / "figure.glb", temp / "out")));
    }
}

TEST(Split, SceneryBesideARigStaysWhereItIs) {
    const TempFolder temp;
    Model model = arm();
    attach(model, "tree", none, {{3, 0, 1}}, box_mesh({0, 0, 0}, {1, 2, 1}));
    must(write_model(model, temp / "scene.glb"));
    expect_plays_like(read(temp / "scene.glb"), must(split(temp / "scene.glb", temp / "out")));
}

TEST(Split, APartHasOnlyItsOwnMaterialsAndSharesEqualImages) {
    const TempFolder temp;
    Model model = arm_holding({"cup", "jug"});
    model.images.push_back(model.images[0]);
    model.materials.push_back({.name = "clay", .base_color_map = Texture{1}});
    model.meshes.back().material += 1;
    must(write_model(model, temp / "arm.glb"));
    must(split(temp / "arm.glb", temp / "out"));
    const Model jug = read(temp / "out/parts/jug.gltf");
    EXPECT_THAT(names_of(jug.materials), ElementsAre("clay"));
    EXPECT_THAT(names_of(jug.nodes), ElementsAre("shoulder", "elbow", "hand", "jug"));
    EXPECT_THAT(jug.clips, IsEmpty());
    EXPECT_EQ(jug.images.at(0).pixels, model.images[0].pixels);
    EXPECT_THAT(read_text(temp / "out/parts/jug.gltf"),
                HasSubstr("\"../textures/red_cloth_%C3%A9.png\""));
    EXPECT_EQ(files_under(temp / "out/textures").size(), 1U);
}

TEST(Split, AwkwardNamesGiveSafeFilesAndStayInTheWardrobe) {
    const TempFolder temp;
    const std::vector<std::string> names{
        "../../up", "..",  "a\\b:c#d",           "NUL.x", "Hat", "hat", "hat", "arm_hat",
        "Été",      "été", std::string(300, 'x')};
    must(write_model(arm_holding(names), temp / "arm.glb"));
    const WardrobeFile file = must(split(temp / "arm.glb", temp / "a/b/out"));
    std::vector<std::string> files;
    for (std::size_t i = 0, first = file.garments.size() - names.size(); i < names.size(); ++i) {
        EXPECT_EQ(file.wardrobe.garments[first + i].name, names[i]);
        files.push_back(file.garments[first + i]
                            .file.lexically_relative(temp / "a/b/out/parts")
                            .replace_extension());
    }
    EXPECT_THAT(files, ElementsAre("_.._.._up", "_._", "a_b_c_d", "_NUL.x", "Hat", "hat_2", "hat_3",
                                   "arm_hat", "Été", "été_2", std::string(80, 'x')));
    EXPECT_EQ(files_under(temp.path()).size(), 1 + files_under(temp / "a/b/out").size());
    expect_plays_like(read(temp / "arm.glb"), file);
}

TEST(Split, WritesNothingIfAnyFileCannotBeWritten) {
    const TempFolder temp;
    must(write_model(arm_holding({"cup"}), temp / "own/skeleton.glb"));
    must(write_model(arm_holding({"cup"}), temp / "nested/parts/cup.gltf"));
    fs::create_directories(temp / "blocked/wardrobe.json");
    const auto before = files_under(temp.path());
    const fs::path source = temp / "own/skeleton.glb";
    EXPECT_THAT(message_of(split(source, temp / "own")), HasSubstr("its own source"));
    EXPECT_THAT(message_of(split(temp / "nested/parts/cup.gltf#cup", temp / "nested")),
                HasSubstr("its own source"));
    EXPECT_THAT(message_of(split(source, temp / "blocked")), HasSubstr("in the way"));
    EXPECT_THAT(message_of(split(source, source)), HasSubstr("not a folder"));
    EXPECT_THAT(message_of(split(temp / "absent.glb", temp / "new")), HasSubstr("no such file"));
    EXPECT_EQ(files_under(temp.path()), before);
}

TEST(Split, AnEarlierSplitsPartsKeepTheirTextures) {
    const TempFolder temp;
    const Model first = arm_holding({"cup"});
    Model second = arm_holding({"jug"});
    second.images[0].pixels[0] = {0, 0, 255, 255};
    must(write_model(first, temp / "first.glb"));
    must(write_model(second, temp / "second.glb"));
    Warnings warnings;
    must(split(temp / "first.glb", temp / "out"));
    const auto once = files_under(temp / "out");
    must(split(temp / "first.glb", temp / "out", &warnings));
    EXPECT_EQ(files_under(temp / "out"), once);
    EXPECT_THAT(warnings, IsEmpty());

    const std::string old_wardrobe = read_text(temp / "out/wardrobe.json");
    must(split(temp / "second.glb", temp / "out", &warnings));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("kept as wardrobe.old1.json"),
                                      HasSubstr("'parts/cup.gltf'")));
    EXPECT_EQ(read_text(temp / "out/wardrobe.old1.json"), old_wardrobe);
    EXPECT_EQ(read(temp / "out/parts/cup.gltf").images.at(0).pixels, first.images[0].pixels);
    EXPECT_EQ(read(temp / "out/parts/jug.gltf").images.at(0).pixels, second.images[0].pixels);

    write_text(temp / "out/skeleton.glb", "another character's");
    warnings.clear();
    must(split(temp / "first.glb", temp / "out", &warnings));
    EXPECT_THAT(warnings.at(0),
                HasSubstr("no longer fit, since this split replaced 'skeleton.glb'"));
}

}  // namespace populace::test
