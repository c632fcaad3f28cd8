#include "populace/crowd.h"
#include "populace/load.h"
#include "samples/villagers.h"
#include "support/fields.h"
#include "support/figures.h"
#include "support/swept.h"
#include "support/thread_executor.h"

namespace populace::test {
namespace {

template <class T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

BakedCrowd bake_on(unsigned threads) {
    const std::vector models{samples::villager({}), samples::villager({.body = 1, .skin_tone = 2}),
                             random_figure(1, true)};
    ThreadExecutor executor(threads);
    Warnings warnings;
    return must(bake(models, executor, warnings, {.clips = {"run", "first"}, .lods = true}));
}

DrawList frame_on(const BakedCrowd& baked, unsigned threads) {
    Crowd crowd = must(Crowd::create(baked, 20'000));
    must(crowd.add_lane(std::array<glm::vec3, 2>{{{0, 0, 0}, {90, 0, 9}}}, true));
    for (std::uint32_t i = 0; i < 20'000; ++i) {
        const MemberId id = must(crowd.add(
            {i % 3, {{static_cast<float>(i % 97), 0, 0}}, {0, 0.001F * static_cast<float>(i)}}));
        must(crowd.show_part(id, 1, i % 5 != 0));
        if (i % 2 == 0) must(crowd.follow(id, 0, i));
    }
    ThreadExecutor executor(threads);
    const glm::mat4 view = Transform{.scale = glm::vec3(0.02F)}.matrix();
    DrawList list;
    crowd.advance(0.1F, executor);
    must(crowd.collect({&view, 1}, list, executor, {.pixel_angle = 0.005F}));
    return list;
}

}  // namespace

TEST(Threads, ABakeIsTheSameOnAnyNumber) {
    const BakedCrowd one = bake_on(1);
    for (const unsigned threads : {2U, 8U}) {
        const BakedCrowd many = bake_on(threads);
        EXPECT_TRUE(one.animation == many.animation);
        EXPECT_TRUE(one.mesh.indices == many.mesh.indices);
        EXPECT_TRUE(same_bytes(one.mesh.uvs[0], many.mesh.uvs[0]));
        EXPECT_TRUE(same_bytes(one.images[0].pixels, many.images[0].pixels));
        EXPECT_EQ(one.characters[2].error, many.characters[2].error);
    }
}

TEST(Threads, AFrameIsTheSameOnAnyNumber) {
    const BakedCrowd baked =
        must(try_bake({arm(), random_figure(0), random_figure(1, true)}, {.lods = true}));
    const DrawList one = frame_on(baked, 1);
    const DrawList many = frame_on(baked, 8);
    EXPECT_GT(one.instances.size(), 5000);
    EXPECT_TRUE(same_bytes(one.instances, many.instances));
    EXPECT_TRUE(same_bytes(one.poses, many.poses));
    EXPECT_TRUE(same_bytes(one.order, many.order));
    EXPECT_TRUE(same_bytes(one.draws, many.draws));
}

TEST(Threads, SkinningIsTheSameOnAnyNumber) {
    const Model model = random_figure(6, true);
    Skinner skinner(model);
    std::vector<Moment> moments;
    moments.reserve(200);
    for (std::uint32_t i = 0; i < 200; ++i)
        moments.push_back({i % 2, 0.005F * static_cast<float>(i)});
    std::vector<PosedVertex> one(moments.size() * skinner.vertex_count());
    std::vector<PosedVertex> many = one;
    SerialExecutor serial;
    ThreadExecutor threads(8);
    must(skinner.skin(moments, one, serial));
    must(skinner.skin(moments, many, threads));
    EXPECT_TRUE(same_bytes(one, many));
}

TEST(Threads, DoNotChangeASweep) {
    const Curve curve = curve_through(helix(60, 3, 40, 40), CurveKind::smooth);
    const SweepOptions options{.segments = 100, .rail_v = true};
    ThreadExecutor threads(3);
    const Swept one(circle_section(), curve, options);
    const Swept many(circle_section(), curve, options, {}, &threads);
    ASSERT_GT(one.positions.size(), 100'000) << "smaller sweeps use one thread";
    EXPECT_TRUE(same_bytes(one.positions, many.positions) && same_bytes(one.normals, many.normals));
    EXPECT_TRUE(same_bytes(one.uvs, many.uvs) && same_bytes(one.indices, many.indices));
}

TEST(Threads, DoNotChangeAField) {
    const Ground ground = ground_of({hilly_land(200, hills)});
    const Ground lower =
        ground_of({hilly_land(190, [](float x, float z) { return hills(z, x) - 3; })});
    const auto made_on = [&](unsigned threads) {
        ThreadExecutor executor(threads);
        Field field = must(Field::create(
            {{},
             {{.density = 0.02F, .spacing = 4, .clearance = 1}, {.density = 1, .spacing = 0.5F}},
             {{}, {.layer = 1, .tilt = 1}}}));
        for (const std::uint32_t layer : {1, 0}) must(scatter(field, layer, ground, executor));
        must(field.apply({{}, must(reproject(field, lower, executor)).stranded}));
        executor.for_each(4, [&](std::size_t, unsigned) {
            EXPECT_TRUE(must(ground.pick({0, 99, 0}, {0, -1, 0})));
        });
        return save_field(must(load_field(save_field(field), executor)));
    };
    const std::vector<std::byte> one = made_on(1);
    EXPECT_GT(one.size(), 12 * 30'000);
    EXPECT_TRUE(made_on(2) == one && made_on(8) == one);
}

}  // namespace populace::test
