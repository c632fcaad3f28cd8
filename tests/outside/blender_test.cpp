#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>

#include "populace/model_io.h"
#include "support/reference.h"
#include "support/testing.h"

namespace populace::test {
namespace {

using Points = std::vector<glm::dvec3>;

/// The furthest that a point of `from` lies from its nearest in `to`.
double furthest(const Points& from, Points to) {
    std::ranges::sort(to, {}, [](const glm::dvec3& p) { return p.y; });
    double worst = 0.0;
    for (const glm::dvec3& point : from) {
        const auto level = std::partition_point(to.begin(), to.end(),
                                                [&](const glm::dvec3& p) { return p.y < point.y; });
        double best = HUGE_VAL;
        for (auto up = level; up != to.end() && up->y - point.y < best; ++up) {
            best = std::min(best, glm::distance(point, *up));
        }
        for (auto down = level; down != to.begin() && point.y - down[-1].y < best; --down) {
            best = std::min(best, glm::distance(point, down[-1]));
        }
        worst = std::max(worst, best);
    }
    return worst;
}

/// Of the skinned meshes at rest, which leaves out scenery.
double height_of(Model model) {
    std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.skin == none; });
    Box box;
    for (const glm::dvec3& point : reference_positions(model, {})) box.add(glm::vec3(point));
    return box.size().y;
}

/// The worst distance from Blender's vertices, in mm for a character 1.8 m tall.
struct Errors {
    double on_frames = 0.0;
    double between_frames = 0.0;
};

Errors compare_with_blender(const char* asset, float frames_per_second) {
    const auto path = shared("assets/characters") / asset;
    Warnings warnings;
    const Model model = must(read_model(path, warnings));
    EXPECT_THAT(model.clips, Not(IsEmpty()));

    const TempFolder folder;
    const std::string script = POPULACE_SOURCE_DIR "/tests/outside/blender_pose.py";
    std::vector<std::string> command{"blender", "-b", "--python-exit-code", "1", "-P", script,
                                     "--",      path, folder / "poses"};
    std::vector<Moment> moments;  // On a frame, then between two, in turn.
    for (std::uint32_t clip = 0; clip < model.clips.size(); ++clip) {
        const float frames = model.clips[clip].duration * frames_per_second;
        for (const float share : {0.0F, 0.2F, 0.45F, 0.7F, 0.9F}) {
            for (const float part : {0.0F, 0.4F}) {
                moments.push_back({clip, (std::floor(share * frames) + part) / frames_per_second});
                command.push_back(model.clips[clip].name);
                command.push_back(std::to_string(moments.back().time));
            }
        }
    }
    const Outcome outcome = run(command);
    if (outcome.status != 0) throw std::runtime_error("Blender: " + outcome.out + outcome.err);

    Errors errors;
    const double to_mm = 1800.0 / height_of(model);
    std::ifstream poses(folder / "poses");
    for (std::size_t i = 0; i < moments.size(); ++i) {
        std::size_t count = 0;
        poses >> count;
        Points theirs(count);
        for (glm::dvec3& point : theirs) poses >> point.x >> point.y >> point.z;
        const Points ours = reference_positions(model, moments[i]);
        double& worst = i % 2 == 0 ? errors.on_frames : errors.between_frames;
        worst = std::max({worst, to_mm * furthest(ours, theirs), to_mm * furthest(theirs, ours)});
    }
    std::cout << asset << ": " << errors.on_frames << " mm on frames, " << errors.between_frames
              << " mm between\n";
    return errors;
}

TEST(Blender, AgreesOnSkinBlendShapesAndScenery) {
    NEED_SHARED();
    const Errors mm = compare_with_blender("ufbx/blender_293_barbarian_7400_binary.fbx", 24.0F);
    EXPECT_LT(mm.on_frames, 0.1);
    EXPECT_LT(mm.between_frames, 1.0);
}

TEST(Blender, AgreesOnAMayaCharacter) {
    NEED_SHARED();
    const Errors mm = compare_with_blender("ufbx/maya_kenney_character_7700_binary.fbx", 24.0F);
    EXPECT_LT(mm.on_frames, 0.1);
    EXPECT_LT(mm.between_frames, 1.0);
}

TEST(Blender, AgreesOnEveryTakeWithFiveInfluences) {
    NEED_SHARED();
    const Errors mm = compare_with_blender("zombie-fbx/ZombieSmooth.fbx", 24.0F);
    EXPECT_LT(mm.on_frames, 0.1);
    EXPECT_LT(mm.between_frames, 1.0);
}

}  // namespace
}  // namespace populace::test
