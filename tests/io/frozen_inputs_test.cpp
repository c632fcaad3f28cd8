#include <glm/trigonometric.hpp>

#include "io/foliage/read_strokes.h"
#include "populace/field_io.h"
#include "populace/sweep_io.h"
#include "support/testing.h"

namespace populace::test {
namespace {

std::filesystem::path frozen_input(const char* name) {
    return std::filesystem::path(POPULACE_SOURCE_DIR) / "tests/io" / name;
}

}  // namespace

TEST(FrozenInputs, RulesOfVersion1KeepTheirMeaning) {
    const FieldSetup setup = must(read_rules(frozen_input("rules_v1.json")));
    const HeightmapOptions heights{glm::vec2(60, 40), glm::vec2(-5, 20), HeightEncoding::big_endian,
                                   glm::uvec2(7, 5)};
    EXPECT_TRUE(setup.ground ==
                (std::vector<GroundSource>{
                    {frozen_input("land.r16"), GroundRole::paintable, heights},
                    {frozen_input("town.glb#Road*"), GroundRole::blocking, {}, 0.5F}}));
    const Layer wood{.name = "wood",
                     .seed = 7,
                     .density = 0.25F,
                     .spacing = 1.5F,
                     .clearance = 0.5F,
                     .slope = {0, glm::radians(45.0F)},
                     .altitude = {-2, 18},
                     .mask = frozen_input("mask.png"),
                     .mask_area = glm::dvec4(-8, -4, 8, 4),
                     .noise = {90, 0.75F, 0.125F, 3, true},
                     .keep_in = {{{0, 0}, {9, 0}, {0, 9}}},
                     .keep_out = {{{1, 1}, {2, 1}, {1, 2}}},
                     .cell_size = 64};
    EXPECT_TRUE(setup.layers == std::vector{wood});
    const Species oak{.name = "old oak",
                      .model = frozen_input("oak.glb"),
                      .share = 2,
                      .spacing = 3,
                      .scale = {0.5F, 2},
                      .heading = {glm::radians(90.0F), glm::radians(180.0F)},
                      .tilt = 0.25F,
                      .clump = 3,
                      .clump_radius = 1.25F,
                      .sink = 0.0625F,
                      .color_variation = 0.375F,
                      .ground_blend = 0.75F,
                      .sway = 0.5F,
                      .thin_from = 40,
                      .thin_until = 80};
    ASSERT_EQ(setup.species.size(), 2U);
    EXPECT_TRUE(setup.species[0] == oak);
    EXPECT_EQ(setup.species[1].model, frozen_input("birch.glb"));
}

TEST(FrozenInputs, StrokesOfVersion1KeepTheirMeaning) {
    const FieldSetup setup{.layers = {{"wood"}}, .species = {{"oak"}, {"birch"}}};
    const std::vector<RecordedStroke> all =
        must(read_strokes(frozen_input("strokes_v1.json"), setup));
    ASSERT_EQ(all.size(), 6U);
    const Brush& paint = all[0].brush;
    EXPECT_EQ(paint.tool, BrushTool::paint);
    EXPECT_THAT((std::array{paint.radius, paint.density, paint.falloff}), ElementsAre(4, 20, 0.5F));
    EXPECT_TRUE(paint.scale == (Interval{1, 3}));
    EXPECT_THAT(all[0].points, ElementsAre(glm::dvec3(0, 8, 0), glm::dvec3(20, 8, 3)));
    EXPECT_EQ(all[1].brush.tool, BrushTool::erase);
    EXPECT_THAT(all[1].brush.species, ElementsAre(1));
    EXPECT_EQ(all[2].action, RecordedStroke::Action::undo);
    EXPECT_EQ(all[3].action, RecordedStroke::Action::redo);
    EXPECT_EQ(all[4].brush.tool, BrushTool::place);
    EXPECT_EQ(all[5].brush.tool, BrushTool::reapply);
}

TEST(FrozenInputs, APathOfVersion1KeepsItsMeaning) {
    Warnings warnings;
    const Curve curve = must(read_curves(frozen_input("path_v1.json"), warnings)).at(0).curve;
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_TRUE(curve.kind == CurveKind::quadratic && curve.closed);
    ASSERT_EQ(curve.points.size(), 4U);
    EXPECT_TRUE(curve.points[1] == (CurvePoint{{40, 1, -10}, glm::radians(90.0F), 2, 9}));
    EXPECT_EQ(curve.points[2].position, glm::dvec3(3, 4, 5));
}

}  // namespace populace::test
