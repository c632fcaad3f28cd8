#include "io/json_document.h"

#include <random>

#include <nlohmann/json.hpp>

#include "io/write_linked.h"
#include "support/testing.h"

namespace populace::test {
namespace {

using io::JsonPath;

io::JsonDocument document_of(std::string_view text) {
    return must(io::JsonDocument::parse(io::bytes_of(text)));
}

constexpr std::string_view typed_by_hand = R"(// Above.
{
  "a": [1, 2 /* two */, 3],  // After a.
  "b": {
    // Before c.
    "c": "//",
    "d": [
      {"e": 1.50},  // First.
      {}
    ]
  }, "f": []
}
)";

}  // namespace

TEST(JsonDocument, ChangesOnlyTheTextOfWhatChanged) {
    io::JsonDocument json = document_of(typed_by_hand);
    json.set(JsonPath() / "a" / 0, "7");
    json.erase(JsonPath() / "a" / 2);
    json.insert(JsonPath() / "b" / "d", 1, R"({"e": 2})");
    json.insert(JsonPath() / "b" / "c", 9, "null");
    json.set(JsonPath() / "b" / "g" / "h", "true");
    must(json.status());
    EXPECT_EQ(json.text(), R"(// Above.
{
  "a": [7, 2 /* two */],  // After a.
  "b": {
    // Before c.
    "c": ["//", null],
    "d": [
      {"e": 1.50},  // First.
      {"e": 2},
      {}
    ],
    "g": {"h": true}
  }, "f": []
}
)");
}

TEST(JsonDocument, KeepsAByteOrderMarkWindowsLineEndsAndTrailingCommas) {
    io::JsonDocument json = document_of("\xEF\xBB\xBF{\r\n\t\"a\": 1,\r\n}\r\n");
    json.set(JsonPath() / "b", io::json_text("\"\u00E9\\"));
    EXPECT_EQ(
        json.bytes(),
        io::bytes_of("\xEF\xBB\xBF{\r\n\t\"a\": 1,\r\n\t\"b\": \"\\\"\u00E9\\\\\",\r\n}\r\n"));
}

TEST(JsonDocument, AValueWithATrailingCommaEndsAtItsBracket) {
    io::JsonDocument json = document_of(R"({"a": [1, ], "b": {"c": [2,],}, "d": 3, "e": [4,]})");
    json.set(JsonPath() / "a", "0");
    json.erase(JsonPath() / "b");
    json.set(JsonPath() / "f", "5");
    must(json.status());
    EXPECT_EQ(json.text(), "{\"a\": 0, \"d\": 3, \"e\": [4,], \"f\": 5}\n");
}

TEST(JsonDocument, RandomChangesMeanWhatTheyDoToAParsedTree) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        std::mt19937 random(seed);
        io::JsonDocument json = document_of(typed_by_hand);
        const auto parsed = [&] { return nlohmann::json::parse(json.text(), nullptr, true, true); };
        nlohmann::json tree = parsed();
        for (int change = 0; change < 25; ++change) {
            JsonPath path;
            nlohmann::json* node = &tree;
            while (!node->empty() && random() % 3 != 0) {
                const std::size_t index = random() % node->size();
                const auto child = std::next(node->begin(), static_cast<std::ptrdiff_t>(index));
                if (!child->is_structured()) break;
                path = node->is_array() ? path / index : path / child.key();
                node = &*child;
            }
            const char* text = std::array{"5", "[]", "{}", R"({"k": [1, "]"]})"}[random() % 4];
            const std::size_t index = random() % (node->size() + 1);
            const std::string key(1, static_cast<char>('a' + random() % 7));
            if (const bool erases = random() % 2 == 0; node->is_object()) {
                erases ? json.erase(path / key) : json.set(path / key, text);
                erases ? void(node->erase(key)) : void((*node)[key] = nlohmann::json::parse(text));
            } else if (erases && index < node->size()) {
                json.erase(path / index);
                node->erase(index);
            } else {
                json.insert(path, index, text);
                node->insert(node->begin() + static_cast<std::ptrdiff_t>(index),
                             nlohmann::json::parse(text));
            }
            must(json.status());
            ASSERT_EQ(parsed(), tree) << "seed " << seed << '\n' << json.text();
        }
        EXPECT_THAT(json.text(), HasSubstr("// Above."));
    }
}

}  // namespace populace::test
