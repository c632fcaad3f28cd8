#include "meadow.h"
#include "render/frame.h"

namespace populace::test {
namespace {

constexpr glm::vec3 soil(0.3F, 0.2F, 0.1F);

}  // namespace

TEST(FieldPicture, DrawCallsDoNotGrowWithThePlantsAndALoopDrawsTheSame) {
    for (const std::uint32_t count : {50U, 3000U}) {
        Meadow meadow(plant_mesh_of(blade()));
        meadow.add_ground(soil);
        meadow.sow(count, 60.0F);
        const Image together = meadow.take();
        EXPECT_EQ(meadow.report.draw_calls, 3) << "plants, ground and sky";
        EXPECT_GT(meadow.report.plants, count / 50);
        meadow.renderer.reset();
        meadow.options.multi_draw = false;
        EXPECT_EQ(pixels_apart(meadow.take(), together, 0.0F), 0);
        EXPECT_GT(meadow.report.draw_calls, 3);
    }
}

TEST(FieldPicture, IsTheSameFiveThousandKilometresAway) {
    std::vector<Image> pictures;
    for (const double away : {0.0, 305.0 * 16384}) {
        Meadow meadow(plant_mesh_of(blade()));
        meadow.camera.origin = {away, 0.0, -away};
        meadow.add_ground(soil);
        meadow.sow(100, 20.0F);
        pictures.push_back(meadow.take());
        EXPECT_GT(meadow.report.plants, 10);
    }
    EXPECT_EQ(pixels_apart(pictures[0], pictures[1], 2.0F), 0);
}

TEST(FieldPicture, UploadsACellWhenItIsFirstSeenAndWhenItChanges) {
    Meadow meadow(plant_mesh_of(blade()));
    for (const double z : {-2.0, -3.0, -20.0, 50.0}) meadow.plant({1, 0, z});
    render::Frame frame = must(render::Frame::create(meadow.scene(), meadow.options));
    SerialExecutor executor;
    const auto uploaded = [&] {
        must(frame.draw(nullptr, meadow.camera, {}, {}, executor));
        return frame.uploaded();
    };
    EXPECT_EQ(uploaded(), 3);
    EXPECT_EQ(uploaded(), 3);
    meadow.plant({2, 0, -21});
    EXPECT_EQ(uploaded(), 5);
}

TEST(FieldPicture, AFootprintHidesPlantsUntilItLeaves) {
    Meadow meadow(plant_mesh_of(blade()));
    meadow.sow(200, 8.0F);
    const Image before = meadow.take();
    const FootprintId id = must(meadow.field.add_footprint({FootprintBox{{4.0F, 8.0F}}}));
    EXPECT_GT(pixels_apart(meadow.take(), before), 2000);
    must(meadow.field.remove_footprint(id));
    EXPECT_EQ(pixels_apart(meadow.take(), before, 0.0F), 0);
}

TEST(FieldPicture, EachTierDropsItsShare) {
    for (const FoliageQuality quality :
         {FoliageQuality::high, FoliageQuality::medium, FoliageQuality::low, FoliageQuality::off}) {
        SCOPED_TRACE(static_cast<int>(quality));
        Meadow meadow(plant_mesh_of(blade({0, 0.6F, 0})), {.ground_blend = 0.5F});
        meadow.add_ground({0.6F, 0, 0});
        meadow.plant({0.0, 0.0, 0.0});
        ASSERT_GT(Thinning::of(meadow.field.setup().species[0], 0.6F, 0.6F)
                      .growth(meadow.field.cell(0).plants[0], 7.0F),
                  0.9F);
        meadow.options.shadow_side = 1024;
        meadow.options.foliage = quality;
        meadow.lighting.to_sun = {0, 1, -1};
        const Image picture = meadow.take();
        const bool high = quality == FoliageQuality::high;
        EXPECT_EQ(pixels_apart(picture, meadow.take({.time = 2.0})) > 0, high) << "wind";
        EXPECT_EQ(meadow.at(picture, {0, 0, 0.5F}).r + 30 < meadow.at(picture, {1.2F, 0, 0.5F}).r,
                  high)
            << "shadow";
        const glm::ivec3 root = meadow.at(picture, {0, 0.06F, 0});
        const glm::ivec3 tip = meadow.at(picture, {0, 0.8F, 0});
        EXPECT_EQ(root.g > root.r, quality == FoliageQuality::low) << "ground blend";
        EXPECT_EQ(tip.g > tip.r, quality != FoliageQuality::off);

        meadow.sow(1000, 100.0F);
        meadow.camera = {{0, 20, 0}, {}, 2.4F};
        meadow.take();
        if (quality >= FoliageQuality::medium) {
            EXPECT_GT(meadow.report.plants, 950);
        }
        if (quality == FoliageQuality::low) {
            EXPECT_LT(meadow.report.plants, 750);
        }
    }
}

TEST(FieldPicture, RootsTakeTheColourOfTheTextureOrDeckThatTheyStandOn) {
    Meadow meadow(plant_mesh_of(blade({0, 0.6F, 0})), {.ground_blend = 0.5F});
    Model& floor = meadow.add_ground(glm::vec3(1.0F));
    floor.images = {solid_image(64, {200, 0, 0, 255})};
    for (std::size_t i = 0; i < 64 * 64; ++i) {
        if (i % 64 >= 32) floor.images[0].pixels[i] = {0, 0, 200, 255};
    }
    floor.materials[0].base_color_map = Texture{};
    Mesh& top = floor.meshes[0];
    for (std::size_t v = 0; v < top.positions.size(); ++v)
        top.uvs[0][v] = {top.positions[v].x / 200 + 0.5F, 0.5F};
    meadow.add_ground({0.6F, 0.0F, 0.6F}, 5.0F);
    const auto root_at = [&](const glm::vec3& root) {
        meadow.plant(root);
        meadow.camera = {root + glm::vec3(0, 0.5F, 3), root};
        const glm::ivec3 seen = meadow.at(meadow.take(), root + glm::vec3(0, 0.04F, 0));
        return glm::greaterThan(2 * seen, glm::ivec3(std::max({seen.r, seen.g, seen.b, 160})));
    };
    EXPECT_EQ(root_at({-20, 0, 0}), glm::bvec3(true, false, false));
    EXPECT_EQ(root_at({20, 0, 0}), glm::bvec3(false, false, true));
    EXPECT_EQ(root_at({20, 5, 0}), glm::bvec3(true, false, true));
}

TEST(FieldPicture, FarGroundTakesTheColourOfThePlantsThatHaveThinnedOut) {
    Meadow meadow(plant_mesh_of(blade({0, 0.6F, 0})), {.thin_from = 5.0F, .thin_until = 20.0F});
    meadow.add_ground({0.6F, 0, 0});
    meadow.sow(2000, 16.0F);
    EXPECT_NEAR(meadow.plants[0].cover, 0.4F, 0.15F);
    meadow.camera = {{0, 40, 60}, {}};
    const Image picture = meadow.take();
    EXPECT_EQ(meadow.report.plants, 0);
    EXPECT_GT(meadow.at(picture, {}).g, meadow.at(picture, {}).r + 50);
    EXPECT_LT(meadow.at(picture, {16, 0, 0}).g + 50, meadow.at(picture, {16, 0, 0}).r);
}

TEST(FieldPicture, CascadesMoveByWholeTexelsAndKeepTheirSize) {
    const auto texel_of_a_point = [](const Camera& camera, std::size_t view) {
        render::Shot shot(camera, {}, {}, {});
        shot.fit_cascades();
        const glm::vec3 point(glm::dvec3(5e6, 0.0, 5e6) - camera.origin);
        return 1024.0F * glm::vec2(shot.views[view].to_clip * glm::vec4(point, 1.0F));
    };
    const Camera first{.origin = {5e6, 0.0, 5e6}};
    const Camera second{
        .eye = {0.3F, 2.1F, 7.7F}, .look_at = {4, 0, 1}, .origin = {5e6 + 0.123, 0.5, 5e6 - 1.71}};
    for (std::size_t view = 1; view <= render::cascade_count; ++view) {
        const glm::vec2 shift = texel_of_a_point(second, view) - texel_of_a_point(first, view);
        EXPECT_GT(glm::length(shift), 0.5F);
        EXPECT_LT(glm::distance(shift, glm::round(shift)), 0.01F) << view;
    }
}

TEST(FieldPicture, PropsAndCrowdsShareTheFrameAndCastShadowsNearAndFar) {
    Meadow meadow(plant_mesh_of(blade()));
    meadow.add_ground(soil);
    meadow.plant({-12, 0, 0});
    Model block = model_of(box_mesh({2, 8, -2}, {6, 9, 2}));
    const std::array props{block};
    block.clips = {{"still"}};
    const BakedCrowd baked = bake_one(block);
    Crowd crowd = must(Crowd::create(baked, 1));
    must(crowd.add({0, {{-8, 0, 0}}}));
    meadow.options.shadow_side = 2048;
    Renderer renderer = must(Renderer::create(
        {&baked, &meadow.field, meadow.plants, meadow.ground, props}, meadow.options));
    SerialExecutor executor;
    for (const float distance : {30.0F, 400.0F}) {
        meadow.camera = {
            glm::vec3(0, 0.6F, 0.8F) * distance, {}, 2 * std::atan(14 / distance), 1.0F};
        const FrameReport report = must(renderer.draw(
            crowd, meadow.camera, {.to_sun = {0, 1, 0}, .fog_distance = 1e5F}, executor));
        const Image picture = renderer.picture();
        EXPECT_EQ(report.draw_calls, distance < 100 ? 5 : 4);
        for (const float x : {-4.0F, 4.0F})
            EXPECT_LT(meadow.at(picture, {x, 0, 0}).r + 30, meadow.at(picture, {0, 0, 6}).r) << x;
    }
}

TEST(FieldPicture, WhatDoesNotFitTogetherIsAnError) {
    Meadow meadow(plant_mesh_of(blade()));
    EXPECT_THAT(message_of(Renderer::create({nullptr, &meadow.field}, meadow.options)),
                HasSubstr("make_plant_mesh"));
    Renderer renderer = must(Renderer::create(meadow.scene(), meadow.options));
    EXPECT_THAT(message_of(renderer.draw({}, {}, {.strength = 2.0F})), HasSubstr("wind"));
}

}  // namespace populace::test
