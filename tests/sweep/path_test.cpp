#include "core/random.h"
#include "populace/caps.h"
#include "support/swept.h"
#include "support/testing.h"

namespace populace::test {
namespace {

using Kind = SweepNote::Kind;
constexpr double pi = glm::pi<double>();

/// The two ends of the top edge of each ring of a rectangle, whose rings have 8 vertices.
std::vector<std::pair<glm::vec3, glm::vec3>> top_edges(const Swept& swept) {
    std::vector<std::pair<glm::vec3, glm::vec3>> edges;
    const std::size_t caps = swept.plan.ranges.size() > 1 ? 8 : 0;
    for (std::size_t v = 0; v + caps < swept.positions.size(); v += 8)
        edges.emplace_back(swept.positions[v + 5], swept.positions[v + 4]);
    return edges;
}

int notes_of(const Swept& swept, Kind kind) {
    return static_cast<int>(std::ranges::count(swept.plan.notes, kind, &SweepNote::kind));
}

Section random_section(Random& random) {
    const std::uint32_t corners = 3 + random.below(12);
    const float size = std::exp(random.between(-3.0F, 1.5F));
    const glm::vec2 centre =
        random.below(3) == 0 ? glm::vec2(random.between(-2, 2), 1) : glm::vec2(0.0F);
    Section section{{Outline{}}};
    for (std::uint32_t c = 0; c < corners; ++c) {
        const float angle =
            (static_cast<float>(c) + random.between(0, 0.4F)) * 2 * float(pi) / float(corners);
        section.outlines[0].points.push_back(
            size *
            (centre + random.between(0.5F, 1.5F) * glm::vec2(std::cos(angle), std::sin(angle))));
    }
    if (random.below(2) == 0) std::ranges::reverse(section.outlines[0].points);
    if (random.below(3) == 0) {
        Outline hole = section.outlines[0];
        for (glm::vec2& point : hole.points) point = glm::mix(size * centre, point, 0.5F);
        section.outlines.push_back(hole);
    }
    must(fill_caps(section));
    return section;
}

/// With repeats, reversals, verticals, and steps both long and short.
Curve random_curve(Random& random) {
    Curve curve{{}, static_cast<CurveKind>(random.below(4)), random.below(3) == 0};
    const bool varied = random.below(2) == 0;
    const float climb = random.below(2) == 0 ? 0.1F : 1.0F;
    glm::dvec3 at(0.0);
    glm::dvec3 step(1, 0, 0);
    for (std::uint32_t p = 0; p < (random.below(8) == 0 ? 13 : 7) || p % 6 != 1; ++p) {
        curve.points.push_back({at});
        if (varied)
            curve.points.back() = {at, random.between(-0.5F, 0.5F), random.between(0.5F, 1.5F)};
        const std::uint32_t kind = p < 3 ? 9 : random.below(12);
        const glm::dvec3 any(random.between(-1, 1), climb * random.between(-1, 1),
                             random.between(-1, 1));
        step = kind == 0   ? -step
               : kind == 1 ? glm::dvec3(0, 5, 0)
               : kind == 2 ? 0.0 * step
                           : any * std::exp(double{random.between(-1, 4)});
        at += step;
    }
    return curve;
}

}  // namespace

TEST(SweepPath, AStraightBarIsRightInEveryDirection) {
    for (const glm::dvec3 way : {glm::dvec3(10, 0, 0), {0, 10, 0}, {0, -10, 0}, {0, 6, 8}}) {
        for (const Frames frames : {Frames::level, Frames::minimal}) {
            const Swept swept(rectangle_section(), curve_through({{0, 0, 0}, way}),
                              {.frames = frames});
            expect_solid(swept, 10);
            EXPECT_EQ(swept.plan.rings, 2);
            EXPECT_EQ(swept.plan.ranges.size(), 3);
        }
    }
}

TEST(SweepPath, TheProfileIsSeenLookingAlongThePathAndRollLowersItsRight) {
    Curve curve = curve_through({{0, 0, 0}, {0, 0, -10}});
    const Section strip{{{{{0, 0}, {2, 0}}, false}}};
    EXPECT_THAT(Swept(strip, curve).positions, Contains(glm::vec3(2, 0, -10)));
    for (CurvePoint& point : curve.points) point = {point.position, 0.5F, 2.0F, 3.0F};
    const Swept swept(strip, curve);
    EXPECT_LT(
        glm::distance(swept.positions[0], 6.0F * glm::vec3(std::cos(0.5F), -std::sin(0.5F), 0)),
        1e-6);
}

TEST(SweepPath, AMitreKeepsItsFullWidthAndItsHardEdge) {
    const Swept swept(rectangle_section(), curve_through({{0, 0, 0}, {100, 0, 0}, {100, 0, 2}}));
    expect_solid(swept, 102);
    EXPECT_NEAR(Solidity(swept).normal_fit, 1, 1e-6);
    EXPECT_THAT(swept.positions,
                AllOf(Contains(glm::vec3(100.5, 0.5, -0.5)), Contains(glm::vec3(99.5, 0.5, 0.5))));
    EXPECT_THAT(swept.plan.notes, IsEmpty());
}

TEST(SweepPath, ACornerPastTheLimitIsBevelled) {
    for (const double degrees : {130.0, 150.0, 165.0}) {
        const double angle = glm::radians(degrees);
        const Curve curve = curve_through(
            {{-20, 0, 0}, {0, 0, 0}, {20 * std::cos(angle), 0, 20 * std::sin(angle)}});
        const Swept bevelled(rectangle_section(), curve);
        // A bevel cuts the tip off the mitre, and the inner edges still meet.
        expect_solid(bevelled, 40 - (std::tan(angle / 2) - std::sin(angle) / 2) / 4, 0.005);
        for (const glm::vec3& point : bevelled.positions) EXPECT_LT(point.x, 0.55F);
        EXPECT_THAT(bevelled.plan.notes, IsEmpty());
        expect_solid({rectangle_section(), curve, {.miter_limit = 10}}, 40);
    }
}

TEST(SweepPath, ABevelNeverShortensThePathByMuch) {
    for (const double gap : {0.5, 0.9, 1.1, 3.0}) {
        for (const CurveKind kind : {CurveKind::linear, CurveKind::smooth}) {
            const Swept swept(road_section(),
                              curve_through({{0, 0, 0}, {20, 0, 0}, {0, 0, gap}}, kind));
            EXPECT_GT(swept.plan.length, 37.5);
            EXPECT_THAT(swept.plan.notes, Not(IsEmpty()));
        }
    }
}

TEST(SweepPath, RepeatsAreSkippedAndReversalsStartAgain) {
    Curve curve = curve_through({{0, 0, 0}, {5, 0, 0}, {5, 0, 0}, {10, 0, 0}});
    expect_solid({rectangle_section(), curve}, 10);
    curve.points[2].scale = 2;
    EXPECT_EQ(notes_of({rectangle_section(), curve}, Kind::repeat), 1);
    for (const CurveKind kind : {CurveKind::linear, CurveKind::smooth}) {
        const Swept swept(rectangle_section(),
                          curve_through({{0, 0, 0}, {5, 0, 0}, {0, 0, 0}}, kind));
        expect_solid(swept, 10);
        ASSERT_EQ(swept.plan.notes.size(), 1);
        const SweepNote& note = swept.plan.notes[0];
        EXPECT_EQ(std::tuple(note.kind, note.point, note.distance),
                  std::tuple(Kind::reversal, 1, 5.0));
    }
}

TEST(SweepPath, AFarPathIsRelativeToAnOriginThatAFloatHolds) {
    const glm::dvec3 far(5000000.25, 100, 5000000.25);
    const Swept swept(rectangle_section(), curve_through({far, far + glm::dvec3(10, 0, 0)}));
    expect_solid(swept, 10);
    EXPECT_EQ(glm::dvec3(glm::vec3(swept.plan.origin)), swept.plan.origin);
    EXPECT_EQ(swept.plan.origin.x + swept.positions[0].x, far.x);
}

TEST(SweepPath, LevelRingsAreLevelOnAHelixAndThroughSlopingMitres) {
    const std::vector<glm::dvec3> stairs{{0, 0, 0}, {30, 0, 0}, {30, 9, 30}, {0, 12, 40}};
    for (const Curve& curve : {curve_through(helix(20, 1, 19, 65)), curve_through(stairs),
                               curve_through(helix(20, 2, 30, 13), CurveKind::smooth)}) {
        const Swept swept(rectangle_section(8, 0.2F), curve);
        expect_solid(swept, 1.6 * swept.plan.length, 0.002);
        for (const auto& [left, right] : top_edges(swept)) ASSERT_NEAR(left.y, right.y, 1e-5);
    }
}

TEST(SweepPath, LevelFramesGoOverALoopWithoutTurningOver) {
    std::vector<glm::dvec3> loop{{-10, 0, 0}};
    for (int i = 0; i <= 48; ++i)
        loop.emplace_back(10 * std::sin(pi * i / 24), 10 - 10 * std::cos(pi * i / 24),
                          3 - 3 * std::cos(pi * i / 48));
    loop.emplace_back(10, 0, 6);
    for (const CurveKind kind : {CurveKind::linear, CurveKind::smooth}) {
        const Swept swept(rectangle_section(), curve_through(loop, kind));
        expect_solid(swept, swept.plan.length, 0.003);
        for (const auto& [left, right] : top_edges(swept)) ASSERT_GT((right - left).z, 0.9F);
    }
}

TEST(SweepPath, ARoadIsUprightAfterASpikeInItsSurvey) {
    const Swept swept(rectangle_section(),
                      curve_through({{0, 0, 0}, {50, 0, 0}, {50, 2, 0.1}, {0, 2, 9}, {-50, 2, 9}}));
    EXPECT_GT(top_edges(swept).back().first.y, 2.4F);
}

TEST(SweepPath, MinimalFramesTurnAgainstAHelixByItsTorsion) {
    const Swept swept(rectangle_section(),
                      curve_through(helix(10, 1, 2 * pi * 3, 401), CurveKind::smooth),
                      {.segments = 1, .frames = Frames::minimal});
    const auto [left, right] = top_edges(swept).back();
    const double speed = std::hypot(10, 3);
    EXPECT_NEAR(std::abs((right - left).y), std::sin(2 * pi * 3 / speed) * 10 / speed, 0.002);
}

TEST(SweepPath, ALoopSpreadsItsTwistAndHasNoSeamOrCaps) {
    std::vector<glm::dvec3> knot;
    for (int i = 0; i < 120; ++i) {
        const double t = pi * i / 60;
        knot.emplace_back(10 * glm::sin(t) + 20 * glm::sin(2 * t), -10 * glm::sin(3 * t),
                          10 * glm::cos(t) - 20 * glm::cos(2 * t));
    }
    for (const CurveKind kind : {CurveKind::linear, CurveKind::smooth}) {
        const Swept swept(rectangle_section(), curve_through(knot, kind, true),
                          {.segments = 1, .frames = Frames::minimal});
        expect_solid(swept, swept.plan.length, 0.006);
        EXPECT_EQ(swept.plan.ranges.size(), 1);
        const std::size_t last = swept.positions.size() - 8;
        for (std::size_t v = 0; v < 8; ++v) {
            EXPECT_EQ(swept.normals[v], swept.normals[last + v]);
            EXPECT_NEAR(swept.uvs[last + v].y, std::round(swept.plan.length), 1e-4);
        }
        for (std::size_t v = 8; v < swept.normals.size(); ++v)
            ASSERT_GT(glm::dot(swept.normals[v], swept.normals[v - 8]), 0.98F);
    }
}

TEST(SweepPath, ATightBendIsGatheredWithItsOuterEdgeInPlace) {
    std::vector<glm::dvec3> hairpin{{-20, 0, -3}};
    for (int i = 0; i <= 16; ++i)
        hairpin.emplace_back(3 * std::sin(pi * i / 16), 0, -3 * std::cos(pi * i / 16));
    hairpin.emplace_back(-20, 0, 3);
    const Swept swept(rectangle_section(8, 0.2F), curve_through(hairpin));
    expect_solid(swept, 0.2 * (320 + pi * 49 / 2), 0.06);
    ASSERT_EQ(notes_of(swept, Kind::fold), 1);
    EXPECT_NEAR(swept.plan.notes[0].distance, 20 + 1.5 * pi, 0.5);
    const auto edges = top_edges(swept);
    for (std::size_t r = 1; r + 1 < edges.size(); ++r)
        EXPECT_NEAR(glm::length(edges[r].first), 7, 0.05);
}

TEST(SweepPath, AGatheredRightAngleCoversItsGroundJustOnce) {
    Curve curve = curve_through(
        {{-30, 0, 0}, {-15, 0, 0}, {-1, 0, 0}, {0, 0, 0}, {0, 0, 1}, {0, 0, 15}, {0, 0, 30}},
        CurveKind::quadratic);
    const Swept swept(rectangle_section(8, 1), curve);
    expect_solid(swept, 34 * 8 + 26 * 8 - 25 * (1 - pi / 4), 0.004);
    EXPECT_EQ(notes_of(swept, Kind::fold), 1);
}

TEST(SweepPath, RandomProfilesOnRandomPathsAreClosedAndRightWayOut) {
    const char* more = std::getenv("POPULACE_SEEDS");
    for (int seed = 0; seed < (more != nullptr ? std::stoi(more) : 400); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, 0);
        const Section section = random_section(random);
        const Curve curve = random_curve(random);
        const Swept swept(section, curve,
                          {.tolerance = 0.1F,
                           .segments = random.below(2) * (1 + random.below(6)),
                           .frames = static_cast<Frames>(random.below(2)),
                           .uv = static_cast<UvMode>(random.below(3)),
                           .rail_v = random.below(2) == 0,
                           .chunk_length = float(random.below(2) * 7)});
        const Solidity solid(swept);
        ASSERT_EQ(solid.unsound_vertices, 0);
        ASSERT_EQ(solid.open_edges, 0);
        EXPECT_EQ(solid.flat_triangles, 0);
        EXPECT_GT(solid.volume, 0);
    }
}

TEST(SweepPath, FaultsNameThePointOrTheLimit) {
    const Profile square = must(Profile::create(rectangle_section()));
    Sweeper sweeper;
    const auto refusal = [&](const Curve& curve, const SweepOptions& options = {}) {
        return message_of(sweeper.plan(square, curve, options));
    };
    const Curve bent =
        curve_through({{0, 0, 0}, {9, 0, 0}, {9, 0, 9}, {0, 0, 9}}, CurveKind::quadratic);
    EXPECT_THAT(refusal({}), HasSubstr("two distinct points"));
    EXPECT_THAT(refusal(curve_through({{1, 2, 3}, {1, 2, 3}})), HasSubstr("two distinct points"));
    EXPECT_THAT(refusal(curve_through({{0, 0, 0}, {0, NAN, 0}})), HasSubstr("point 2 is NaN"));
    EXPECT_THAT(refusal({{{}, {{1, 0, 0}, 0, 0}}}), HasSubstr("point 2 has a scale of 0"));
    EXPECT_THAT(refusal(bent), HasSubstr("2n + 1 points, and there are 4"));
    EXPECT_THAT(refusal({bent.points}, {.segments = 50'000'000}),
                HasSubstr("1200000000 triangles; the limit is 100000000"));
    EXPECT_THAT(refusal({bent.points}, {.tolerance = 0}), HasSubstr("tolerance"));
    SerialExecutor executor;
    EXPECT_THAT(message_of(sweeper.write({}, executor)), HasSubstr("no sweep is planned"));
}

}  // namespace populace::test
