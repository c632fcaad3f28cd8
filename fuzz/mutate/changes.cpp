#include "mutate/changes.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <string_view>
#include <vector>

namespace populace::fuzz {
namespace {

using Pieces = std::vector<std::string_view>;

constexpr std::array edge_numbers{"0",
                                  "1",
                                  "2",
                                  "3",
                                  "4",
                                  "-1",
                                  "-0.0",
                                  "0.5",
                                  "1e-5",
                                  "1e-9",
                                  "1e-20",
                                  "1e-38",
                                  "1e-45",
                                  "1e-320",
                                  "90",
                                  "180",
                                  "255",
                                  "256",
                                  "4096",
                                  "65535",
                                  "65536",
                                  "1e6",
                                  "999999999",
                                  "-1e9",
                                  "2147483647",
                                  "-2147483648",
                                  "4294967294",
                                  "4294967295",
                                  "4294967296",
                                  "9223372036854775807",
                                  "18446744073709551615",
                                  "1e19",
                                  "1e29",
                                  "3e38",
                                  "-3e38",
                                  "1e39",
                                  "1e154",
                                  "1.7e308",
                                  "-1.7e308",
                                  "1e999",
                                  "nan",
                                  "inf"};

constexpr std::array other_values{"null", "true", "false", "\"\"", "[]", "{}", "[[]]", "[0]", "0"};

constexpr std::array<std::uint32_t, 14> edge_words{
    0, 1, 2, 3, 4, 16, 255, 256, 0x7FFF, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};

using Floats = std::numeric_limits<float>;
constexpr std::array edge_floats{1.0F,
                                 -1.0F,
                                 0.5F,
                                 2.0F,
                                 1e-5F,
                                 1e-20F,
                                 1e9F,
                                 1e20F,
                                 -1e30F,
                                 Floats::max(),
                                 Floats::lowest(),
                                 Floats::min(),
                                 Floats::infinity(),
                                 Floats::quiet_NaN()};

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

Pieces numbers_of(std::string_view text) {
    Pieces found;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!is_digit(text[at])) continue;
        const std::size_t start = at > 0 && text[at - 1] == '-' ? at - 1 : at;
        while (at < text.size() && (is_digit(text[at]) || text[at] == '.')) ++at;
        found.push_back(text.substr(start, at - start));
    }
    return found;
}

Pieces words_of(std::string_view text) {
    Pieces found;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t start = at;
        while (at < text.size() && is_letter(text[at])) ++at;
        if (at > start) found.push_back(text.substr(start, at - start));
    }
    return found;
}

/// Members of objects and items of lists.
Pieces json_items(std::string_view text) {
    Pieces found;
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') at = std::min(text.find('"', at + 1), text.size());
        if (c == '[' || c == '{') starts.push_back(at + 1);
        if (starts.empty() || (c != ',' && c != ']' && c != '}')) continue;
        if (at > starts.back()) found.push_back(text.substr(starts.back(), at - starts.back()));
        starts.back() = at + 1;
        if (c != ',') starts.pop_back();
    }
    return found;
}

/// Elements, and attributes with the blank before them.
Pieces xml_items(std::string_view text) {
    Pieces found;
    std::vector<std::size_t> starts;
    const auto add = [&](std::size_t first, std::size_t last) {
        if (std::max(first, last) < text.size())
            found.push_back(text.substr(first, last + 1 - first));
    };
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        if (pair == "=\"") add(text.rfind(' ', at), text.find('"', at + 2));
        if (pair[0] == '<' && is_letter(pair[1])) starts.push_back(at);
        if (starts.empty() || (pair != "</" && pair != "/>")) continue;
        add(starts.back(), text.find('>', at));
        starts.pop_back();
    }
    return found;
}

Pieces lines_of(std::string_view text) {
    Pieces found;
    for (; !text.empty(); text.remove_prefix(found.back().size()))
        found.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    return found;
}

void replace(std::string& text, std::string_view piece, const std::string& with) {
    text.replace(piece.data() - text.data(), piece.size(), with);
}

void change_number(std::string& text, Dice& dice) {
    const Pieces numbers = numbers_of(text);
    if (numbers.empty()) return;
    const std::string_view number = dice.pick(numbers);
    const std::size_t how = dice.below(6);
    std::string with(how < 3 ? dice.pick(edge_numbers) : dice.pick(numbers));
    if (how == 4) with = std::to_string(dice.below(12));
    if (how == 5) with = std::string(number) + (dice.below(2) == 0 ? "0" : ".0001");
    replace(text, number, with);
}

void change_item(std::string& text, Dice& dice) {
    const char first = text[std::min(text.find_first_not_of(" \r\n"), text.size() - 1)];
    const bool json = first == '{' || first == '[';
    const Pieces items = json ? json_items(text) : first == '<' ? xml_items(text) : lines_of(text);
    if (items.empty()) return;
    std::string_view item = dice.pick(items);
    const std::string comma = json ? "," : "";
    const std::size_t how = dice.below(json ? 6 : 4);
    std::string with;
    if (how == 0 && json) {
        const bool last = item.data()[item.size()] != ',';
        const bool alone = last && item.data()[-1] != ',';
        if (!alone) item = {item.data() - (last ? 1 : 0), item.size() + 1};
    }
    if (how == 1) with = std::string(item) + comma + std::string(item);
    if (how == 2) with = std::string(item) + comma + std::string(dice.pick(items));
    if (how == 3) with = dice.pick(items);
    if (how >= 4) {
        const auto value_of = [](std::string_view whole) {
            const std::size_t colon = whole.find("\":");
            return colon < whole.find_first_of("[{") ? whole.substr(colon + 2) : whole;
        };
        item = value_of(item);
        with = how == 4 ? dice.pick(other_values) : value_of(dice.pick(items));
    }
    replace(text, item, with);
}

template <class T>
void overwrite(std::string& bytes, std::size_t at, T value) {
    std::memcpy(&bytes[at], &value, std::min(sizeof value, bytes.size() - at));
}

}  // namespace

void change_text(std::string& text, Dice& dice) {
    if (text.empty()) return;
    const std::size_t how = dice.below(8);
    if (how < 4) return change_number(text, dice);
    if (how < 7) return change_item(text, dice);
    if (const Pieces words = words_of(text); !words.empty()) {
        const std::string with(dice.pick(words));
        replace(text, dice.pick(words), with);
    }
}

void change_binary(std::string& bytes, Dice& dice) {
    if (bytes.empty()) return;
    std::size_t at = dice.below(bytes.size());
    const std::size_t how = dice.below(16);
    if (how == 0) return bytes.resize(at);
    if (how < 4) return overwrite(bytes, at, static_cast<char>(bytes[at] ^ 1 << dice.below(8)));
    if (how < 6) return overwrite(bytes, at, static_cast<char>(dice.below(16)));
    if (dice.below(2) == 0) at -= at % 4;
    if (how < 10) return overwrite(bytes, at, dice.pick(edge_words));
    if (how < 15) return overwrite(bytes, at, dice.pick(edge_floats));
    overwrite(bytes, at, std::strtod(dice.pick(edge_numbers), nullptr));
}

}  // namespace populace::fuzz
