// Replaces operator new for this program, which is why these tests have one of their own.
#include <cstdlib>
#include <new>

#include <glm/gtc/matrix_transform.hpp>

#include "capi/objects.h"
#include "populace/closet.h"
#include "populace/crowd.h"
#include "support/clad_arm.h"
#include "support/fields.h"
#include "support/swept.h"

namespace {

std::size_t allocations = 0;

void* counted(std::size_t bytes, std::size_t alignment) {
    ++allocations;
    void* memory = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

}  // namespace

// clang-format off
void* operator new(std::size_t bytes) { return counted(bytes, 16); }
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return counted(bytes, 16); }
void* operator new(std::size_t bytes, std::align_val_t to) { return counted(bytes, std::size_t(to)); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }
// clang-format on

namespace populace::test {

TEST(Allocation, NoneInAFrameOfWalkersAtEveryLevelOfDetail) {
    Model model = arm();
    model.clips.push_back({"go", 1.0F, {slide(0, {{0, 0, 0}, {0, 0, 1}}, 1.0F)}});
    const BakedCrowd baked = bake_one(model, {.lods = true});
    Crowd crowd = must(Crowd::create(baked, 10'000));
    const std::array<glm::vec3, 2> lane{{{0, 0, 0}, {900, 0, 0}}};
    must(crowd.add_lane(lane, true));
    SerialExecutor executor;
    const std::array views{glm::ortho(-999.0F, 999.0F, -9.0F, 9.0F, -9.0F, 9.0F),
                           glm::ortho(-99.0F, 99.0F, -9.0F, 9.0F, -9.0F, 9.0F)};
    DrawList list;
    must(crowd.collect(views, list, executor));

    const std::size_t before = allocations;
    for (int i = 0; i < 10'000; ++i) must(crowd.follow(must(crowd.add({0, {}, {2}})), 0, i));
    for (int frame = 0; frame < 20; ++frame) {
        crowd.advance(0.1F, executor);
        must(crowd.collect(views, list, executor, {{50 * frame, 0, 0}, 1e-3F}));
    }
    EXPECT_EQ(allocations, before);
    EXPECT_EQ(list.instances.size(), 10'000);
    EXPECT_LT(list.poses.size(), 5000) << "distant ones share";
}

TEST(Allocation, NoneInAFrameOfACrowdThatGrowsAndChanges) {
    const BakedCrowd baked = must(try_bake({arm(), random_figure(1, true)}));
    const std::size_t before_creating = allocations;
    Crowd crowd = must(Crowd::create(baked, 3000));
    ASSERT_GT(allocations, before_creating) << "the count does not work";
    SerialExecutor executor;
    const glm::mat4 view = glm::ortho(-10.0F, 10.0F, -10.0F, 10.0F, -10.0F, 10.0F);
    DrawList list;
    must(crowd.collect({&view, 1}, list, executor));

    const std::size_t before = allocations;
    for (std::uint32_t frame = 0; frame < 20; ++frame) {
        for (std::uint32_t i = 0; i < 200; ++i) {
            const MemberId id = must(crowd.add({i % 2}));
            must(crowd.move(id, {{1, 2, 3}}));
            must(crowd.play(id, {1}, 0.3F));
            must(crowd.set_speed(id, 2.0F));
            must(crowd.set_tint(id, {1, 0, 0}));
            must(crowd.set_face(id, none));
            must(crowd.show_part(id, i % 2, i % 3 == 0));
            must(crowd.socket(id, 1));
            if (i % 4 == 0) must(crowd.remove(id));
        }
        crowd.advance(0.016F, executor);
        must(crowd.collect({&view, 1}, list, executor));
    }
    EXPECT_EQ(allocations, before);
    EXPECT_EQ(list.instances.size(), 3000);
}

TEST(Allocation, NoneInAWarmSkinner) {
    const Model model = random_figure(4, true);
    Skinner skinner(model);
    SerialExecutor executor;
    const std::vector<Moment> moments{{0, 0.1F}, {1, 0.2F}};
    std::vector<PosedVertex> out(2 * skinner.vertex_count());
    must(skinner.skin({}, out, executor));
    const std::size_t before = allocations;
    must(skinner.skin(moments, out, executor));
    EXPECT_EQ(allocations, before);
}

TEST(Allocation, NoneWhenACrowdChangesItsOutfits) {
    const BakedCrowd baked = CladArm().bake();
    Crowd crowd = must(Crowd::create(baked, 100));
    SerialExecutor executor;
    const glm::mat4 everything(0.0F);
    DrawList list;
    must(crowd.collect({&everything, 1}, list, executor));
    Outfit outfit = must(default_outfit(baked.wardrobe));

    const std::size_t before = allocations;
    for (std::uint32_t i = 0; i < 100; ++i) {
        const MemberId id = must(crowd.add({}));
        must(crowd.get_outfit(id, outfit));
        outfit.slots[0] = i % 3 == 0 ? Choice{} : Choice{0, i % 2};
        must(crowd.dress(id, outfit));
        must(crowd.collect({&everything, 1}, list, executor));
    }
    EXPECT_EQ(allocations, before);
}

TEST(Allocation, NoneWhenAWarmAvatarSwapsMergesAndPoses) {
    const Model whole = random_figure(4, true);
    std::vector<FittedPart> parts;
    for (const Mesh& mesh : whole.meshes) {
        Model part = whole;
        part.meshes = {mesh};
        Warnings warnings;
        parts.push_back(must(fit_part(whole, part, warnings)));
    }
    Avatar avatar = must(Avatar::create(whole));
    must(avatar.play({0}));
    const auto change_everything = [&] {
        for (std::uint32_t turn = 0; turn < 24; ++turn) {
            avatar.set_mode(turn % 8 < 6 ? DressMode::merged : DressMode::shared);
            must(avatar.wear(turn % 3, parts[turn % parts.size()]));
            if (turn % 4 == 0) avatar.take_off((turn + 1) % 3);
            avatar.advance(0.1F);
            ASSERT_FALSE(avatar.pose().empty());
        }
    };
    change_everything();
    change_everything();
    const std::size_t before = allocations;
    change_everything();
    EXPECT_EQ(allocations, before);
}

TEST(Allocation, NoneWhenAWarmAvatarTakesOutfitsThatItNeverWore) {
    const Closet closet = must(Closet::create(CladArm().bake(), 0));
    Avatar avatar = must(Avatar::create(closet.skeleton()));
    Outfit outfit{{0, 0, glm::vec3(0.5F)}, {{0, 0, glm::vec3(0.5F)}}};
    for (const DressMode mode : {DressMode::shared, DressMode::merged}) {
        avatar.set_mode(mode);
        must(closet.dress(avatar, outfit));
        ASSERT_FALSE(avatar.pose().empty());
    }
    const std::size_t before = allocations;
    for (std::uint32_t i = 0; i < 100; ++i) {
        const glm::vec3 tint(1.0F - 0.01F * static_cast<float>(i));
        outfit.body.tint = tint;
        outfit.slots[0] = i % 3 == 0 ? Choice{} : Choice{0, i % 2, tint};
        avatar.set_mode(i % 5 < 3 ? DressMode::merged : DressMode::shared);
        must(closet.dress(avatar, outfit));
        must(avatar.socket(1));
        ASSERT_FALSE(avatar.pose().empty());
    }
    EXPECT_EQ(allocations, before);
}

TEST(Allocation, NoneWhileAControlPointOfASweepIsDragged) {
    const Profile road = must(Profile::create(road_section()));
    Curve curve = curve_through(helix(30, 1, 5, 9), CurveKind::smooth);
    Sweeper sweeper;
    SerialExecutor executor;
    std::vector<glm::vec3> positions(100'000);
    std::vector<glm::vec2> uvs(100'000);
    std::vector<std::uint32_t> indices(300'000);
    std::vector<Transform> props;
    int folds = 0;
    const auto drag = [&] {
        for (int step = 0; step < 20; ++step) {
            curve.points[4].position.x = -30 + 4 * step;
            folds +=
                must(sweeper.plan(road, curve, {.rail_v = true, .chunk_length = 50})).notes.empty()
                    ? 0
                    : 1;
            must(sweeper.write({.positions = positions, .uvs = uvs, .indices = indices}, executor));
            must(sweeper.place_props({}, props));
        }
    };
    drag();
    const std::size_t before = allocations;
    drag();
    EXPECT_EQ(allocations, before);
    EXPECT_GT(folds, 0);
}

TEST(Allocation, NoneInCullingBatchingOrMovingFootprints) {
    Field field = sown(ground_of({flat_land()}), {{.density = 0.05F}, {.density = 3}});
    field.reserve_footprints(40, 3);
    std::vector<PlantRange> ranges;
    ranges.reserve(4096);
    std::vector<glm::mat4> batch(1023);
    const std::array<glm::vec2, 3> corners{{{0, 0}, {9, 0}, {0, 9}}};
    const std::array<glm::ivec2, 3> cells{{{2, 2}, {0, 1}, {1, 1}}};
    const std::array<Footprint, 3> shapes{
        {{FootprintBox{{9, 5}}}, {FootprintPolygon{corners}}, {FootprintCells{cells, {3, 3}}}}};

    const std::size_t before = allocations;
    std::size_t matrices = 0;
    for (int frame = 0; frame < 60; ++frame) {
        const FootprintId id = must(field.add_footprint(shapes[frame % 3]));
        must(field.move_footprint(id, {frame - 30, 0, frame % 7 * 9 - 30},
                                  0.1F * static_cast<float>(frame)));
        if (frame % 2 == 0) must(field.remove_footprint(id));
        const FieldView view{.eye = {frame, 2, 0}};
        field.cull(view, ranges);
        matrices += PlantBatcher(field, view, ranges, 1).next(batch);
    }
    EXPECT_EQ(allocations, before);
    EXPECT_EQ(matrices, 60 * 1023);
    EXPECT_GT(field.hidden_count(), 1000);
}

TEST(Allocation, NoneInAWarmFrameThroughTheCLibrary) {
    const Objects o;
    const std::size_t before_making = allocations;
    PopulaceMember member = POPULACE_MEMBER_INIT;
    member.character = 2;
    const PopulaceMemberId id = o.add(member);
    const PopulaceFootprint house = POPULACE_FOOTPRINT_INIT;
    PopulaceFootprintId footprint;
    ok(populace_field_reserve_footprints(o.field, 1, 4));
    ASSERT_GT(allocations, before_making) << "the count does not reach into the library";
    ok(populace_field_add_footprint(o.field, &house, &footprint));

    std::array<float, 4000> floats{};
    const PopulaceSweepBuffers buffers{sizeof buffers, 1000, 0, floats.data()};
    const auto frame = [&](double x) {
        ok(populace_crowd_move(o.crowd, &id, &member.placement, 1));
        ok(populace_crowd_dress(o.crowd, &id, o.outfit, 2));
        ok(populace_crowd_advance(o.crowd, 0.1F, nullptr));
        o.collect();
        ok(populace_crowd_write_palettes(o.crowd, floats.data(), 100, nullptr));
        PopulaceAvatarPose pose = POPULACE_AVATAR_POSE_INIT;
        ok(populace_avatar_dress(o.avatar, o.outfit, 2));
        ok(populace_avatar_pose(o.avatar, &pose));
        const PopulaceCurvePoint path[]{{{x, 0, 0}, 0, 1, 0}, {{50, 0, 0}, 0, 1, 0}};
        PopulacePlantList plants = POPULACE_PLANT_LIST_INIT;
        ok(populace_field_move_footprint(o.field, &footprint, path[0].position, 0));
        ok(populace_field_collect(o.field, nullptr, nullptr, &plants));
        ok(populace_field_write_matrices(o.field, 0, 100, floats.data(), nullptr));
        PopulaceSweepPlan plan = POPULACE_SWEEP_PLAN_INIT;
        ok(populace_sweeper_plan(o.sweeper, o.profile, path, 2, nullptr, &plan));
        ok(populace_sweeper_write(o.sweeper, &buffers, nullptr));
    };
    frame(0);
    const std::size_t before = allocations;
    for (int x = 1; x < 10; ++x) frame(x);
    EXPECT_EQ(allocations, before);
}

}  // namespace populace::test
