#include <bit>
#include <map>
#include <set>

#include <glm/gtc/matrix_transform.hpp>

#include "capi/objects.h"
#include "core/random.h"

namespace populace::test {
namespace {

/// 60,000 plants of three species, strewn over four cells.
Field strewn_field() {
    FieldSetup setup{.layers = {{.name = "all", .cell_size = 32}}};
    setup.species = {{.name = "grass", .sink = 0.1F, .thin_from = 10, .thin_until = 50},
                     {.name = "daisy"},
                     {.name = "tree", .bounds = {{-2, 0, -2}, {2, 6, 2}}}};
    Field field = must(Field::create(setup));
    FieldEdit edit;
    for (std::uint32_t i = 0; i < 60'000; ++i) {
        Random random(1, i);
        const auto number = [&](std::uint32_t below) { return std::uint16_t(random.below(below)); };
        const CellKey cell{0, -int(i % 2), -int(i / 2 % 2), 0};
        edit.added.push_back(
            {cell,
             i % 100 == 7 ? 2 : i / 4 % 2,
             {number(16384), 0x8000, number(16384), std::uint16_t(0x7800 + number(0x1000)),
              std::uint8_t(number(256)), std::uint8_t(number(256)), 20, -9}});
    }
    must(field.apply(edit));
    return field;
}

class CField : public ::testing::Test {
protected:
    CField() {
        const std::vector<std::byte> bytes = save_field(field);
        ok(populace_field_load(bytes.data(), bytes.size(), &jobs.executor, &handle));
        std::memcpy(view.to_clip, &seen.to_clip, sizeof view.to_clip);
    }

    ~CField() override { populace_field_destroy(handle); }

    PopulacePlantList collect(const PopulaceExecutor* executor = nullptr) const {
        PopulacePlantList list = POPULACE_PLANT_LIST_INIT;
        ok(populace_field_collect(handle, &view, executor, &list));
        return list;
    }

    [[nodiscard]] std::uint32_t hidden() const {
        PopulaceFieldInfo info = POPULACE_FIELD_INFO_INIT;
        ok(populace_field_info(handle, &info));
        return info.hidden_count;
    }

    /// By looking at every plant.
    std::size_t count_where(const auto& holds) const {
        std::size_t count = 0;
        for (std::uint32_t c = 0; c < field.cell_count(); ++c) {
            const CellView cell = field.cell(c);
            for (const Plant& plant : cell.plants)
                count += holds(glm::vec3(cell.origin) + plant.offset());
        }
        return count;
    }

    Jobs jobs;
    const Field field = strewn_field();
    PopulaceField handle{};
    const FieldView seen{{4, 0, 8},
                         glm::perspective(0.8F, 1.5F, 0.1F, 200.0F) *
                             glm::lookAt(glm::vec3(0, 3, 20), glm::vec3(0), {0, 1, 0}),
                         {0, 3, 20},
                         true,
                         0.9F,
                         0.7F};
    PopulaceFieldView view{sizeof view, 1, {4, 0, 8}, {}, {0, 3, 20}, 0.9F, 0.7F, 0, 0};
};

}  // namespace

TEST_F(CField, CollectsWhatTheBatcherGives) {
    std::vector<PlantRange> ranges;
    field.cull(seen, ranges);
    const PopulacePlantList list = collect(&jobs.executor);
    ASSERT_EQ(list.draw_count, 3);
    std::vector<glm::mat4> matrices(list.instance_count);
    std::vector<glm::vec4> tints(list.instance_count);
    for (std::uint32_t first = 0; first < list.instance_count; first += 1023) {
        ok(populace_field_write_matrices(handle, first,
                                         std::min(list.instance_count - first, 1023U),
                                         &matrices[first][0][0], &tints[first][0]));
    }
    for (const PopulacePlantDraw& draw : std::span(list.draws, 2)) {
        std::vector<glm::mat4> expected(field.size());
        std::vector<glm::vec4> shades(field.size());
        const std::size_t count =
            PlantBatcher(field, seen, ranges, draw.species).next(expected, shades);
        ASSERT_EQ(draw.instance_count, count);
        EXPECT_GT(count, 1000);
        EXPECT_TRUE(bytes_at(&matrices[draw.first_instance], count) ==
                    bytes_at(expected.data(), count));
        EXPECT_TRUE(bytes_at(&tints[draw.first_instance], count) == bytes_at(shades.data(), count));
    }
    EXPECT_THAT(
        populace_field_write_matrices(handle, list.instance_count, 1, &tints[0][0], nullptr),
        FailsWith(POPULACE_BAD_ARGUMENT, "the list has"));
}

TEST_F(CField, KeepsEveryTreeThatShows) {
    view.thin = 0;
    const PopulacePlantList list = collect();
    const PopulacePlantDraw& trees = list.draws[2];
    std::set<std::pair<float, float>> listed;
    for (const PopulacePlantInstance& tree :
         std::span(list.instances + trees.first_instance, trees.instance_count))
        listed.emplace(tree.root[0], tree.root[2]);
    std::size_t showing = 0;
    for (std::uint32_t c = 0; c < field.cell_count(); ++c) {
        const CellView cell = field.cell(c);
        if (cell.runs.back().species != 2) continue;
        const Species& species = field.setup().species[2];
        for (const Plant& plant : cell.plants.subspan(cell.runs.back().first)) {
            const glm::vec3 corner(cell.origin - seen.origin);
            for (int k = 0; k < 8; ++k) {
                const glm::vec3 point =
                    plant.transform(species).matrix() * glm::vec4(species.bounds.corner(k), 1);
                const glm::vec4 clip = seen.to_clip * glm::vec4(corner + point, 1);
                if (std::max(std::abs(clip.x), std::abs(clip.y)) > clip.w) continue;
                const glm::vec3 root = corner + plant.offset();
                EXPECT_TRUE(listed.contains({root.x, root.z}));
                ++showing;
                break;
            }
        }
    }
    EXPECT_GT(showing, 100);
    EXPECT_LT(listed.size(), 600);
}

TEST_F(CField, SortsPlantsByTheLevelThatTheirPixelsAllow) {
    const float levels[]{0, 0.02F, 0.04F};
    ok(populace_field_set_levels(handle, 1, levels, 3));
    view.pixel_angle = 0.001F;
    const PopulacePlantList threaded = collect(&jobs.executor);
    const std::string expected = bytes_at(threaded.instances, threaded.instance_count);
    const PopulacePlantList list = collect();
    EXPECT_TRUE(bytes_at(list.instances, list.instance_count) == expected);
    ASSERT_EQ(list.draw_count, 5);
    for (const PopulacePlantDraw& draw : std::span(list.draws + 1, 3)) {
        for (const PopulacePlantInstance& one :
             std::span(list.instances + draw.first_instance, draw.instance_count)) {
            const float pixel = 0.001F * glm::distance(glm::make_vec3(one.root), seen.eye) /
                                std::bit_cast<Plant>(one.words).scale();
            ASSERT_GE(pixel, levels[draw.level] - 1e-7F);
            ASSERT_TRUE(draw.level == 2 || pixel < levels[draw.level + 1] + 1e-7F);
        }
    }
    view.shadow_texel = 0.25F;
    const PopulacePlantList shadows = collect();
    ASSERT_EQ(shadows.draw_count, 1);
    EXPECT_EQ(shadows.draws[0].species, 2);
    view.density = 0;
    EXPECT_EQ(collect().instance_count, 0);

    EXPECT_THAT(populace_field_set_levels(handle, 1, levels + 1, 2),
                FailsWith(POPULACE_BAD_ARGUMENT, "from zero"));
    EXPECT_THAT(populace_field_set_levels(handle, 3, levels, 3),
                FailsWith(POPULACE_BAD_ARGUMENT, "no species 3"));
    view.eye[1] = std::nanf("");
    EXPECT_THROW(collect(), std::runtime_error);
}

TEST_F(CField, CullsIntoRangesOfCells) {
    std::vector<PlantRange> expected;
    field.cull(seen, expected);
    std::uint32_t count = 0;
    EXPECT_EQ(populace_field_cull(handle, &view, nullptr, 0, &count), POPULACE_SHORT_BUFFER);
    ASSERT_EQ(count, expected.size());
    float thinning[3];
    ok(populace_field_thinning(handle, &view, 0, thinning));
    EXPECT_THAT(thinning, ElementsAre(10 * 0.9F, 50 * 0.9F, 0.7F));
    std::vector<PopulacePlantRange> ranges(count);
    ok(populace_field_cull(handle, &view, ranges.data(), count, &count));
    for (std::size_t r = 0; r < count; ++r) {
        PopulaceCell cell = POPULACE_CELL_INIT;
        ok(populace_field_cell(handle, ranges[r].cell, &cell));
        const CellView own = field.cell(expected[r].cell);
        EXPECT_EQ(glm::make_vec3(cell.origin), own.origin);
        EXPECT_EQ(cell.largest_scale, std::ranges::max(own.plants, {}, &Plant::size).scale());
        EXPECT_TRUE(bytes_at(cell.plants + 12 * ranges[r].first, 12 * ranges[r].count) ==
                    bytes_at(&own.plants[expected[r].first], expected[r].count));
    }
}

TEST_F(CField, FootprintsOfEachShapeHideThePlantsInside) {
    const float corners[]{-3, -1, 3, -1, 3, 1, -3, 1};
    const std::int32_t cells[]{-1, -1, -1, 0, 0, -1, 0, 0};
    PopulaceFootprint shapes[]{POPULACE_FOOTPRINT_INIT, POPULACE_FOOTPRINT_INIT,
                               POPULACE_FOOTPRINT_INIT};
    shapes[0].extent[0] = 6, shapes[0].extent[1] = 2;
    shapes[1].shape = POPULACE_FOOTPRINT_POLYGON, shapes[1].corners = corners, shapes[1].count = 4;
    shapes[2].shape = POPULACE_FOOTPRINT_CELLS, shapes[2].cells = cells, shapes[2].count = 4;
    shapes[2].extent[0] = 3;
    const double place[]{5.0001, 0, -7.0001};
    const std::size_t inside = count_where([](const glm::vec3& p) {
        return std::abs(p.x - 5.0001) < 1 && std::abs(p.z + 7.0001) < 3;
    });
    for (const PopulaceFootprint& shape : shapes) {
        PopulaceFootprintId id;
        ok(populace_field_add_footprint(handle, &shape, &id));
        ok(populace_field_move_footprint(handle, &id, place, glm::half_pi<float>()));
        EXPECT_EQ(hidden(), inside);
        ok(populace_field_remove_footprint(handle, &id));
        EXPECT_EQ(hidden(), 0);
        EXPECT_EQ(populace_field_remove_footprint(handle, &id), POPULACE_BAD_ARGUMENT);
    }
    EXPECT_THAT(populace_field_reserve_footprints(handle, 1'000'000, 1'000'000),
                FailsWith(POPULACE_BAD_ARGUMENT, "the limit"));
}

TEST(CPlantModel, TheFrozenPoppyOpensWhole) {
    const Objects o;
    PopulacePlantModelInfo info = POPULACE_PLANT_MODEL_INFO_INIT;
    ok(populace_plant_model_info(o.plant, &info));
    EXPECT_EQ(info.level_count, 4);
    EXPECT_EQ(info.mesh.index_count, 3 * 192);
    std::uint32_t next = 0;
    for (const PopulacePlantSurface& surface : std::span(info.surfaces, info.surface_count))
        EXPECT_EQ(std::exchange(next, next + surface.index_count), surface.first_index);
    EXPECT_EQ(next, info.mesh.index_count);
    EXPECT_EQ(info.surfaces[info.surface_count - 1].level, info.level_count - 1);
    std::map<float, float> wind_by_height;
    for (std::size_t v = 0; v < info.mesh.vertex_count; ++v)
        wind_by_height[info.mesh.positions[3 * v + 1]] = info.traits[3 * v];
    EXPECT_LT(wind_by_height.begin()->second, 0.01F);
    EXPECT_GT(wind_by_height.rbegin()->second, 0.8F);
}

}  // namespace populace::test
