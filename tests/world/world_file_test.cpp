#include <nlohmann/json.hpp>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "io/world/world_reader.h"
#include "populace/internal/inspect.h"
#include "populace/load.h"
#include "samples/valley_project.h"
#include "support/project.h"

namespace populace::test {
namespace {

using Json = nlohmann::json;

std::string frozen(const std::string& name) {
    return read_text(POPULACE_SOURCE_DIR "/tests/world/" + name);
}

Result<world::Plan> plan_from(const std::string& text) {
    const TempFolder temp;
    write_text(temp / "world.json", text);
    return io::read_world(temp / "world.json");
}

bool schema_accepts(const Json& document) {
    using Adapter = valijson::adapters::NlohmannJsonAdapter;
    static const Json text = Json::parse(world_schema());
    valijson::Schema schema;
    valijson::SchemaParser(valijson::SchemaParser::kDraft7).populateSchema(Adapter(text), schema);
    return valijson::Validator().validate(schema, Adapter(document), nullptr);
}

void add_objects(const Json& value, const Json::json_pointer& at,
                 std::vector<Json::json_pointer>& out) {
    if (value.is_object()) out.push_back(at);
    if (!value.is_structured()) return;
    for (const auto& item : value.items()) add_objects(item.value(), at / item.key(), out);
}

void expect_pass(const Map& map) {
    EXPECT_EQ(map.name, "pass");
    EXPECT_EQ(map.ground + map.field + map.cast, "ground.glbplants.foliage../casts/people.glb");
    EXPECT_THAT(map.scenery, ElementsAre("roads.glb"));
    const Building& home = map.buildings.at(0);
    EXPECT_LT(glm::distance(home.position, {2, 19, -42}), 1e-6);
    EXPECT_NEAR(home.heading, glm::pi<float>(), 1e-4);
    EXPECT_EQ(home.height, 8);
    EXPECT_EQ(home.model, "buildings/hut.glb");
    EXPECT_EQ(home.scale, 2);
    EXPECT_THAT(home.cells, ElementsAre(glm::ivec2(0, 0), glm::ivec2(-1, 0)));
    EXPECT_EQ(map.gatherings.at(0).stands.size(), 3);
    const Gathering& march = map.gatherings.at(1);
    EXPECT_EQ(march.walkers, 4);
    EXPECT_EQ(march.speed, 1.5F);
    EXPECT_EQ(march.scale, (Interval{1, 1.25F}));
    for (const glm::vec3& point : march.lanes.at(0).points) EXPECT_NEAR(point.x, -30, 18);
    EXPECT_LT(glm::distance(map.lighting.to_sun, {0.866F, 0.5F, 0}), 1e-3);
    EXPECT_EQ(map.lighting.sky_color, glm::vec3(0, 0, 1));
    EXPECT_EQ(map.lighting.fog_distance, 800);
    EXPECT_EQ(map.wind.velocity, glm::vec2(1, -2));
    EXPECT_NEAR(map.cameras.at(0).field_of_view, glm::half_pi<float>(), 1e-4);
}

Result<Map> map_from(const std::string& text) {
    return load_map(std::as_bytes(std::span(text)));
}

}  // namespace

TEST(WorldFile, VersionOneStillBuilds) {
    Project project;
    write_text(project.world, frozen("world_v1.json"));
    project.build();
    expect_pass(must(open_map(project.world, *project.executor, project.warnings)).map);
    EXPECT_THAT(project.warnings, IsEmpty());
}

TEST(MapFile, VersionOneStillLoadsAndDamageIsAnError) {
    const std::string text = frozen("map_v1.json");
    expect_pass(must(map_from(text)));
    for (std::size_t size = 0; size + 2 < text.size(); size += 97)
        EXPECT_THAT(message_of(map_from(text.substr(0, size))), HasSubstr("damaged"));
    Json newer = Json::parse(text);
    newer["version"] = 2;
    EXPECT_THAT(message_of(map_from(newer.dump())), HasSubstr("update Populace"));
}

TEST(WorldFile, TheSchemaAndTheReaderAgreeOnEveryKey) {
    const Json whole = Json::parse(frozen("world_v1.json"));
    EXPECT_TRUE(schema_accepts(whole));
    for (const std::string& text :
         {samples::valley_project().others["world.json"], frozen("borrowed_world.json")})
        EXPECT_TRUE(schema_accepts(Json::parse(text, nullptr, true, true)));
    std::vector<Json::json_pointer> objects;
    add_objects(whole, Json::json_pointer(), objects);
    for (const Json::json_pointer& at : objects) {
        Json odd = whole;
        odd[at]["surprise"] = 1;
        EXPECT_FALSE(schema_accepts(odd)) << at.to_string();
        EXPECT_THAT(message_of(plan_from(odd.dump())), HasSubstr("surprise")) << at.to_string();
        for (const auto& item : whole[at].items()) {
            odd = whole;
            odd[at][item.key()] = nullptr;
            EXPECT_FALSE(schema_accepts(odd)) << (at / item.key()).to_string();
            EXPECT_EQ(plan_from(odd.dump()).has_value(), item.key() == "$schema")
                << (at / item.key()).to_string();
        }
    }
}

TEST(WorldFile, TakesCommentsTrailingCommasAndAByteOrderMark) {
    const world::Plan plan =
        must(plan_from("\xEF\xBB\xBF{ // Mine.\r\n \"ground\": \"a\\\\b.obj\", /* x */ \"roads\": "
                       "[{\"points\": [[0, 0], [1, 2, 3],],},],}"));
    EXPECT_THAT(plan.maps.at(0).foliage.ground.at(0).file, testing::EndsWith("a/b.obj"));
    EXPECT_THAT(plan.maps[0].roads.at(0).grounded, ElementsAre(true, false));
}

TEST(WorldFile, ErrorsGiveTheLineTheKeyAndTheNearestName) {
    for (const auto& [members, cause, remedy] : std::vector<std::array<const char*, 3>>{
             {R"("raods": [])", "'raods' is not a key", "nearest is 'roads'"},
             {R"("roads": [{"points": [[0, 0], [1, 1]], "fit": "drap"}])", "'fit'",
              "nearest is 'drape'"},
             {R"("roads": [{"points": [[0, 0]]}])", "'points'", "two or more"},
             {R"("roads": [{}])", "no 'points'", "\"path\""},
             {R"("palettes": {"lawn": [], "wood": []}, "foliage": {"palettes": "lwan"})",
              "'palettes'", "nearest is 'lawn'"},
             {R"("crowds": [{"count": 1, "road": "main"}])", "the road 'main'", "none to choose"},
             {R"("crowds": [{"count": 1, "area": [[0, 0], [1, 0], [0, 1]]}])", "no cast",
              "\"casts\""},
             {R"("crowds": [{"count": 1, "area": [[0, 0], [1, 0], [0, 1]], "lanes": 2}])",
              "'lanes' applies only", "remove it"},
             {R"("buildings": [{"model": "a.glb", "at": [0.5, 0]}])", "'at' has a fraction",
              "whole numbers"},
             {R"("version": 2, "weather": 1)", "version 2", "update Populace"}}) {
        EXPECT_THAT(message_of(plan_from(fmt::format("{{\"ground\": \"a.obj\",\n\n{}}}", members))),
                    AllOf(HasSubstr("world.json: line 3"), HasSubstr(cause), HasSubstr(remedy)));
    }
}

}  // namespace populace::test
