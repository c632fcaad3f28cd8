#include <algorithm>
#include <cmath>

#include "support/fields.h"

namespace populace::test {
namespace {

ReprojectReport put_on(Field& field, const std::vector<Land>& lands) {
    SerialExecutor executor;
    return must(reproject(field, ground_of(lands), executor));
}

}  // namespace

TEST(Reproject, RaisesTheSamePlantsWithTheirLooks) {
    Field field = sown(ground_of({flat_land()}), {{.density = 1, .spacing = 0.5F}});
    auto expected = plants_of(field);
    for (const float y : {2.0F, 700.0F, -64.0F}) {
        const ReprojectReport report =
            put_on(field, {Land().floor(-50, -50, 0, 50, y).floor(0, -50, 50, 50, y)});
        for (Standing& plant : expected) plant.root.y = y;
        EXPECT_EQ(report.moved, expected.size());
        EXPECT_THAT(report.stranded, IsEmpty());
        EXPECT_TRUE(plants_of(field) == expected);
    }
}

TEST(Reproject, MovesOnlyWhatALocalChangeDisplacedAndTiltsIt) {
    Field field = sown(ground_of({flat_land()}), {{.density = 1}}, {{.tilt = 1}});
    const auto before = plants_of(field);
    EXPECT_NEAR(put_on(field, {ramp_land()}).moved, 5000, 60);
    const auto after = plants_of(field);
    ASSERT_EQ(after.size(), before.size());
    for (std::size_t i = 0; i < after.size(); ++i) {
        const glm::dvec3 root = before[i].root;
        if (root.x <= 0) {
            ASSERT_EQ(after[i], before[i]);
        }
        if (root.x < 0.01) continue;
        ASSERT_EQ(after[i].root, glm::dvec3(root.x, root.x, root.z));
        ASSERT_NEAR((after[i].looks.rotation() * glm::vec3(0, 1, 0)).x, -0.707F, 0.01F);
        ASSERT_EQ(after[i].looks.size, before[i].looks.size);
        ASSERT_EQ(after[i].looks.heading, before[i].looks.heading);
    }
}

TEST(Reproject, ChangesNothingOnTheSameRoughGround) {
    const Land land =
        hilly_land(60, [](float x, float z) { return 9 * std::sin(x) * std::cos(0.4F * z); });
    Field field = sown(ground_of({land}), {{.density = 1}}, {{.tilt = 1}});
    const ReprojectReport report = put_on(field, {land});
    EXPECT_GT(field.size(), 10'000);
    EXPECT_EQ(report.moved, 0);
    EXPECT_THAT(report.stranded, IsEmpty());
}

TEST(Reproject, KeepsEachPlantOnItsOwnStoreyOrWall) {
    const auto scene = [](float by) {
        return Land()
            .floor(-50, -50, 50, 50, by)
            .floor(-50, -5, 50, 5, 8 + by)
            .quad({by, 20, 20}, {by, 30, 20}, {by, 30, 40}, {by, 20, 40});
    };
    Field field = sown(ground_of({scene(0)}), {{.density = 1}}, {{.tilt = 1}});
    auto expected = plants_of(field);
    for (Standing& plant : expected) plant.root[plant.root.y >= 20 ? 0 : 1] += 1;
    std::sort(expected.begin(), expected.end());
    put_on(field, {scene(1)});
    EXPECT_TRUE(plants_of(field) == expected);
}

TEST(Reproject, DropsNoPlantOntoAnother) {
    for (const float spacing : {0.0F, 0.6F}) {
        Field field = sown(ground_of({bridge_land()}), {{.density = 1, .spacing = spacing}});
        const ReprojectReport report = put_on(field, {flat_land()});
        EXPECT_GT(report.stranded.size(), 500);
        must(field.apply({{}, report.stranded}));
        EXPECT_GE(least_gap(plants_of(field), plants_of(field)), std::max(spacing, 0.002F));
    }
}

TEST(Reproject, ListsThoseWithNowhereToStand) {
    Field field = sown(ground_of({flat_land()}), {{.density = 1, .slope = {0, 0.5F}}});
    const auto before = plants_of(field);
    Land house = Land().floor(-30, 0, -20, 10, 3);
    house.role = GroundRole::blocking;
    const Land smaller =
        Land().floor(-40, -50, 0, 50).quad({0, 0, -50}, {0, 0, 50}, {50, 50, 50}, {50, 50, -50});
    const ReprojectReport report = put_on(field, {smaller, house});
    EXPECT_TRUE(plants_of(field) == before);
    must(field.apply({{}, report.stranded}));
    EXPECT_TRUE(plants_of(field) == where(before, [](const Standing& p) {
                    const bool housed = std::abs(p.root.x + 25) <= 5 && std::abs(p.root.z - 5) <= 5;
                    return p.root.x >= -40.0025 && p.root.x <= 0.0035 && !housed;
                }));
}

}  // namespace populace::test
