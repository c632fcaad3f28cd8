#include "geometry/rebind.h"

#include "geometry/rebind_support.h"
#include "populace/add_clips.h"
#include "populace/model_io.h"

namespace populace::test {
namespace {

Model asset(const std::string& path) {
    Warnings warnings;
    return must(read_model(shared("assets/" + path), warnings));
}

double size_of(const Model& model) {
    Box box;
    for (const glm::dvec3& position : reference_positions(model, {})) box.add(position);
    return glm::length(box.size());
}

/// Every model under these folders that has meshes and clips.
std::vector<Model> animated_assets() {
    std::vector<Model> models;
    for (const char* folder :
         {"assets/characters", "assets/conformance", "assets/modular/quaternius-men"}) {
        for (const auto& file : std::filesystem::recursive_directory_iterator(shared(folder))) {
            const std::filesystem::path type = file.path().extension();
            if (type != ".glb" && type != ".gltf" && type != ".fbx") continue;
            Warnings warnings;
            Result<Model> model = read_model(file.path(), warnings);
            if (model && !model->clips.empty() && !model->meshes.empty())
                models.push_back(std::move(*model));
        }
    }
    return models;
}

}  // namespace

TEST(RebindAssets, EveryAnimatedModelPlaysAsBeforeOnItsOwnSkeleton) {
    NEED_SHARED();
    const std::vector<Model> models = animated_assets();
    EXPECT_GT(models.size(), 45);
    for (const Model& model : models) {
        SCOPED_TRACE(model.name);
        Warnings warnings;
        const Model worn = wear(skeleton_of(model), model, warnings);
        EXPECT_LT(gap(worn, model), 5e-6 * size_of(model));
        EXPECT_THAT(warnings, testing::Each(HasSubstr("no joint of")));
    }
}

TEST(RebindAssets, EachMeshStrippedOfAllElseStillPlaysAsBefore) {
    NEED_SHARED();
    for (Model& model : animated_assets()) {
        model.images.clear();
        model.materials.assign(model.materials.size(), {});
        model.clips.resize(std::min<std::size_t>(model.clips.size(), 3));
        for (Clip& clip : model.clips) {
            std::erase_if(clip.tracks,
                          [](const Track& t) { return t.property == Property::weights; });
        }
        const Model skeleton = skeleton_of(model);
        const double tolerance = 5e-6 * size_of(model);
        Model alone = model;
        for (const Mesh& mesh : model.meshes) {
            SCOPED_TRACE(model.name + " " + mesh.name);
            alone.meshes = {mesh};
            const Model part = stripped(alone, [](const Mesh&) { return true; });
            Warnings warnings;
            if (mesh.skin == none && !rebind(skeleton, part, {}, warnings)) {
                // Scenery is refused, since alone it is a prop with no rig.
                for (std::uint32_t c = 0; c < model.clips.size(); ++c) {
                    EXPECT_LT(glm::distance(reference_positions(alone, {c, 0.4F})[0],
                                            reference_positions(alone, {})[0]),
                              tolerance);
                }
                continue;
            }
            EXPECT_LT(gap(wear(skeleton, part, warnings), alone), tolerance);
        }
    }
}

TEST(RebindAssets, PartsOfOneFamilyAreWhereTheirOwnRigWouldPutThem) {
    NEED_SHARED();
    const std::string kaykit = "characters/kaykit-adventurers/";
    const std::string men = "modular/quaternius-men/";
    for (const auto& [base, other] : {std::pair{kaykit + "Knight.glb", kaykit + "Mage.glb#Mage_H*"},
                                      {men + "Worker.glb", men + "Punk.glb"},
                                      {men + "Punk.glb", men + "Casual_Hoodie.glb"},
                                      {men + "Casual_Hoodie.glb", men + "Worker.glb"}}) {
        const Model body = asset(base);
        const Model part = asset(other);
        Warnings warnings;
        EXPECT_LT(gap(wear(skeleton_of(body), part, warnings), playing(part, body)), 2e-5) << other;
        EXPECT_THAT(warnings, IsEmpty());
    }
}

TEST(RebindAssets, FantasyClothesInAnotherRestPosePlayAClipInAThird) {
    NEED_SHARED();
    const std::string folder = "modular/quaternius-fantasy/";
    const Model idle = asset(folder + "Idle_Loop.glb");
    Model body = asset(folder + "Superhero_Male_FullBody.gltf");
    Warnings warnings;
    must(add_clips(body, idle, warnings));
    warnings.clear();
    for (const char* name :
         {"Male_Ranger_Arms", "Male_Ranger_Body", "Male_Ranger_Legs", "Male_Ranger_Feet_Boots",
          "Male_Ranger_Head_Hood", "Male_Ranger_Acc_Pauldron", "Hair_Beard"}) {
        const Model whole = asset(folder + name + ".gltf");
        for (const Model& part : {whole, stripped(whole, [](const Mesh&) { return true; })}) {
            // The clothes play on the body's bones, with their own inverse binds.
            Model expected = playing(part, body);
            for (Node& node : expected.nodes) {
                const std::uint32_t same = index_of(body.nodes, node.name);
                if (same != none) node.rest = body.nodes[same].rest;
            }
            EXPECT_LT(gap(wear(skeleton_of(body), part, warnings), expected), 2e-5) << name;
        }
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST(RebindAssets, AClipOfAnotherBuildTurnsTheJointsAndKeepsTheBones) {
    NEED_SHARED();
    const Model idle = asset("modular/quaternius-fantasy/Idle_Loop.glb");
    Model body = asset("modular/quaternius-fantasy/Superhero_Male_FullBody.gltf");
    Warnings warnings;
    must(add_clips(body, idle, warnings));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("converted its tracks")));
    const std::vector<glm::dmat4> rest = reference_nodes(body, {});
    for (const float time : {0.0F, 0.71F, 1.9F}) {
        const std::vector<glm::dmat4> ours = reference_nodes(body, {0, time});
        const std::vector<glm::dmat4> theirs = reference_nodes(idle, {0, time});
        for (const std::uint32_t n : body.skins[0].joints) {
            const Node& node = body.nodes[n];
            SCOPED_TRACE(node.name);
            const glm::dmat4& driver = theirs.at(index_of(idle.nodes, node.name));
            for (const int axis : {0, 1})
                EXPECT_LT(glm::distance(ours[n][axis], driver[axis]), 1e-4);
            if (node.name == "root" || node.name == "pelvis") continue;
            EXPECT_NEAR(glm::distance(ours[n][3], ours[node.parent][3]),
                        glm::distance(rest[n][3], rest[node.parent][3]), 1e-4);
            if (node.name == "ball_l" || node.name == "ball_r") {
                EXPECT_NEAR(ours[n][3].y, rest[n][3].y, 0.005);
            }
        }
    }
}

TEST(RebindAssets, ClipsOfTheSameRigAreCopiedBitForBit) {
    NEED_SHARED();
    const Model mage = asset("characters/kaykit-adventurers/Mage.glb");
    Model knight = asset("characters/kaykit-adventurers/Knight.glb");
    const std::size_t own = knight.clips.size();
    Warnings warnings;
    must(add_clips(knight, mage, warnings));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("73 more are named")));
    ASSERT_EQ(knight.clips.size(), own + mage.clips.size());
    const auto motion = [](const Model& model, const Clip& clip) {
        std::vector<std::tuple<std::string, Property, Interpolation, std::vector<float>,
                               std::vector<float>>>
            all;
        all.reserve(clip.tracks.size());
        for (const Track& t : clip.tracks) {
            all.emplace_back(model.nodes[t.node].name, t.property, t.interpolation, t.times,
                             t.values);
        }
        return all;
    };
    for (std::size_t c = 0; c < mage.clips.size(); ++c) {
        EXPECT_TRUE(motion(knight, knight.clips[own + c]) == motion(mage, mage.clips[c])) << c;
    }
}

TEST(RebindAssets, ClipsOfAnotherKindOfCreatureAreRefused) {
    NEED_SHARED();
    const std::array wearers{asset("characters/kaykit-adventurers/Knight.glb"),
                             asset("modular/quaternius-men/Punk.glb"),
                             asset("modular/quaternius-fantasy/Idle_Loop.glb")};
    const std::array animals{asset("characters/fox/Fox.glb"),
                             asset("characters/horse/horse-animations.glb")};
    const auto expect_refusal = [](Model model, const Model& source) {
        Warnings warnings;
        EXPECT_THAT(message_of(add_clips(model, source, warnings)), HasSubstr("another skeleton"))
            << source.name << " on " << model.name;
    };
    for (const Model& animal : animals) {
        for (const Model& person : wearers) {
            expect_refusal(person, animal);
            expect_refusal(animal, person);
        }
    }
    expect_refusal(animals[0], animals[1]);
    expect_refusal(animals[1], animals[0]);
}

TEST(RebindAssets, AFootThatHangsFromTheRootStaysOnItsShin) {
    NEED_SHARED();
    Model punk = skeleton_of(asset("modular/quaternius-men/Punk.glb"));
    punk.clips.clear();
    Warnings warnings;
    must(add_clips(punk, asset("characters/zombie-fbx/ZombieSmooth.fbx"), warnings));
    const auto shin = [&](const Moment& moment) {
        const std::vector<glm::dmat4> world = reference_nodes(punk, moment);
        return glm::distance(world[index_of(punk.nodes, "LowerLeg.L")][3],
                             world[index_of(punk.nodes, "Foot.L")][3]);
    };
    for (std::uint32_t c = 0; c < punk.clips.size(); ++c) {
        EXPECT_NEAR(shin({c, 0.0F}), shin({}), 1e-3) << punk.clips[c].name;
        // `Body` holds both the hips and the thighs, and vertices too.
        const std::vector<glm::dmat4> world = reference_nodes(punk, {c, 0.0F});
        EXPECT_LT(glm::distance(world[index_of(punk.nodes, "Body")][3],
                                world[index_of(punk.nodes, "Hips")][3]),
                  0.1);
    }
}

TEST(RebindAssets, AJointThatHoldsTheHipsGivesThemItsWeights) {
    NEED_SHARED();
    const Model punk = asset("modular/quaternius-men/Punk.glb");
    for (const auto& [body, given] :
         {std::pair{"modular/quaternius-fantasy/Superhero_Male_FullBody.gltf",
                    "'Body' to 'pelvis'"},
          {"characters/zombie-fbx/ZombieSmooth.fbx", "'Body' to 'Hips'"}}) {
        Warnings warnings;
        must(rebind(skeleton_of(asset(body)), punk, {}, warnings));
        EXPECT_THAT(warnings, Contains(HasSubstr(given)));
    }
}

TEST(RebindAssets, RigsOfDifferentMakersFindEachOthersLimbs) {
    NEED_SHARED();
    struct Maker {
        const char* path;
        std::array<const char*, 6> joints;
    };
    const std::array<Maker, 6> makers{{
        {"characters/kaykit-adventurers/Knight.glb",
         {"hips", "head", "upperarm.l", "lowerarm.r", "upperleg.r", "lowerleg.l"}},
        {"modular/quaternius-men/Punk.glb",
         {"Hips", "Head", "UpperArm.L", "LowerArm.R", "UpperLeg.R", "LowerLeg.L"}},
        {"modular/quaternius-fantasy/Superhero_Male_FullBody.gltf",
         {"pelvis", "Head", "upperarm_l", "lowerarm_r", "thigh_r", "calf_l"}},
        {"characters/zombie-fbx/ZombieSmooth.fbx",
         {"Hips", "Head", "LeftArm", "RightForeArm", "RightUpLeg", "LeftLeg"}},
        {"characters/ufbx/maya_kenney_character_7700_binary.fbx",
         {"Hips", "Head", "LeftArm", "RightForeArm", "RightUpLeg", "LeftLeg"}},
        {"characters/robot-expressive/RobotExpressive.glb",
         {"Hips", "Head", "UpperArm.L", "LowerArm.R", "UpperLeg.R", "LowerLeg.L"}},
    }};
    std::vector<Model> models;
    for (const Maker& maker : makers) {
        Model& model = models.emplace_back(asset(maker.path));
        model.clips.resize(std::min<std::size_t>(model.clips.size(), 1));
    }
    for (std::size_t b = 0; b < makers.size(); ++b) {
        for (std::size_t p = 0; p < makers.size(); ++p) {
            if (models[p].clips.empty()) continue;
            SCOPED_TRACE(models[p].name + " on " + models[b].name);
            Model body = skeleton_of(models[b]);
            body.clips.clear();
            Warnings warnings;
            must(add_clips(body, models[p], warnings));
            const Moment moment{0, 0.4F * body.clips[0].duration};
            const auto bone = [&](const Model& model, const Maker& maker, std::size_t j) {
                const std::vector<glm::dmat4> world = reference_nodes(model, moment);
                const std::uint32_t node = index_of(model.nodes, maker.joints.at(j));
                return glm::normalize(world[node][3] - world[model.nodes[node].parent][3]);
            };
            for (const std::size_t j : {3, 5}) {
                EXPECT_GT(glm::dot(bone(body, makers.at(b), j), bone(models[p], makers.at(p), j)),
                          0.99)
                    << j;
            }
            must(rebind(body, models[p], {}, warnings));
        }
    }
}

}  // namespace populace::test
