#pragma once

#include <algorithm>

#include "io/json_document.h"
#include "populace/field_setup.h"

namespace populace::edit {

/// Writes those members of an object whose values have changed, so the rest stay as they were
/// typed.
class ObjectPatch {
public:
    ObjectPatch(io::JsonDocument& json, io::JsonPath path) : json_(json), path_(std::move(path)) {}

    [[nodiscard]] ObjectPatch operator/(std::string_view key) const { return {json_, path_ / key}; }

    void set(std::string_view key, std::string_view text) { json_.set(path_ / key, text); }
    void erase(std::string_view key) { json_.erase(path_ / key); }

    void number(std::string_view key, double before, double after, double unit = 1.0) {
        if (before != after) set(key, io::json_number(after * unit));
    }

    void whole(std::string_view key, std::uint64_t before, std::uint64_t after) {
        if (before != after) set(key, std::to_string(after));
    }

    void flag(std::string_view key, bool before, bool after) {
        if (before != after) set(key, after ? "true" : "false");
    }

    /// Zero leaves it to the default.
    void optional(std::string_view key, double before, double after) {
        after == 0.0 ? erase(key) : number(key, before, after);
    }

    /// An end that is infinite becomes a distant one.
    void interval(std::string_view key, const Interval& before, const Interval& after,
                  double unit = 1.0) {
        if (before == after) return;
        if (after == Interval()) return erase(key);
        const auto end = [&](double value) {
            return io::json_number(std::clamp(value * unit, -1e6, 1e6));
        };
        set(key, io::json_list(std::vector{end(after.min), end(after.max)}));
    }

    template <class Enum>
    void choice(std::string_view key, Enum before, Enum after,
                std::initializer_list<std::string_view> words) {
        const auto index = static_cast<std::size_t>(after);
        if (before != after)
            set(key, io::json_text(index < words.size() ? words.begin()[index] : ""));
    }

    static constexpr double degrees = 180 / glm::pi<double>();

private:
    io::JsonDocument& json_;
    io::JsonPath path_;
};

}  // namespace populace::edit
