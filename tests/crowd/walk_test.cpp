#include "populace/crowd.h"
#include "samples/villagers.h"
#include "support/figures.h"

namespace populace::test {
namespace {

/// How far a joint of a villager moves over the ground while it is down, in the worst step.
float joint_slide(const BakedCrowd& baked, const char* joint, std::span<const glm::vec3> lane,
                  float speed, float scale) {
    const Character& who = baked.characters[0];
    const std::uint32_t clip = must(who.find_clip("walk"));
    Crowd crowd = must(Crowd::create(baked, 1));
    const MemberId id = must(crowd.add({0, {.scale = scale}, {clip, 0.0F, speed}}));
    must(crowd.follow(id, must(crowd.add_lane(lane, false)), 1.0));
    SerialExecutor executor;
    const std::uint32_t foot = must(who.find_socket(joint));
    std::vector<std::pair<float, glm::vec3>> track;  // Over the lane, and in the world.
    for (int frame = 0; frame < 800; ++frame) {
        crowd.advance(who.clips[clip].duration / speed / 100, executor);
        const glm::vec3 at = must(crowd.socket(id, foot))[3];
        const glm::vec4 own =
            glm::inverse(must(crowd.get(id)).placement.matrix()) * glm::vec4(at, 1);
        track.emplace_back(own.y, at);
    }
    const float floor =
        std::ranges::min(track, {}, [](const auto& item) { return item.first; }).first;
    float worst = 0;
    int planted = 0;
    Box step;
    for (const auto& [height, at] : track) {
        if (height > floor + 0.001F) {
            step = {};
            continue;
        }
        ++planted;
        step.add(at);
        worst = std::max(worst, glm::length(step.size()));
    }
    EXPECT_GT(planted, 100) << joint << " is down for part of each step";
    return worst;
}

/// A foot rests on its heel and then on its toes, so this counts the time on both twice.
float worst_slide(const BakedCrowd& baked, std::span<const glm::vec3> lane, float speed,
                  float scale) {
    return joint_slide(baked, "foot.l", lane, speed, scale) +
           joint_slide(baked, "toe.l", lane, speed, scale);
}

/// A block that moves 3 m along +X in its clip of 2 s.
Model glider() {
    Model model = model_of(box_mesh({-0.2F, 0, -0.2F}, {0.2F, 1, 0.2F}));
    model.clips = {{"go", 2.0F, {slide(0, {{0, 0, 0}, {3, 0, 0}}, 2.0F)}}, {"stay", 1.0F}};
    return model;
}

}  // namespace

TEST(Walking, TheGroundSpeedOfAClipInPlaceComesFromItsFeet) {
    for (const Encoding encoding : {Encoding::bone, Encoding::vertex}) {
        const BakedCrowd baked = bake_one(samples::villager_body(0, 0), {.encoding = encoding});
        for (const BakedClip& clip : baked.characters[0].clips) {
            const float speed = clip.name == "walk"  ? samples::walk_speed
                                : clip.name == "run" ? samples::run_speed
                                                     : 0;
            EXPECT_LE(glm::distance(clip.travel / clip.duration, {0, speed}), 0.02F * speed)
                << clip.name;
            EXPECT_EQ(clip.root_motion, glm::vec2(0));
        }
    }
}

TEST(Walking, APlantedFootSlidesLessThanTwoCentimetresAStep) {
    const BakedCrowd baked = bake_one(samples::villager_body(0, 0));
    std::vector<glm::vec3> bend;
    bend.reserve(40);
    for (int i = 0; i < 40; ++i)
        bend.emplace_back(15 * std::cos(i / 15.0), 0.1 * i, 15 * std::sin(i / 15.0));
    const std::array<glm::vec3, 2> straight{{{0, 0, 0}, {30, 0, 40}}};
    for (const auto& [speed, scale] : {std::pair(1.0F, 1.0F), {1.7F, 0.8F}, {0.5F, 1.2F}}) {
        const float flat = worst_slide(baked, straight, speed, scale),
                    bent = worst_slide(baked, bend, speed, scale);
        EXPECT_LT(std::max(flat, bent), 0.02F);
        std::printf("slide: %.1f mm on a straight, %.1f mm up a bend\n", 1000 * flat, 1000 * bent);
    }
    BakedCrowd hasty = baked;
    for (BakedClip& clip : hasty.characters[0].clips) clip.travel *= 1.2F;
    EXPECT_GT(worst_slide(hasty, straight, 1, 1), 0.03F) << "the measure sees a wrong speed";
}

TEST(Walking, RootMotionIsTurnedAlongTheLaneAndNotCountedTwice) {
    const BakedCrowd baked = bake_one(glider());
    EXPECT_LT(glm::distance(baked.characters[0].clips[0].root_motion, {3, 0}), 1e-3F);
    Crowd crowd = must(Crowd::create(baked, 1));
    const MemberId id = must(crowd.add({}));
    const std::array<glm::vec3, 2> lane{{{5, 1, 0}, {5, 1, -100}}};
    must(crowd.follow(id, must(crowd.add_lane(lane, false)), 2.0));
    SerialExecutor executor;
    for (int step = 1; step < 30; ++step) {
        crowd.advance(0.3F, executor);
        const glm::vec3 at = must(crowd.socket(id, 0))[3];
        ASSERT_LT(glm::distance(at, {5, 1, -2 - 0.45F * static_cast<float>(step)}), 2e-3F) << step;
    }
}

TEST(Walking, ALoopComesRoundAndMovingLeavesIt) {
    const BakedCrowd baked = bake_one(glider());
    Crowd crowd = must(Crowd::create(baked, 1));
    const MemberId id = must(crowd.add({}));
    const std::array<glm::vec3, 4> square{{{0, 0, 0}, {15, 0, 0}, {15, 0, 15}, {0, 0, 15}}};
    must(crowd.follow(id, must(crowd.add_lane(square, true)), 7.0));
    SerialExecutor executor;
    crowd.advance(400.0F, executor);
    EXPECT_LT(glm::distance(glm::vec3(must(crowd.socket(id, 0))[3]), {7, 0, 0}), 0.01F);
    must(crowd.move(id, {{1, 2, 3}}));
    crowd.advance(1.0F, executor);
    EXPECT_EQ(must(crowd.get(id)).placement.position, glm::vec3(1, 2, 3));
    EXPECT_FALSE(crowd.follow(id, 1, 0.0));
    EXPECT_FALSE(crowd.follow(id, 0, NAN));
    EXPECT_FALSE(crowd.add_lane(std::span(square).first(1), false));
}

}  // namespace populace::test
