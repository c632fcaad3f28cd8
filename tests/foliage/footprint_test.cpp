#include <algorithm>
#include <cmath>
#include <random>

#include "support/fields.h"

namespace populace::test {
namespace {

/// An L of cells, and the same as a polygon.
constexpr std::array<glm::ivec2, 4> ell_cells{{{-1, 1}, {-1, -1}, {0, -1}, {-1, 0}}};
constexpr std::array<glm::vec2, 6> ell_corners{
    {{-4, -3}, {4, -3}, {4, 0}, {0, 0}, {0, 6}, {-4, 6}}};

bool covers(const Footprint& footprint, const glm::dvec3& root) {
    const glm::dvec3 p = glm::angleAxis(-double{footprint.heading}, glm::dvec3(0, 1, 0)) *
                         (root - footprint.position);
    const double y = root.y - footprint.position.y;
    if (y < footprint.height.min || y > footprint.height.max) return false;
    if (const auto* box = std::get_if<FootprintBox>(&footprint.shape))
        return std::abs(p.x) < box->size.x / 2 && std::abs(p.z) < box->size.y / 2;
    return p.x > -4 && p.z > -3 && (p.x < 0 ? p.z < 6 : p.x < 4 && p.z < 0);
}

}  // namespace

TEST(Footprints, OverlapsStayHiddenAndThenAllReturnsExactly) {
    Field field = sown(ground_of({flat_land()}), {{.density = 2}});
    const auto all = plants_of(field);
    std::vector<std::vector<Plant>> cells;
    cells.reserve(field.cell_count());
    for (std::uint32_t c = 0; c < field.cell_count(); ++c)
        cells.emplace_back(field.cell(c).plants.begin(), field.cell(c).plants.end());
    const Footprint first{FootprintBox{{20, 8}}, {1, 0, 2}, 0.5F};
    const Footprint second{FootprintBox{{6, 30}}, {4, 0, -1}, -0.3F};
    const FootprintId a = must(field.add_footprint(first));
    const FootprintId b = must(field.add_footprint(second));
    EXPECT_TRUE(plants_of(field) == where(all, [&](auto& p) {
                    return !covers(first, p.root) && !covers(second, p.root);
                }));
    must(field.remove_footprint(a));
    EXPECT_TRUE(plants_of(field) == where(all, [&](auto& p) { return !covers(second, p.root); }));
    EXPECT_NEAR(field.hidden_count(), 360, 20);
    must(field.remove_footprint(b));
    EXPECT_EQ(field.hidden_count(), 0);
    for (std::uint32_t c = 0; c < field.cell_count(); ++c)
        EXPECT_TRUE(std::ranges::equal(field.cell(c).plants, cells[c]));
}

TEST(Footprints, SpareADeckAboveTheirHeights) {
    Field field = sown(ground_of({bridge_land()}), {{.density = 1}});
    const auto all = plants_of(field);
    must(field.add_footprint({.shape = FootprintBox{{120, 120}}, .height = {-1, 3}}));
    EXPECT_TRUE(plants_of(field) == where(all, [](auto& p) { return p.root.y == 8; }));
    EXPECT_NEAR(field.size() - field.hidden_count(), 1000, 40);
}

TEST(Footprints, AgreeWithTestingEveryPlantThroughRandomMovesAndStrokes) {
    Land land = hilly_land(60, hills);
    land.offset = {-4e6, 0, 6e6};
    const Ground ground = ground_of({land});
    const std::vector<Layer> layers{{.density = 0.05F}, {.density = 1.5F, .cell_size = 16}};
    Field field = sown(ground, layers);
    Field bare = sown(ground, layers);
    std::mt19937 random(8);
    std::uniform_real_distribution<float> unit(-1, 1);
    std::vector<std::pair<FootprintId, Footprint>> live;
    for (int step = 0; step < 80; ++step) {
        const glm::vec2 at = 25.0F * glm::vec2(unit(random), unit(random));
        const glm::dvec3 place = land.offset + glm::dvec3(at.x, hills(at.x, at.y), at.y);
        const std::size_t which = live.empty() ? 0 : random() % live.size();
        if (step % 8 < 3) {
            Footprint footprint{FootprintBox{{9, 14}}, place, 3 * unit(random), {-1.5F, 1}};
            if (step % 8 == 1) footprint.shape = FootprintPolygon{ell_corners};
            if (step % 8 == 2) footprint.shape = FootprintCells{ell_cells, {4, 3}};
            live.emplace_back(must(field.add_footprint(footprint)), footprint);
        } else if (step % 8 < 6) {
            auto& [id, footprint] = live[which];
            footprint.position =
                step % 2 == 0 ? place : footprint.position + glm::dvec3(unit(random));
            must(field.move_footprint(id, footprint.position, footprint.heading = unit(random)));
        } else if (step % 8 == 6) {
            must(field.remove_footprint(live[which].first));
            live.erase(live.begin() + static_cast<std::ptrdiff_t>(which));
        } else {
            const Brush brush{step % 16 == 7 ? BrushTool::paint : BrushTool::erase, 9, 2};
            for (Field* each : {&field, &bare}) drawn(*each, ground, brush, {place});
        }
        ASSERT_TRUE(plants_of(field) == where(plants_of(bare),
                                              [&](const Standing& plant) {
                                                  return std::ranges::none_of(
                                                      live, [&](const auto& item) {
                                                          return covers(item.second, plant.root);
                                                      });
                                              }))
            << step;
    }
    EXPECT_GT(field.hidden_count(), 500);
}

TEST(Footprints, NeighbouringGridCellsLeaveNoPlantBetweenThem) {
    Field field = sown(ground_of({Land().floor(0.1F, 0.1F, 3.9F, 3.9F)}), {{.density = 3000}});
    std::size_t sum = 0;
    for (int i = 0; i < 16; ++i) {
        const glm::ivec2 cell(i % 4 + 30'000'000, i / 4 - 7);
        const FootprintId id =
            must(field.add_footprint({FootprintCells{{&cell, 1}}, {-3e7, 0, 7}}));
        sum += field.hidden_count();
        must(field.remove_footprint(id));
    }
    EXPECT_EQ(sum, field.size());
}

TEST(Footprints, CellsCoverTheirBoundsOnlyIfAllAreThere) {
    Field field = sown(ground_of({flat_land()}), {{.density = 4}});
    const auto all = plants_of(field);
    std::vector<glm::ivec2> cells{{-1, 0}, {0, 0}, {-1, 1}, {0, 1}, {-1, 2}, {0, 2}};
    for (const bool whole : {true, false}) {
        if (!whole) cells.back() = cells.front();
        const FootprintId id = must(field.add_footprint({FootprintCells{cells, {4, 3}}}));
        EXPECT_TRUE(plants_of(field) == where(all,
                                              [&](const Standing& plant) {
                                                  const glm::dvec3& p = plant.root;
                                                  return p.x < -4 || p.x >= 4 || p.z < 0 ||
                                                         p.z >= 9 ||
                                                         (!whole && p.x >= 0 && p.z >= 6);
                                              }))
            << whole;
        must(field.remove_footprint(id));
    }
}

TEST(Footprints, PlantsAboveEachOtherReturnInTheirOrder) {
    Field field = sown(ground_of({flat_land()}), {{.density = 1}});
    FieldEdit storeys;
    for (const Plant& plant : field.cell(0).plants) {
        for (const int metres : {1, 2, 3}) {
            storeys.added.push_back({field.cell(0).key, 0, plant});
            storeys.added.back().plant.y += metres * 512;
        }
    }
    must(field.apply(storeys));
    const std::vector<Plant> before(field.cell(0).plants.begin(), field.cell(0).plants.end());
    for (const float low : {-0.5F, 0.5F, 1.5F, 2.5F}) {
        const FootprintId id = must(
            field.add_footprint({.shape = FootprintBox{{900, 900}}, .height = {low, low + 1}}));
        EXPECT_GE(field.hidden_count(), before.size() / 4);
        must(field.remove_footprint(id));
        EXPECT_TRUE(std::ranges::equal(field.cell(0).plants, before)) << low;
    }
}

TEST(Footprints, RefuseStaleHandlesAndShapesWithNoArea) {
    Field field = sown(ground_of({flat_land()}), {{.density = 0.1F}});
    const FootprintId old = must(field.add_footprint({}));
    must(field.remove_footprint(old));
    const FootprintId reused = must(field.add_footprint({FootprintBox{{30, 30}}}));
    EXPECT_THAT(message_of(field.remove_footprint(old)), HasSubstr("removed"));
    EXPECT_THAT(message_of(field.move_footprint({}, {})), HasSubstr("removed"));
    EXPECT_THAT(message_of(field.move_footprint(reused, glm::dvec3(NAN))), HasSubstr("NaN"));
    EXPECT_THAT(message_of(field.add_footprint({FootprintBox{{0, 1}}})), HasSubstr("no area"));
    EXPECT_THAT(message_of(field.add_footprint({FootprintPolygon{}})), HasSubstr("no area"));
    EXPECT_THAT(message_of(field.add_footprint({FootprintCells{}})), HasSubstr("no cells"));
    EXPECT_NEAR(field.hidden_count(), 90, 12);
}

}  // namespace populace::test
