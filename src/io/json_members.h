#pragma once

#include <algorithm>

#include <fmt/format.h>

#include "core/names.h"
#include "io/json_reader.h"
#include "populace/field_setup.h"
#include "populace/material.h"

namespace populace::io {

/// The items of a list, or else the value alone. A null pointer has none.
inline std::span<const LocatedJson> one_or_many(const LocatedJson* value) {
    if (value == nullptr) return {};
    return value->kind == LocatedJson::Kind::list ? value->items : std::span(value, 1);
}

/// `[min, max]`, or one number for both.
inline Interval read_interval(JsonReader& in, const LocatedJson& value, double low, double high) {
    const glm::vec2 ends = value.kind == LocatedJson::Kind::number
                               ? glm::dvec2(in.precise(value, low, high))
                               : in.numbers<2>(value, "[min, max]", low, high);
    if (ends.x > ends.y)
        in.refuse(value, fmt::format("'{}' runs backwards", value.key), "give the lower end first");
    return {ends.x, ends.y};
}

/// The members of one object, each of which may be absent.
class Members {
public:
    Members(JsonReader& in, const LocatedJson& object) : in_(in), object_(object) {}

    template <class Number>
    void number(std::string_view key, Number& out, double low, double high) {
        if (const auto* value = object_.find(key))
            out = static_cast<float>(in_.precise(*value, low, high));
    }

    template <class Flag>
    void boolean(std::string_view key, Flag& out) {
        if (const auto* value = object_.find(key)) out = in_.boolean(*value);
    }

    template <int Count, class Vector>
    void numbers(std::string_view key, Vector& out, std::string_view form, double most) {
        if (const auto* value = object_.find(key))
            out = in_.numbers<Count>(*value, form, -most, most);
    }

    /// One text, or a list of them.
    void texts(std::string_view key, std::vector<std::string>& out) {
        for (const LocatedJson& item : one_or_many(object_.find(key)))
            out.push_back(in_.text(item));
    }

    void paths(std::string_view key, std::vector<std::string>& out) {
        for (const LocatedJson& item : one_or_many(object_.find(key)))
            out.push_back(in_.path(item).string());
    }

    /// From `{"MATERIAL": "FILE"}`.
    void textures(std::string_view key, std::vector<MaterialImage>& out) {
        for (const LocatedJson& item : in_.members(object_.find(key)))
            out.push_back({in_.path(item).string(), item.key});
    }

    void degrees(std::string_view key, float& out, double low, double high) {
        if (const auto* value = object_.find(key))
            out = static_cast<float>(glm::radians(in_.precise(*value, low, high)));
    }

    template <class Whole>
    void whole(std::string_view key, Whole& out, std::uint32_t low, std::uint32_t high) {
        if (const auto* value = object_.find(key)) out = in_.whole(*value, low, high);
    }

    void interval(std::string_view key, Interval& out, double low, double high) {
        if (const auto* value = object_.find(key)) out = read_interval(in_, *value, low, high);
    }

    void degrees(std::string_view key, Interval& out, double low, double high) {
        if (object_.find(key) == nullptr) return;
        interval(key, out, low, high);
        out = {glm::radians(out.min), glm::radians(out.max)};
    }

    /// The index of the word among `words`, as an enumerator.
    template <class Enum>
    void choice(std::string_view key, Enum& out, const std::vector<std::string>& words) {
        const auto* value = object_.find(key);
        const std::uint32_t index = value != nullptr ? in_.one_of(*value, key, words) : none;
        if (index != none) out = static_cast<Enum>(index);
    }

    /// Its `name`, which must not be taken, or else one made from `fallback`.
    std::string name(const std::string& fallback, std::span<const std::string> taken) {
        const auto* value = object_.find("name");
        if (value == nullptr) return unique_name(fallback, taken);
        std::string given = in_.text(*value);
        if (std::ranges::count(taken, given) > 0)
            in_.refuse(*value, fmt::format("the name '{}' is used twice", given),
                       "rename one of them");
        return given;
    }

private:
    JsonReader& in_;
    const LocatedJson& object_;
};

}  // namespace populace::io
