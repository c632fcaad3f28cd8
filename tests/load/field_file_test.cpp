#include <cstdlib>
#include <cstring>

#include "load/foliage/field_format.h"
#include "populace/field_io.h"
#include "populace/load.h"
#include "support/fields.h"

namespace populace::test {
namespace {

const std::filesystem::path frozen_field = POPULACE_SOURCE_DIR "/tests/load/field_v1.foliage";

/// Every setting differs from its default somewhere. field_v1.foliage was written from this.
FieldSetup every_setting(const std::filesystem::path& folder) {
    const auto in = [&](const char* name) { return (folder / name).string(); };
    FieldSetup setup;
    setup.ground = {
        {in("hill.r16"),
         GroundRole::paintable,
         {glm::vec2(40, 30), glm::vec2(-2, 9), HeightEncoding::big_endian, glm::uvec2(5, 7)}},
        {in("town/路.glb#Road*"), GroundRole::blocking, {}, 0.01F}};
    setup.layers = {{"trees",
                     1ULL << 40U,
                     0.02F,
                     3,
                     0.5F,
                     {0.1F, 0.9F},
                     {-5, 80},
                     in("mask.png"),
                     glm::dvec4(-20, -20, 20, 20),
                     {30, 0.9F, 0.2F, 7, true},
                     {{{-20, -20}, {20, -20}, {0, 30}}},
                     {{{0, 0}, {1, 0}, {0, 1}}, {{5, 5}, {6, 5}, {5, 6}}},
                     64},
                    {.name = "grass", .seed = 0, .density = 0.25F, .cell_size = 32}};
    setup.species = {{"oak",
                      in("oak.glb"),
                      {{-2, -0.1F, -3}, {2, 9, 3}},
                      0,
                      2,
                      4,
                      {0.5F, 2},
                      {-1, 1},
                      0.25F,
                      1,
                      0,
                      0.1F,
                      0.3F,
                      1,
                      0.05F,
                      200,
                      900},
                     {.name = "tuft", .model = in("tuft.glb"), .layer = 1, .share = 4, .clump = 2},
                     {.name = "poppy", .model = in("poppy.glb"), .layer = 1, .color_variation = 0}};
    return setup;
}

Field sample_field(const std::filesystem::path& folder) {
    Field field = must(Field::create(every_setting(folder)));
    const Image mask{.width = 1, .height = 1, .pixels = {glm::u8vec4(255)}};
    const Ground ground = ground_of({hilly_land(44, hills)});
    SerialExecutor executor;
    must(scatter(field, 0, ground, executor, &mask));
    must(scatter(field, 1, ground, executor));
    return field;
}

Result<Field> load_text(std::string_view bytes) {
    SerialExecutor executor;
    return load_field(std::as_bytes(std::span(bytes)), executor);
}

std::string saved(const Field& field) {
    const std::vector<std::byte> bytes = save_field(field);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace

TEST(FieldFile, KeepsEverythingAndMovesWithItsFolder) {
    const TempFolder folder;
    const Field field = sample_field(folder / "old");
    must(write_field(field, folder / "old/maps/a.foliage"));
    std::filesystem::rename(folder / "old", folder / "new");
    SerialExecutor executor;
    const Field opened = must(read_field(folder / "new/maps/a.foliage", executor));
    EXPECT_TRUE(opened.setup() == every_setting(folder / "new"));
    EXPECT_TRUE(plants_of(opened) == plants_of(field));
    must(write_field(opened, folder / "new/maps/b.foliage"));
    EXPECT_EQ(read_text(folder / "new/maps/b.foliage"), read_text(folder / "new/maps/a.foliage"));
}

TEST(FieldFile, VersionOneStillOpensAndSavesTheSameBytes) {
    if (std::getenv("POPULACE_WRITE_FROZEN_FIELD") != nullptr)
        must(write_field(sample_field(frozen_field.parent_path()), frozen_field));
    const std::string bytes = read_text(frozen_field);
    const Field field = must(load_text(bytes));
    EXPECT_TRUE(field.setup() == every_setting(""));
    EXPECT_NEAR(field.size(), 320, 25);
    for (const Standing& plant : plants_of(field)) {
        ASSERT_NEAR(plant.root.y, hills(float(plant.root.x), float(plant.root.z)), 0.1);
        const Interval scale = field.setup().species[plant.species].scale;
        ASSERT_TRUE(plant.looks.scale() > 0.999F * scale.min &&
                    plant.looks.scale() < 1.001F * scale.max);
    }
    EXPECT_EQ(saved(field), bytes);
}

TEST(FieldFile, ProtocReadsItByThePublishedSchemaAndWritesItBack) {
    const TempFolder folder;
    const std::string script =
        R"(p="protoc -I$1 foliage.proto"; $p --decode=populace.format.Field <"$2" >"$3" && $p --encode=populace.format.Field <"$3" | cmp - "$2")";
    const std::string schemas = POPULACE_SOURCE_DIR "/schemas";
    const Outcome outcome = run({"sh", "-c", script, "sh", schemas, frozen_field, folder / "text"});
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    const std::string text = read_text(folder / "text");
    for (const char* line :
         {"version: 1", "role: BLOCKING", "encoding: BIG_ENDIAN_RAW", "samples: 7",
          "clearance: 0.5", "altitude: 80", "invert: true", "cell_size: 64", "model: \"oak.glb\"",
          "tilt: 0.25", "sway: 0.05", "thin_from: 200", "thin_until: 900", "x: -1"})
        EXPECT_THAT(text, HasSubstr(line));
}

TEST(FieldFile, AddsUnderTwoPercentAtFiftyPlantsASquareMetre) {
    const Field field =
        sown(ground_of({hilly_land(40, hills)}), {{.density = 50}}, std::vector<Species>(12));
    EXPECT_GT(field.size(), 80'000);
    EXPECT_LT(static_cast<double>(saved(field).size()),
              1.005 * 12 * static_cast<double>(field.size()));
}

TEST(FieldFile, FootprintsAndUndoneStrokesLeaveNoTrace) {
    const Ground ground = ground_of({flat_land()});
    Field field = sown(ground, {{.density = 0.7F, .keep_in = {{{0, 0}, {50, 0}, {0, 50}}}}});
    const std::string before = saved(field);
    must(field.add_footprint({FootprintBox{{30, 9}}, {9, 0, 9}, 1}));
    EXPECT_EQ(saved(field), before);
    const FieldEdit edit = drawn(field, ground, {.radius = 20, .density = 3}, {{0, 0, 0}});
    EXPECT_NE(saved(field), before);
    must(field.revert(edit));
    EXPECT_EQ(saved(field), before);
}

TEST(FieldFile, AnyCutOrChangedByteIsRefused) {
    const std::string bytes = read_text(frozen_field);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        ASSERT_FALSE(load_text(bytes.substr(0, at))) << at;
        std::string changed = bytes;
        changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
        ASSERT_FALSE(load_text(changed)) << at;
    }
    EXPECT_FALSE(load_text(bytes + bytes));
    EXPECT_THAT(message_of(load_text(bytes.substr(0, 2000))), HasSubstr("cut short"));
    std::string newer = bytes;
    newer[foliage::field_mark.size() + 1] = 2;
    EXPECT_THAT(message_of(load_text(newer)),
                AllOf(HasSubstr("version 2"), HasSubstr("update Populace")));
}

TEST(FieldFile, NonsenseWithTrueChecksumsIsRefusedOrUsable) {
    const std::string bytes = read_text(frozen_field);
    // Each message after the version is a tag, a length of one or two bytes, and its body.
    std::vector<std::pair<std::size_t, std::size_t>> parts;
    for (std::size_t at = foliage::field_mark.size() + 2; at < bytes.size();
         at += parts.back().second) {
        const auto low = static_cast<unsigned char>(bytes[at + 1]);
        const std::size_t size =
            low < 128 ? low : low - 128 + 128 * static_cast<std::size_t>(bytes[at + 2]);
        parts.emplace_back(at += low < 128 ? 2 : 3, size);
    }
    int refused = 0;
    for (std::size_t p = 0; p + 1 < parts.size(); ++p) {
        const auto [first, size] = parts[p];
        for (std::size_t at = first; at < first + (p == 0 ? size : std::min<std::size_t>(size, 40));
             ++at) {
            for (const int flip : {0x01, 0x80, 0x7E}) {
                std::string changed = bytes;
                changed[at] = static_cast<char>(changed[at] ^ flip);
                const std::uint64_t sum =
                    foliage::checksum(std::string_view(changed).substr(first, size));
                std::memcpy(&changed[parts.back().first + 8 * p], &sum, 8);
                const Result<Field> field = load_text(changed);
                refused += field ? 0 : 1;
                if (field) {
                    ASSERT_EQ(plants_of(*field).size(), field->size());
                }
            }
        }
    }
    EXPECT_GT(refused, 500);
}

TEST(FieldFile, SavingInMemoryGivesBackTheBytesThatWereLoaded) {
    const std::string text = read_text(frozen_field);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    SerialExecutor executor;
    Field field = must(load_field(bytes, executor));
    must(field.add_footprint({FootprintBox{{1e4F, 1e4F}}}));
    ASSERT_GT(field.hidden_count(), 0);
    EXPECT_TRUE(std::ranges::equal(save_field(field), bytes));
}

}  // namespace populace::test
