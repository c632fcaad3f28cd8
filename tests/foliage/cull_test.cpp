#include <algorithm>
#include <cmath>
#include <random>

#include <glm/gtc/matrix_transform.hpp>

#include "support/fields.h"

namespace populace::test {
namespace {

FieldView view_from(const glm::vec3& eye, const glm::vec3& target, float far = 60) {
    return {
        .to_clip = glm::perspective(0.6F, 1.5F, 0.1F, far) * glm::lookAt(eye, target, {0, 1, 0}),
        .eye = eye};
}

/// For each cell and plant, the distance of the range that holds it, or -1.
std::vector<std::vector<float>> listed(const Field& field, const FieldView& view) {
    std::vector<std::vector<float>> distances;
    distances.reserve(field.cell_count());
    for (std::uint32_t c = 0; c < field.cell_count(); ++c)
        distances.emplace_back(field.cell(c).plants.size(), -1.0F);
    std::vector<PlantRange> ranges;
    field.cull(view, ranges);
    for (const PlantRange& range : ranges) {
        for (float& distance : std::span(distances[range.cell]).subspan(range.first, range.count))
            EXPECT_EQ(std::exchange(distance, range.distance), -1.0F) << "listed twice";
    }
    return distances;
}

/// Whether wind in any of six directions can blow a corner of its model into view.
bool can_show(const glm::mat4& place, const Species& species, float scale,
              const glm::mat4& to_clip) {
    for (int i = 0; i < 48; ++i) {
        glm::vec4 point = place * glm::vec4(species.bounds.corner(i % 8), 1.0F);
        point[i / 16] += (i / 8 % 2 == 0 ? scale : -scale) * species.sway * species.bounds.size().y;
        const glm::vec4 clip = to_clip * point;
        if (std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) <= clip.w) return true;
    }
    return false;
}

}  // namespace

TEST(Cull, NeverDropsAPlantThatWindScaleOrTiltCanShow) {
    Land land = hilly_land(80, [](float x, float z) { return 3 * hills(x, z) - 120; });
    land.offset = {3e6, 0, -3e6};
    const Field field = sown(
        ground_of({land}), {{.density = 0.03F}, {.density = 0.6F, .cell_size = 16}},
        {{.bounds = {{-1, -0.3F, -2}, {3, 7, 1}}, .scale = {0.3F, 2}, .tilt = 0.3F, .sway = 0.3F},
         {.layer = 1, .tilt = 1, .sink = 0.8F, .thin_from = 10, .thin_until = 40},
         {.layer = 1, .sway = 1}});
    std::mt19937 random(2);
    std::uniform_real_distribution<float> place(-40, 40);
    std::size_t shown = 0;
    std::size_t dropped = 0;
    for (int trial = 0; trial < 16; ++trial) {
        const auto point = [&] {
            return glm::vec3(place(random), 66 + place(random) / 2, place(random));
        };
        FieldView view = view_from(point(), point());
        if (trial % 4 == 0)
            view.to_clip = glm::ortho(-9.0F, 9.0F, -9.0F, 9.0F, -99.0F, 99.0F) *
                           glm::lookAt(point(), point(), {0, 1, 0});
        view.origin = land.offset;
        view.density = trial % 3 == 0 ? 0.4F : 1.0F;
        view.detail = trial % 5 == 0 ? 2.0F : 1.0F;
        const auto distances = listed(field, view);
        for (std::uint32_t c = 0; c < field.cell_count(); ++c) {
            const CellView cell = field.cell(c);
            for (const PlantRun& run : cell.runs) {
                const Species& species = field.setup().species[run.species];
                for (std::uint32_t i = run.first; i < run.first + run.count; ++i) {
                    const Plant& plant = cell.plants[i];
                    const glm::vec3 origin = cell.origin - view.origin;
                    const float distance = glm::distance(origin + plant.offset(), view.eye);
                    ASSERT_LE(distances[c][i], distance);
                    ++(distances[c][i] >= 0 ? shown : dropped);
                    if (distances[c][i] >= 0 ||
                        Thinning::of(species, view.detail, view.density).growth(plant, distance) ==
                            0)
                        continue;
                    const glm::mat4 matrix =
                        glm::translate(glm::mat4(1), origin) * plant.transform(species).matrix();
                    ASSERT_FALSE(can_show(matrix, species, plant.scale(), view.to_clip)) << trial;
                }
            }
        }
    }
    EXPECT_GT(shown, 3000);
    EXPECT_GT(dropped, 2 * shown);
}

TEST(Cull, ThinsEvenlyAndDrawsLittleThatIsNotGrown) {
    const Field field =
        sown(ground_of({flat_land()}), {{.density = 8}}, {{.thin_from = 10, .thin_until = 45}});
    const FieldView view{.eye = {0, 2, 0}};
    std::vector<PlantRange> ranges;
    field.cull(view, ranges);
    double listed_count = 0;
    for (const PlantRange& range : ranges) listed_count += range.count;
    std::vector<glm::mat4> matrices(field.size());
    matrices.resize(PlantBatcher(field, view, ranges, 0).next(matrices));
    EXPECT_LT(listed_count, 1.3 * static_cast<double>(matrices.size()));
    std::array<double, 4> quadrants{};
    for (const glm::mat4& matrix : matrices) {
        const float distance = glm::distance(glm::vec3(matrix[3]), view.eye);
        ASSERT_LT(distance, 45);
        if (distance > 20 && distance < 35)
            ++quadrants[(matrix[3].x > 0 ? 1 : 0) + (matrix[3].z > 0 ? 2 : 0)];
    }
    // A quarter of the integral of 8 * 1.25 * (10 / d)^2 over that ring.
    for (const double count : quadrants)
        EXPECT_NEAR(count, 500 * glm::pi<double>() * std::log(35.0 / 20), 80);
    field.cull({.density = 0}, ranges);
    EXPECT_THAT(ranges, IsEmpty());
}

TEST(Thinning, NoPlantPopsAsTheEyeMovesAway) {
    const Thinning thinning = Thinning::of({.thin_from = 20, .thin_until = 100});
    for (std::uint16_t x = 0; x < 200; ++x) {
        const Plant plant{x};
        float last = thinning.growth(plant, 20);
        ASSERT_GT(last, 0.9999F);
        for (int centimetres = 2000; centimetres <= 10'000; ++centimetres) {
            const float growth = thinning.growth(plant, static_cast<float>(centimetres) / 100);
            ASSERT_TRUE(growth <= last && growth > last - 0.2F)
                << "it must take more than 5 cm to vanish";
            last = growth;
        }
        ASSERT_EQ(last, 0);
    }
}

TEST(PlantBatcher, FillsWholeBatchesWithEachPlantOnce) {
    const Field field =
        sown(ground_of({ramp_land()}), {{.density = 0.6F}}, {{}, {.tilt = 1, .sink = 0.5F}});
    const FieldView view{.origin = {10, 0, 0}, .thin = false};
    std::vector<PlantRange> ranges;
    field.cull(view, ranges);
    const auto expected = where(plants_of(field), [](auto& p) { return p.species == 1; });
    std::array<glm::mat4, 1023> batch{};
    std::array<glm::vec4, 1023> tints{};
    std::vector<std::size_t> sizes;
    std::vector<bool> met(expected.size());
    PlantBatcher batcher(field, view, ranges, 1);
    while (const std::size_t count = batcher.next(batch, tints)) {
        sizes.push_back(count);
        for (std::size_t i = 0; i < count; ++i) {
            // Sinking leaves the model's point at that height on the root.
            const glm::dvec3 root = view.origin + glm::dvec3(batch[i] * glm::vec4(0, 0.5F, 0, 1));
            const auto near = std::ranges::lower_bound(expected, root.x - 1e-4, {},
                                                       [](auto& p) { return p.root.x; });
            const auto found = std::find_if(
                near, expected.end(), [&](auto& p) { return glm::distance(p.root, root) < 1e-4; });
            ASSERT_TRUE(found != expected.end() && !met[found - expected.begin()]);
            met[found - expected.begin()] = true;
            ASSERT_NEAR(glm::length(batch[i][0]), found->looks.scale(), 1e-5F);
            ASSERT_EQ(glm::vec3(tints[i]), found->looks.tint(field.setup().species[1]));
        }
    }
    EXPECT_THAT(sizes, ElementsAre(1023, 1023, 1023, expected.size() - 3069));
}

}  // namespace populace::test
