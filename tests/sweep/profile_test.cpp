#include "core/random.h"
#include "populace/caps.h"
#include "support/swept.h"
#include "support/testing.h"
#include "sweep/bake/coarsen.h"

namespace populace::test {
namespace {

Curve ten_metres() {
    return curve_through({{0, 0, 0}, {0, 0, -10}});
}

Section filled(std::vector<Outline> outlines) {
    Section section{std::move(outlines)};
    must(fill_caps(section));
    return section;
}

Outline square_between(float low, float high) {
    return {{{low, low}, {high, low}, {high, high}, {low, high}}};
}

std::string refusal(std::vector<Outline> outlines) {
    return message_of(Profile::create({std::move(outlines)}));
}

}  // namespace

TEST(Profile, BuiltInSectionsAreSolidsOfTheirOwnArea) {
    expect_solid({rectangle_section(2, 3), ten_metres()}, 60);
    expect_solid({rectangle_section(2), ten_metres()}, 40);
    EXPECT_EQ(tunnel_section(16).outlines[0].points, tunnel_section(16, 12).outlines[0].points);
    expect_solid({circle_section(2, 256), ten_metres()}, 10 * glm::pi<double>(), 2e-4);
    expect_solid({road_section(7), ten_metres()}, 10 * (7.7 * 0.3 + 2 * 0.335 * 0.14));
    const double ring = glm::pi<double>() / 2 * (4.36 * 4.36 - 16) + 8.72 * 2.36 - 16;
    expect_solid({tunnel_section(8, 6), ten_metres()}, 10 * ring, 0.003);
}

TEST(Profile, APipeOfAnyNumberOfSidesHasNormalsAlongItsRadii) {
    for (const std::uint32_t sides : {40, 255, 511, 512, 1300}) {
        const Swept pipe(circle_section(2, sides), ten_metres(), {.segments = 19, .caps = false});
        ASSERT_EQ(pipe.normals.size(), 20 * (sides + 1));
        float worst = 0.0F;
        for (std::size_t v = 0; v < pipe.normals.size(); ++v) {
            const glm::vec3 radius(glm::normalize(glm::vec2(pipe.positions[v])), 0.0F);
            worst = std::max(worst, glm::distance(pipe.normals[v], radius));
        }
        EXPECT_LT(worst, 1e-4F) << sides;
    }
}

TEST(Profile, HolesAndIslandsGoByNestingInEitherWinding) {
    for (unsigned flips = 0; flips < 8; ++flips) {
        std::vector outlines{square_between(2, 4), square_between(0, 6), square_between(1, 5)};
        for (unsigned o = 0; o < 3; ++o) {
            if ((flips >> o & 1U) != 0)
                std::reverse(outlines[o].points.begin(), outlines[o].points.end());
        }
        expect_solid({filled(outlines), ten_metres()}, 240);
    }
}

TEST(Profile, CapsHaveNoFlatTriangleWherePointsLieInLine) {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        Random random(seed, 0);
        Outline skyline;
        double area = 0.0;
        for (int x = 0; x <= 12; ++x) skyline.points.emplace_back(x, 0);
        for (int x = 12; x > 0; --x) {
            const auto height = static_cast<float>(1 + random.below(3));
            skyline.points.insert(skyline.points.end(), {{x, height}, {x - 1, height}});
            area += height;
        }
        expect_solid({filled({skyline}), ten_metres()}, 10 * area);
    }
}

TEST(Profile, ACombIsFilledAndCheckedWhicheverWayItsTeethLie) {
    Outline comb{{{0, 0}}};
    for (int y = 0; y < 100; y += 2)
        comb.points.insert(comb.points.end(), {{9, y}, {9, y + 1}, {1, y + 1}, {1, y + 2}});
    comb.points.emplace_back(0, 100);
    for (int way = 0; way < 2; ++way) {
        expect_solid({filled({comb}), ten_metres()}, 10 * (100 + 50 * 8));
        Outline bent = comb;
        bent.points[42] = comb.points[46] + glm::vec2(0.5F);
        EXPECT_THAT(refusal({bent}), HasSubstr("crosses or touches itself"));
        for (glm::vec2& point : comb.points) std::swap(point.x, point.y);
    }
}

TEST(Profile, InwardTurnsEveryFaceRound) {
    expect_solid({rectangle_section(), ten_metres(), {}, {.inward = true}}, -10);
}

TEST(Profile, ASheetFacesUpWhicheverWayItWasDrawn) {
    Outline gutter{{{-1, 1}, {-1, 0}, {1, 0}, {1, 1}}, false};
    for (int way = 0; way < 2; ++way, std::reverse(gutter.points.begin(), gutter.points.end())) {
        const Swept swept({{gutter}}, ten_metres());
        EXPECT_EQ(swept.indices.size(), 18);
        EXPECT_THAT(swept.normals,
                    AllOf(Contains(glm::vec3(0, 1, 0)), Not(Contains(glm::vec3(0, -1, 0)))));
        EXPECT_NEAR(Solidity(swept).normal_fit, 1, 1e-6);
    }
}

TEST(Profile, EdgesKeepTheirMaterialsInEitherWinding) {
    Section section{{square_between(0, 1)}, {{"side"}, {"top"}}};
    section.outlines[0].materials = {0, 0, 1, 0};
    for (const bool inward : {false, true}) {
        const Swept swept(section, ten_metres(), {}, {.inward = inward});
        ASSERT_EQ(swept.plan.ranges.size(), 2);
        const SweepRange& top = swept.plan.ranges[1];
        ASSERT_EQ(top.index_count, 6);
        for (std::uint32_t i = 0; i < 6; ++i)
            EXPECT_EQ(swept.positions[swept.indices[top.first_index + i]].y, 1);
    }
}

TEST(Profile, CornersPastTheCreaseAngleAreHard) {
    const Section octagon = circle_section(1, 8);
    EXPECT_EQ(Swept(octagon, ten_metres(), {.caps = false}).positions.size(), 2 * 16);
    const Swept round(octagon, ten_metres(), {.caps = false}, {.crease_angle = 0.8F});
    ASSERT_EQ(round.positions.size(), 2 * 9);
    for (std::size_t v = 0; v < 9; ++v)
        EXPECT_LT(glm::distance(round.normals[v], 2.0F * round.positions[v]), 1e-6);
}

TEST(Profile, FaultsNameTheOutline) {
    const Outline bow{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}, true, {}, "rows 2 to 5"};
    EXPECT_THAT(refusal({bow}),
                AllOf(HasSubstr("rows 2 to 5"), HasSubstr("itself"), HasSubstr("(1, 1)")));
    EXPECT_THAT(refusal({square_between(0, 2), square_between(1, 3)}),
                AllOf(HasSubstr("outline 1"), HasSubstr("outline 2")));
    EXPECT_THAT(refusal({{{{0, 0}, {1, 1}, {2, 2}}}}), HasSubstr("no area"));
    EXPECT_THAT(refusal({{{{0, 0}, {1, 1}, {1, 1}}}}), HasSubstr("2 distinct points"));
    EXPECT_THAT(refusal({{{{0, 0}, {1, NAN}, {2, 0}}}}), HasSubstr("point 2 of outline 1 is NaN"));
    EXPECT_THAT(refusal({}), HasSubstr("0 points"));
    Section half = rectangle_section();
    half.caps.resize(3);
    EXPECT_THAT(message_of(Profile::create(half)), HasSubstr("caps have an area of 0.5"));
}

TEST(Profile, ACoarseOneHasFewerPointsAndKeepsItsHole) {
    const Section coarse = must(coarsen(tunnel_section(), 0.1F));
    ASSERT_EQ(coarse.outlines.size(), 2);
    EXPECT_LE(coarse.outlines[0].points.size(), 12);
    expect_solid({coarse, ten_metres()}, Solidity({tunnel_section(), ten_metres()}).volume, 0.05);
    EXPECT_EQ(must(coarsen(rectangle_section(1, 0.01F), 5.0F)).outlines[0].points.size(), 4);
}

}  // namespace populace::test
