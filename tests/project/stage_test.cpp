#include "project/stage.h"

#include <set>

#include "populace/internal/inspect.h"
#include "project/casting.h"
#include "support/figures.h"

namespace populace::test {
namespace {

Model armed() {
    Model model = arm();
    attach(model, "axe", 2, {}, box_mesh({0, 0, 0}, {0.1F, 0.4F, 0.1F}));
    return model;
}

DrawList seen_on(project::Stage& stage, float aspect) {
    SerialExecutor executor;
    DrawList list;
    const glm::mat4 view = stage.camera.to_clip(aspect);
    must(stage.crowd.collect({&view, 1}, list, executor));
    return list;
}

}  // namespace

TEST(Stage, PrefersIdleAndWalkingClips) {
    const std::vector<std::string> kaykit{"Death_A",   "Idle",      "Lie_Idle",
                                          "Running_A", "Walking_A", "Walking_Backwards"};
    EXPECT_THAT(choose_clips(kaykit, {}), ElementsAre(1, 4));
    EXPECT_THAT(choose_clips(kaykit, std::vector<std::string>{"Run*"}), ElementsAre(3));
    EXPECT_THAT(choose_clips(std::vector<std::string>{"Death", "Dance"}, {}), ElementsAre(1));
    EXPECT_THAT(choose_clips(std::vector<std::string>{"Death"}, {}), ElementsAre(0));
}

TEST(Stage, EveryMemberIsInThePictureWithOnePropInHand) {
    const BakedCrowd baked = bake_one(armed());
    for (const float aspect : {16.0F / 9, 0.5F}) {
        for (const std::uint32_t count : {1U, 5U, 40U, 59U, 60U, 3000U}) {
            Warnings warnings;
            project::Stage stage =
                must(project::set_stage(baked, {.count = count}, aspect, 0.0F, warnings));
            const DrawList list = seen_on(stage, aspect);
            ASSERT_EQ(list.instances.size(), count);
            for (const DrawInstance& instance : list.instances) {
                const glm::vec4 feet = stage.camera.to_clip(aspect) *
                                       glm::vec4(instance.rows[0].w, 0, instance.rows[2].w, 1);
                ASSERT_LT(std::max(std::abs(feet.x), std::abs(feet.y)), 1.1F * feet.w) << count;
            }
            std::size_t triangles = 0;
            for (const Draw& draw : list.draws)
                triangles += draw.index_count / 3 * draw.instance_count;
            EXPECT_EQ(triangles, count * (32 + 12));
        }
    }
}

TEST(Stage, MembersDifferAndTheSeedDecidesHow) {
    const BakedCrowd baked = must(try_bake({arm(), armed()}));
    const auto times = [&](std::uint64_t seed) {
        Warnings warnings;
        project::Stage stage =
            must(project::set_stage(baked, {.count = 50, .seed = seed}, 1.0F, 0.0F, warnings));
        std::set<std::tuple<std::uint32_t, std::uint32_t, float>> found;
        for (const DrawPose& pose : seen_on(stage, 1.0F).poses)
            found.emplace(pose.character, pose.current.address, pose.current.time);
        return found;
    };
    EXPECT_EQ(times(1).size(), 50);
    EXPECT_EQ(times(1), times(1));
    EXPECT_NE(times(1), times(2));
}

TEST(Stage, AGiantAmongPeopleIsShrunkWithAWarning) {
    Model giant = model_of(box_mesh({0, 0, 0}, {50, 180, 50}), "giant");
    giant.clips = {{"still"}};
    const BakedCrowd baked = must(try_bake({giant, arm()}));
    Warnings warnings;
    EXPECT_LT(must(project::set_stage(baked, {}, 1.0F, 0.0F, warnings)).crowd.bounds().max.y, 3.0F);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("giant: it is 180 m")));
}

TEST(Troubles, AreFoundAndOnlyWhereTheyAre) {
    Model sound = arm();
    sound.images = {solid_image(2, {})};
    sound.materials[0].base_color_map = Texture{};
    EXPECT_THAT(find_troubles(sound), IsEmpty());
    EXPECT_THAT(find_troubles(armed()),
                AllOf(Contains(HasSubstr("--texture")), Contains(HasSubstr("'axe' and 'sword'"))));
    EXPECT_THAT(find_troubles(random_figure(1, true)), Contains(HasSubstr("morphs")));
    sound.nodes[0].rest.scale = glm::vec3(100.0F);
    sound.materials[0].base_color_map->scale = {9, 1};
    sound.materials[0].alpha_mode = AlphaMode::blend;
    EXPECT_THAT(find_troubles(sound),
                ElementsAre(HasSubstr("metre"), HasSubstr("blended"), HasSubstr("repeat")));
}

}  // namespace populace::test
