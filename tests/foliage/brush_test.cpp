#include <algorithm>
#include <cmath>
#include <random>

#include "support/fields.h"

namespace populace::test {
namespace {

double from_middle(const Standing& plant) {
    return glm::length(plant.root);
}

double density_within(const Field& field, double from, double to) {
    const auto ring = where(plants_of(field),
                            [&](auto& p) { return from_middle(p) >= from && from_middle(p) < to; });
    return static_cast<double>(ring.size()) / (glm::pi<double>() * (to * to - from * from));
}

}  // namespace

TEST(Brush, PaintsOnlyTheSurfaceUnderTheCursor) {
    const Ground ground = ground_of({bridge_land()});
    for (const float radius : {4.0F, 20.0F}) {
        Field field = sown(ground, {{}});
        drawn(field, ground, {.radius = radius, .density = 20}, {{0, 8, 0}});
        EXPECT_NEAR(field.size(), radius == 4 ? 1005 : 7916, radius == 4 ? 30 : 100);
        EXPECT_THAT(where(plants_of(field), [](auto& p) { return p.root.y != 8; }), IsEmpty());

        const auto deck = plants_of(field);
        drawn(field, ground, {.radius = 20, .density = 5}, {{0, 0, 0}});
        EXPECT_NEAR(field.size() - deck.size(), 6283, 100)
            << "the deck's plants do not count below";
        drawn(field, ground, {.tool = BrushTool::erase, .radius = 30}, {{0, 0, 0}});
        EXPECT_TRUE(plants_of(field) == deck);
    }
}

TEST(Brush, CrossesToTheNextTileOfATerrain) {
    const Ground ground =
        ground_of({Land().floor(-50, -50, 0, 50), Land().floor(0.01F, -47, 50, 51, 0.02F)});
    Field field = sown(ground, {{}});
    drawn(field, ground, {.radius = 10, .density = 5}, {{-1, 0, 0}});
    EXPECT_NEAR(field.size(), 1571, 40);
}

TEST(Brush, FillsUpToTheDensityAndNoFurther) {
    const Ground ground = ground_of({flat_land()});
    for (const float spacing : {0.0F, 0.18F}) {
        Field field = sown(ground, {{.density = 4, .spacing = spacing}});
        const Brush brush{.radius = 10, .density = 10};
        EXPECT_LT(drawn(field, ground, {.radius = 10, .density = 4}, {{0, 0, 0}}).added.size(), 30);
        drawn(field, ground, brush, {{0, 0, 0}});
        EXPECT_NEAR(density_within(field, 0, 10), 10, 0.2);
        EXPECT_THAT(drawn(field, ground, brush, {{0, 0, 0}}).added, IsEmpty());
        EXPECT_THAT(drawn(field, ground, {.radius = 10, .density = 6}, {{0, 0, 0}}).added,
                    IsEmpty());
        for (int pass = 0; pass < 6; ++pass)
            drawn(field, ground, {.radius = 3, .density = 10},
                  {{-9, 0, pass - 3.3}, {9, 0, 2.1 - pass}});
        EXPECT_NEAR(density_within(field, 0, 6), 10, 0.5);
        EXPECT_NEAR(density_within(field, 14, 30), 4, 0.1);
        EXPECT_GE(least_gap(plants_of(field), plants_of(field)), std::max(spacing, 0.002F));
    }
}

TEST(Brush, SmallDabsOfSparsePlantsAddUpToTheDensity) {
    const Ground ground = ground_of({flat_land()});
    std::vector<glm::dvec3> scribble;
    for (int row = -12; row <= 12; ++row)
        scribble.insert(scribble.end(), {{-50, 0, 4 * row}, {50, 0, 4 * row + 2}});
    for (const float spacing : {0.0F, 2.0F}) {
        for (const float before : {0.0F, 0.03F, 0.049F, 0.05F}) {
            Field field = sown(ground, {{.density = before, .spacing = spacing}});
            for (const float radius : {3.0F, 4.3F})
                drawn(field, ground, {.radius = radius, .density = 0.05F}, scribble);
            EXPECT_NEAR(field.size(), 500, 35) << spacing << " m apart, from " << before;
        }
    }
}

TEST(Brush, ASmallBrushRefillsAClearingInAThickerWood) {
    const Ground ground = ground_of({flat_land()});
    Field field = sown(ground, {{.density = 0.2F}});
    drawn(field, ground, {.tool = BrushTool::erase, .radius = 16}, {{0, 0, 0}});
    for (int z = -10; z <= 10; z += 2)
        drawn(field, ground, {.radius = 3, .density = 0.05F}, {{-10, 0, z}, {10, 0, z}});
    EXPECT_NEAR(density_within(field, 0, 10), 0.05, 0.015);
}

TEST(Brush, CountsItsSpeciesTogetherWhateverTheirSpacings) {
    const Ground ground = ground_of({flat_land()});
    Field field = sown(ground, {{}}, {{}, {.spacing = 0.05F}});
    drawn(field, ground, {.radius = 10, .density = 10, .species = {0}}, {{0, 0, 0}});
    drawn(field, ground, {.radius = 10, .density = 10}, {{0, 0, 0}});
    EXPECT_NEAR(density_within(field, 0, 10), 10, 0.4);
}

TEST(Brush, LeavesALowDeckAtItsEdgeAlone) {
    const Ground ground = ground_of({flat_land(), Land().floor(6, -9, 20, 9, 1)});
    Field field = sown(ground, {{}});
    drawn(field, ground, {.radius = 10, .density = 5}, {{0, 0, 0}});
    EXPECT_NEAR(field.size(), 1571, 40);
    EXPECT_THAT(where(plants_of(field), [](auto& p) { return p.root.y != 0; }), IsEmpty());
}

TEST(Brush, RefillsABarePatchBesideALushOne) {
    const Ground ground = ground_of({flat_land()});
    Field field =
        sown(ground, {{.density = 20, .keep_in = {{{-20, -20}, {20, -20}, {20, 20}, {-20, 20}}}}});
    drawn(field, ground, {.tool = BrushTool::erase, .radius = 8}, {{0, 0, 0}});
    EXPECT_EQ(density_within(field, 0, 8), 0);
    drawn(field, ground, {.radius = 15, .density = 8}, {{0, 0, 0}});
    EXPECT_NEAR(density_within(field, 0, 6), 8, 0.5);
    EXPECT_NEAR(density_within(field, 10, 15), 20, 0.3);
}

TEST(Brush, FadesOverItsFalloff) {
    const Ground ground = ground_of({flat_land()});
    Field field = sown(ground, {{}});
    drawn(field, ground, {.radius = 20, .density = 10, .falloff = 0.5F}, {{0, 0, 0}});
    EXPECT_NEAR(density_within(field, 0, 10), 10, 0.2);
    EXPECT_NEAR(density_within(field, 14, 16), 5, 0.4);
    EXPECT_LT(density_within(field, 19, 20), 0.3);
    drawn(field, ground, {.tool = BrushTool::erase, .radius = 10, .falloff = 1}, {{0, 0, 0}});
    EXPECT_LT(density_within(field, 0, 2), 1.2);
    EXPECT_NEAR(density_within(field, 4, 6), 5, 0.6);
}

TEST(Brush, AFastDragLeavesNoGapsOverHills) {
    const Ground ground = ground_of({hilly_land(100, hills)});
    Field field = sown(ground, {{}});
    drawn(field, ground, {.radius = 1.5F, .density = 30},
          {{-45, hills(-45, 0), 0}, {45, hills(45, 0), 0}});
    const auto middle = where(plants_of(field), [](auto& p) { return std::abs(p.root.z) < 1; });
    for (int x = -45; x < 45; ++x)
        EXPECT_GT(where(middle, [&](auto& p) { return std::floor(p.root.x) == x; }).size(), 45)
            << x;
}

TEST(Brush, WorksOnTheChosenSpeciesAlone) {
    const Ground ground = ground_of({flat_land()});
    Field field = sown(ground, {{.density = 2}}, {{}, {.share = 0}});
    const auto before = plants_of(field);
    drawn(field, ground, {.radius = 10, .density = 1, .scale = Interval{2, 3}, .species = {1}},
          {{0, 0, 0}});
    const auto flowers = where(plants_of(field), [](auto& p) { return p.species == 1; });
    EXPECT_NEAR(flowers.size(), 314, 15);
    EXPECT_THAT(where(flowers, [](auto& p) { return p.looks.scale() < 2 || p.looks.scale() > 3; }),
                IsEmpty());
    drawn(field, ground, {.tool = BrushTool::erase, .radius = 12, .species = {1}}, {{0, 0, 0}});
    EXPECT_TRUE(plants_of(field) == before);
}

TEST(Brush, PlacesOnePlantWithinTwoMillimetresAndClearsRoundIt) {
    Land land = flat_land();
    land.offset = {7'000'000.123, 3000.4567, -6'000'000.789};
    const Ground ground = ground_of({land});
    Field field = sown(ground, {{.clearance = 2}, {.density = 3}});
    const glm::dvec3 at = land.offset + glm::dvec3(1.23456, 0, -7.65432);
    const FieldEdit edit =
        drawn(field, ground, {.tool = BrushTool::place, .species = {0}}, {at, at});
    ASSERT_EQ(edit.added.size(), 1);
    EXPECT_LT(glm::distance(field.root(edit.added[0]), at), 0.002);
    EXPECT_NEAR(edit.removed.size(), 38, 8);
    drawn(field, ground, {.radius = 5, .density = 6, .species = {1}}, {at});
    EXPECT_EQ(
        where(plants_of(field), [&](auto& p) { return glm::distance(p.root, at) < 1.99; }).size(),
        1);
}

TEST(Brush, ReappliesSettingsAndLeavesTheRoots) {
    const Ground ground = ground_of({ramp_land()});
    Field field = sown(ground, {{.density = 1}});
    const Brush brush{.tool = BrushTool::reapply, .radius = 10};
    const glm::dvec3 at(20, 20, 0);
    EXPECT_THAT(drawn(field, ground, brush, {at}).removed, IsEmpty());
    const auto before = plants_of(field);
    FieldSetup setup = field.setup();
    setup.species[0].scale = {4, 4};
    setup.species[0].tilt = 1;
    must(field.set_setup(setup));
    drawn(field, ground, brush, {at});
    const auto after = plants_of(field);
    ASSERT_EQ(after.size(), before.size());
    for (std::size_t i = 0; i < after.size(); ++i) {
        ASSERT_EQ(after[i].root, before[i].root);
        if (glm::distance(after[i].root, at) >= 10) {
            ASSERT_EQ(after[i], before[i]);
            continue;
        }
        ASSERT_EQ(after[i].looks.scale(), 4);
        ASSERT_NEAR((after[i].looks.rotation() * glm::vec3(0, 1, 0)).x, -0.707F, 0.01F);
    }
}

TEST(Brush, RandomStrokesUndoAndRedoExactlyAndKeepTheSpacing) {
    const Ground ground = ground_of({hilly_land(60, hills)});
    Field field = sown(
        ground, {{.density = 0.02F, .spacing = 3, .clearance = 1}, {.density = 1, .spacing = 0.3F}},
        {{}, {.layer = 1}, {.layer = 1, .spacing = 0.6F, .tilt = 1}});
    std::mt19937 random(3);
    std::uniform_real_distribution<float> unit(0, 1);
    const auto somewhere = [&] {
        const glm::vec2 at = 50.0F * glm::vec2(unit(random), unit(random)) - 25.0F;
        return glm::dvec3(at.x, hills(at.x, at.y), at.y);
    };
    std::vector<std::vector<Standing>> states{plants_of(field)};
    std::vector<FieldEdit> edits;
    for (std::uint32_t i = 0; i < 20; ++i) {
        const BrushTool tool = i % 4 == 1   ? BrushTool::erase
                               : i % 4 == 3 ? BrushTool::reapply
                                            : BrushTool::paint;
        Brush brush{tool, 2 + 6 * unit(random), 4 * unit(random), unit(random),
                    Interval{1, 1 + unit(random)}};
        if (i % 5 < 3) brush.species = {i % 5};
        edits.push_back(drawn(field, ground, brush, {somewhere(), somewhere()}));
        states.push_back(plants_of(field));
    }
    const auto of = [&](std::uint32_t species) {
        return where(states.back(), [=](auto& p) { return p.species == species; });
    };
    EXPECT_GE(least_gap(of(0), of(0)), 3);
    EXPECT_GE(least_gap(of(0), states.back()), 1);
    EXPECT_GE(least_gap(of(1), states.back()), 0.3F);
    EXPECT_GE(least_gap(of(2), states.back()), 0.6F);
    for (std::size_t i = edits.size(); i-- > 0;) {
        must(field.revert(edits[i]));
        ASSERT_TRUE(plants_of(field) == states[i]) << i;
    }
    for (std::size_t i = 0; i < edits.size(); ++i) {
        must(field.apply(edits[i]));
        ASSERT_TRUE(plants_of(field) == states[i + 1]) << i;
    }
}

TEST(Brush, TouchesOnlyNearbyCellsAndRefusesWithoutHarm) {
    const Ground ground = ground_of({flat_land()});
    Field field = sown(ground, {{.density = 1}});
    FieldEdit edit = drawn(field, ground, {.tool = BrushTool::erase, .radius = 5}, {{16, 0, 16}});
    for (std::uint32_t c = 0; c < field.cell_count(); ++c)
        EXPECT_EQ(field.cell(c).revision, field.cell(c).key == CellKey() ? 2 : 1);
    const auto before = plants_of(field);
    EXPECT_THAT(message_of(field.apply(edit)), HasSubstr("not in the field"));
    const std::vector<glm::dvec3> high{{0, 9, 0}};
    EXPECT_EQ(must(stroke(field, ground, {.radius = 5, .density = 9}, high, edit)).missed, 1);
    EXPECT_THAT(message_of(stroke(field, ground, {.radius = -1}, high, edit)), HasSubstr("radius"));
    EXPECT_THAT(message_of(stroke(field, ground, {.species = {4}}, high, edit)),
                HasSubstr("species"));
    EXPECT_THAT(message_of(stroke(field, ground_of({Land().floor(0, 0, 1e4, 1e4)}),
                                  {.radius = 1e4, .density = 99}, high, edit)),
                HasSubstr("limit"));
    EXPECT_TRUE(plants_of(field) == before);
}

TEST(FieldEdits, RemoveAsManyEqualPlantsAsTheyName) {
    Field field = sown(ground_of({flat_land()}), {{.density = 1}});
    const auto all = plants_of(field);
    const FieldPlant one{field.cell(0).key, 0, field.cell(0).plants[3]};
    FieldPlant above = one;
    above.plant.y += 9;
    must(field.apply({.added = {one, above, one, one}}));
    EXPECT_THAT(message_of(field.apply({.removed = {above, above}})),
                HasSubstr("not in the field"));
    must(field.apply({.removed = {one, one}}));
    EXPECT_EQ(field.size(), all.size() + 2);
    EXPECT_THAT(message_of(field.apply({.removed = {one, one, one}})),
                HasSubstr("not in the field"));
    must(field.apply({.removed = {above, one}}));
    EXPECT_TRUE(plants_of(field) == all);
}

}  // namespace populace::test
