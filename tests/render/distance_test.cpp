#include "render/meadow.h"
#include "render/views.h"

namespace populace::test {

TEST(Distance, AFarTreeIsABillboardOfTheSameSizeAndColour) {
    for (const char* name : {"oak", "spruce"}) {
        const PlantMesh tree = sample_plant(name);
        const auto last = static_cast<std::uint32_t>(tree.levels.size() - 1);
        EXPECT_EQ(tree.surfaces.back().mips.at(0).name, "billboard");
        EXPECT_LT(2 * tree.triangles(last), tree.triangles(last - 1) + 1);
        PlantMesh without = tree;
        without.levels.back() = 1e9F;
        std::vector<glm::vec4> sums;
        for (const PlantMesh& mesh : {tree, without}) {
            Meadow meadow(mesh, {.sway = 0, .thin_from = 1e4F, .thin_until = 2e4F});
            meadow.lighting.fog_distance = 1e6F;
            const float distance = 1.3F * tree.levels.back() * 128 / (2 * std::tan(0.3F));
            meadow.camera = {{0, 0, distance}, {0, 20, 0}};
            const Image sky = meadow.take();
            for (int i = -2; i <= 2; ++i)
                meadow.plant({i * distance / 10, 20, 0},
                             {.heading = static_cast<std::uint8_t>(50 * i)});
            const Image picture = meadow.take();
            EXPECT_EQ(meadow.report.triangles == 5 * tree.triangles(last), sums.empty());
            glm::vec4& sum = sums.emplace_back(0);
            for (std::size_t p = 0; p < sky.pixels.size(); ++p) {
                if (glm::distance(glm::vec3(picture.pixels[p]), glm::vec3(sky.pixels[p])) > 70)
                    sum += glm::vec4(glm::vec3(picture.pixels[p]), 1);
            }
        }
        EXPECT_NEAR(sums[0].w / sums[1].w, 1, 0.15) << name;
        EXPECT_LT(glm::distance(sums[0] / sums[0].w, sums[1] / sums[1].w), 20) << name;
    }
}

TEST(Distance, GroundOutOfViewIsNotDrawn) {
    const std::array ground{samples::valley_model(600, 150)};
    Renderer renderer =
        must(Renderer::create({.ground = ground}, {.width = 32, .height = 32, .shadow_side = 0}));
    const auto triangles = [&](float height) {
        return must(renderer.draw({{0, height, 1}, {}, 0.6F, 1, 5000}, {})).triangles;
    };
    EXPECT_EQ(triangles(2000), 2 * 150 * 150);
    EXPECT_THAT(triangles(60), AllOf(testing::Gt(0), testing::Lt(2 * 150 * 150 / 5)));
}

TEST(Distance, ShadowsStayPutWhileTheCameraCreeps) {
    for (const float distance : {8.0F, 120.0F, 700.0F}) {
        const render::Shot first({{0, 2, 0}, {0, 0, -9}}, {}, {}, {});
        for (int step = 1; step < 9; ++step) {
            const auto t = static_cast<float>(step);
            render::Shot a = first, b({{0.013F * t, 2, 0.2F * t}, {0.3F * t, 0, -9}}, {}, {}, {});
            a.fit_cascades(), b.fit_cascades();
            for (std::size_t view = 1; view < a.view_count; ++view) {
                // A point keeps its place within its texel, so the edge of its shadow cannot crawl.
                const glm::vec4 point(1, 0, -distance, 1);
                const glm::vec2 moved =
                    glm::vec2(a.views[view].to_clip * point - b.views[view].to_clip * point) *
                    1024.0F;
                ASSERT_LT(glm::length(moved - glm::round(moved)), 0.03F) << view;
            }
        }
    }
}

}  // namespace populace::test
