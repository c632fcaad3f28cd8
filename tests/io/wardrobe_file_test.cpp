#include <functional>
#include <regex>

#include <nlohmann/json.hpp>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "core/random.h"
#include "io/wardrobe/wardrobe_format.h"
#include "support/testing.h"

namespace populace::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

const fs::path source_folder = POPULACE_SOURCE_DIR;

std::string frozen_text() {
    return read_text(source_folder / "tests/io/wardrobe_v1.json");
}

Result<WardrobeFile> parse(std::string_view text, const fs::path& folder = "/game/people") {
    return io::parse_wardrobe(std::as_bytes(std::span(text)), folder);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string fault_with(const std::string& from, const std::string& to) {
    return message_of(parse(replaced(frozen_text(), from, to)));
}

/// Holds every field against what wardrobe_v1.json says.
void expect_frozen(const WardrobeFile& file, const fs::path& folder = "/game/people") {
    const auto& [bodies, slots, garments] = file.wardrobe;
    EXPECT_EQ(file.skeleton, folder / "skeleton.glb");
    EXPECT_THAT(file.animations,
                ElementsAre(folder / "idle.glb", folder.parent_path() / "shared/walk.fbx"));
    EXPECT_TRUE(file.hide_covered);
    const FaceSource faces = file.faces.value_or(FaceSource{});
    EXPECT_EQ(std::tie(faces.sheet, faces.columns, faces.rows, faces.material),
              std::tuple(folder / "faces.png", 4U, 2U, "head"));
    EXPECT_EQ(faces.area, glm::vec4(0.2F, 0.5F, 0.8F, 0.8F));

    ASSERT_EQ(std::tuple(bodies.size(), slots.size(), garments.size()), std::tuple(2U, 4U, 2U));
    EXPECT_EQ(std::tie(bodies[0].name, bodies[0].weight, bodies[1].name, bodies[1].weight),
              std::tuple("slim", 0.5F, "broad", 1.0F));
    EXPECT_EQ(file.bodies.at(0).file, folder / "parts/thin.gltf");
    EXPECT_THAT(file.bodies[0].map, ElementsAre("Hip=pelvis"));
    EXPECT_EQ(file.bodies[0].variants.at(0).at(0).base_color, glm::vec4(0.25F, 0.125F, 0.1F, 1));
    EXPECT_EQ(std::tie(slots[0].name, slots[0].optional, slots[0].match),
              std::tuple("top", false, none));
    EXPECT_EQ(std::tie(slots[2].name, slots[2].optional, slots[2].empty_weight, slots[2].match),
              std::tuple("hat", true, 3.0F, 3U));

    const Garment& robe = garments[0];
    EXPECT_EQ(std::tie(robe.name, robe.slot, robe.weight), std::tuple("robe", 0U, 2.0F));
    EXPECT_THAT(robe.fits, ElementsAre(0));
    EXPECT_THAT(robe.fills, ElementsAre(1));
    EXPECT_EQ(std::tie(robe.variants.at(1).name, robe.variants[1].weight),
              std::tuple("rouge fané", 4.0F));
    EXPECT_EQ(std::tie(garments[1].name, garments[1].slot), std::tuple("hats", 2U));
    EXPECT_EQ(file.garments.at(1).file, folder / "hats.glb#Cap.001/*");
    EXPECT_THAT(file.garments[0].map, ElementsAre("Spine3=spine_02"));
    EXPECT_THAT(file.garments[0].variants.at(0), IsEmpty());
    const MaterialChange& trim = file.garments[0].variants.at(1).at(0);
    const MaterialChange& all = file.garments[0].variants.at(1).at(1);
    EXPECT_EQ(std::tie(trim.material, trim.metallic, trim.emissive_map),
              std::tuple("trim", 1.0F, folder / "glow.png"));
    EXPECT_EQ(trim.emissive, glm::vec3(2, 1, 0));
    EXPECT_FALSE(trim.base_color || trim.roughness || all.metallic || all.emissive);
    EXPECT_LT(glm::distance(all.base_color.value_or(glm::vec4(0)), {1, 0.2158605F, 0, 0.2F}),
              1e-6F);
    EXPECT_EQ(std::tie(all.roughness, all.base_color_map, all.normal_map, all.rough_metal_map),
              std::tuple(0.6F, folder / "red.png", folder / "folds.png", folder / "wear.png"));
}

class Schema {
public:
    explicit Schema(const fs::path& path = source_folder / "schemas/wardrobe.schema.json")
        : json(Json::parse(read_text(path))) {
        valijson::SchemaParser(valijson::SchemaParser::kDraft7)
            .populateSchema(Adapter(json), schema_);
    }

    bool accepts(const Json& document) {
        return validator_.validate(schema_, Adapter(document), nullptr);
    }

    const Json json;

private:
    using Adapter = valijson::adapters::NlohmannJsonAdapter;
    valijson::Schema schema_;
    valijson::Validator validator_;
};

void each_value(const Json& value, const Json::json_pointer& at,
                const std::function<void(const Json&, const Json::json_pointer&)>& visit) {
    visit(value, at);
    if (!value.is_structured()) return;
    for (const auto& item : value.items()) each_value(item.value(), at / item.key(), visit);
}

}  // namespace

TEST(WardrobeFile, VersionOneStillReads) {
    const fs::path folder = source_folder / "tests/io";
    expect_frozen(must(read_wardrobe(folder / "wardrobe_v1.json")), folder);
}

TEST(WardrobeFile, ReadsBackWhatItWroteAndCanBeMoved) {
    const TempFolder temp;
    must(write_wardrobe(must(parse(frozen_text(), temp / "a")), temp / "a/wardrobe.json"));
    fs::rename(temp / "a", temp / "b");
    expect_frozen(must(read_wardrobe(temp / "b/wardrobe.json")), temp / "b");
    EXPECT_TRUE(Schema(temp / "b/wardrobe.schema.json")
                    .accepts(Json::parse(read_text(temp / "b/wardrobe.json"))));
    must(write_wardrobe(must(read_wardrobe(temp / "b/wardrobe.json")), temp / "c/d/copy.json"));
    expect_frozen(must(read_wardrobe(temp / "c/d/copy.json")), temp / "b");
}

TEST(WardrobeFile, PathsLeadOutOfALinkedFolder) {
    const TempFolder temp;
    fs::create_directories(temp / "deep/real");
    fs::create_directory_symlink(temp / "deep/real", temp / "link");
    write_text(temp / "body.glb", "here");
    must(write_wardrobe({.wardrobe = {{{"body"}}}, .bodies = {{temp / "body.glb"}}},
                        temp / "link/w.json"));
    EXPECT_EQ(read_text(must(read_wardrobe(temp / "link/w.json")).bodies.at(0).file), "here");
}

TEST(WardrobeFile, NeverWritesWhatItCouldNotRead) {
    const TempFolder temp;
    const auto fault = [&](const std::function<void(WardrobeFile&)>& change) {
        WardrobeFile file = must(parse(frozen_text()));
        change(file);
        return message_of(write_wardrobe(file, temp / "wardrobe.json"));
    };
    EXPECT_THAT(fault([](auto& f) { f.garments.pop_back(); }), HasSubstr("2 garments, but 1"));
    EXPECT_THAT(fault([](auto& f) { f.wardrobe.garments[0].slot = 7; }), HasSubstr("slot 7"));
    EXPECT_THAT(fault([](auto& f) { f.bodies[0].file.clear(); }), HasSubstr("no 'file'"));
    EXPECT_THAT(fault([](auto& f) { f.bodies[0].map = {"Hip"}; }), HasSubstr("'Hip'"));
    EXPECT_THAT(fault([](auto& f) { f.bodies[0].map = {"a=b", "a=c"}; }), HasSubstr("key 'a'"));
    EXPECT_THAT(fault([](auto& f) { f.bodies[0].variants[0][0].metallic = 2; }),
                HasSubstr("'metallic'"));
    EXPECT_TRUE(fs::is_empty(temp.path()));
}

TEST(WardrobeFile, NeedsNoListOfSlots) {
    const WardrobeFile file = must(parse(R"({"bodies": [{"file": "man.fbx"}], "parts": [
        {"slot": "top", "file": "robe.glb", "fills": ["legs"]}, {"slot": "legs", "file": "a.glb"},
        {"slot": "top", "file": "b.glb"}]})"));
    ASSERT_EQ(file.wardrobe.slots.size(), 2U);
    EXPECT_EQ(file.wardrobe.slots[1].name, "legs");
    EXPECT_THAT(file.wardrobe.garments[0].fills, ElementsAre(1));
    EXPECT_EQ(file.wardrobe.garments[2].slot, 0U);
}

TEST(WardrobeFile, ReadsAsEditorsSaveIt) {
    const std::string text = frozen_text();
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char c : replaced(text, "é", "\xE9")) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    const std::string noted =
        "// people\n" + replaced(text, ",\n", ", /* a \\ \" */ // b\n") + "// end";
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + text, little, big, noted, replaced(noted, "\n", "\r\n"),
          replaced(noted, "\n", "\r"), replaced(replaced(text, "]", ",]"), "}", ",}"),
          replaced(text, "parts/", ".\\\\parts\\\\"),
          replaced(replaced(text, "parts/", "parts\\"), "../shared/", "..\\shared\\")}) {
        SCOPED_TRACE(saved);
        expect_frozen(must(parse(saved)));
    }
}

TEST(WardrobeFile, FaultsNameTheLineTheKeyAndTheNearestName) {
    const auto names = [](const char* place, const char* remedy) {
        return AllOf(HasSubstr(place), HasSubstr(remedy));
    };
    EXPECT_THAT(fault_with("\"fills\"", "\"fill\""),
                names("line 25: 'fill'", "nearest is 'fills'"));
    EXPECT_THAT(fault_with("base_color_map", "base_colour_map"),
                names("line 38: 'base_colour_map'", "nearest is 'base_color_map'"));
    EXPECT_THAT(fault_with("[\"slim\"]", "[\n\"slin\"]"),
                names("line 25: 'fits' names the body 'slin'", "nearest is 'slim'"));
    EXPECT_THAT(fault_with("\"slot\": \"hat\"", "\"slot\": \"Hat\""),
                names("line 46: 'slot'", "nearest is 'hat'"));
    EXPECT_THAT(fault_with("\"slot\": \"hat\",", ""), names("line 46", "no 'slot'"));
    EXPECT_THAT(fault_with("\"weight\": 2", "\"weight\": \"2\""),
                names("line 26: 'weight'", "a number"));
    EXPECT_THAT(fault_with("\"weight\": 2", "\"slot\": 2"),
                names("line 26: the key 'slot'", "on line 22"));
    EXPECT_THAT(fault_with("\"weight\": 2,", "\"weight\": 2"), names("line 27", "comma"));
    EXPECT_THAT(fault_with("#ff800033", "red"), names("line 36: 'base_color'", "#c03020"));
    EXPECT_THAT(fault_with("broad", "slim"), names("line 16", "one body 'slim'"));
    EXPECT_THAT(fault_with("[\"pants\"]", "[\"top\"]"), names("line 20", "own slot"));
    EXPECT_THAT(fault_with("é", "\xE9"), names("line 31", "UTF-8"));
    EXPECT_THAT(fault_with("\"version\": 1", "\"wigs\": 1, \"version\": 2"),
                names("version 2", "update"));
    EXPECT_THAT(message_of(parse(std::string(100'000, '['))), HasSubstr("128"));
    EXPECT_THAT(message_of(parse(frozen_text() + std::string("\0{}", 3))), HasSubstr("line 49"));

    const TempFolder temp;
    write_text(temp / "town.json", "[]");
    EXPECT_THAT(message_of(read_wardrobe(temp / "town.json")), HasSubstr("town.json: line 1"));
}

TEST(WardrobeFile, SurvivesDamage) {
    const std::string text = frozen_text();
    for (std::size_t size = 1; size + 1 < text.size(); ++size) {
        EXPECT_THAT(message_of(parse(text.substr(0, size))), HasSubstr("line ")) << size;
        Random random(1, size);
        std::string damaged = text;
        damaged[size] = static_cast<char>(random.below(256));
        if (const Result<WardrobeFile> file = parse(damaged)) must(validate(file->wardrobe));
    }
}

TEST(WardrobeSchema, AndTheReaderAgreeOnEveryValueAndKey) {
    Schema schema;
    const Json sample = Json::parse(frozen_text());
    const Json values = Json::parse(R"([null, true, -1, 0, 0.5, 1, 2, 257, 2e9, "", "x", "#abc",
        "#abcd", "#11223344", [], {}, [0, 0, 1], [0, 0, 1, 1], [0, 0, 1, 1, 1]])");
    // What a schema cannot say: how one value relates to another.
    const std::regex relation("names the|more than one|encloses nothing");
    const auto compare = [&](const Json& document, const std::string& change) {
        const Result<WardrobeFile> file = parse(document.dump());
        const bool shaped = file || std::regex_search(file.error().cause, relation);
        EXPECT_EQ(schema.accepts(document), shaped) << change << (file ? "" : file.error().cause);
    };
    each_value(sample, Json::json_pointer(), [&](const Json& value, const Json::json_pointer& at) {
        Json changed = sample;
        for (const Json& other : values) {
            changed[at] = other;
            compare(changed, at.to_string() + " = " + other.dump());
        }
        if (value.is_object()) {
            changed[at] = value;
            changed[at]["extra"] = 1;
            compare(changed, at.to_string() + " with an extra key");
        }
        if (at.empty()) return;
        compare(sample.patch({{{"op", "remove"}, {"path", at.to_string()}}}),
                "no " + at.to_string());
    });
}

TEST(WardrobeSchema, AndTheReaderKnowTheSameKeys) {
    const Json schema = Schema().json;
    const Json sample = Json::parse(frozen_text());
    for (const auto& [definition, place] :
         {std::pair{"", ""},
          {"/definitions/faces", "/faces"},
          {"/definitions/body", "/bodies/0"},
          {"/definitions/slot", "/slots/2"},
          {"/definitions/part", "/parts/0"},
          {"/definitions/variants/items", "/parts/0/variants/0"},
          {"/definitions/material", "/parts/0/variants/1/materials/trim"}}) {
        Json changed = sample;
        changed[Json::json_pointer(place)]["extra"] = 1;
        const std::string message = message_of(parse(changed.dump()));
        const std::string offered = message.substr(message.find("there are"));
        const Json& keys = schema.at(Json::json_pointer(definition)).at("properties");
        EXPECT_EQ(std::count(offered.begin(), offered.end(), '\''), 2 * std::ssize(keys))
            << offered;
        for (const auto& key : keys.items()) EXPECT_THAT(offered, HasSubstr("'" + key.key() + "'"));
    }
}

}  // namespace populace::test
