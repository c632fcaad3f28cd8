#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "io/located_json.h"
#include "populace/space.h"

namespace populace::io {

/// `parse_located_json` for a file.
[[nodiscard]] Result<LocatedJson> read_located_json(const std::filesystem::path& path);

/// Takes checked values from a hand-written file. It keeps the first fault, with its line and key,
/// and returns harmless values after that, so callers ask for `result` once, at the end.
class JsonReader {
public:
    using Keys = std::initializer_list<std::string_view>;

    /// Paths in the file are relative to `folder`.
    explicit JsonReader(std::filesystem::path folder) : folder_(std::move(folder)) {}

    [[nodiscard]] const Result<void>& result() const { return result_; }

    void refuse(const LocatedJson& at, std::string_view cause, std::string remedy);

    /// Refuses `value` for not being what is `wanted`, such as "a list".
    void mismatch(const LocatedJson& value, std::string_view wanted);

    /// Call it first: a newer file may have keys that this version lacks.
    void version(const LocatedJson& root, std::string_view kind, std::uint32_t newest);

    /// Checks for an object with all of `required`, and nothing that is in neither list.
    /// `what` is like "a part".
    bool object(const LocatedJson& value, std::string_view what, Keys required, Keys optional);

    /// The items of a list, or the members of an object with free keys. A null pointer has none.
    std::span<const LocatedJson> list(const LocatedJson* value);
    std::span<const LocatedJson> members(const LocatedJson* value);

    bool boolean(const LocatedJson& value);
    float number(const LocatedJson& value, float low, float high);
    double precise(const LocatedJson& value, double low, double high);
    std::uint32_t whole(const LocatedJson& value, std::uint32_t low, std::uint32_t high);

    /// A list of just that many numbers. `form` is like "[x, z]".
    template <int Count>
    glm::vec<Count, double> numbers(const LocatedJson& value, std::string_view form, double low,
                                    double high) {
        glm::vec<Count, double> out(low);
        if (value.kind != LocatedJson::Kind::list || value.items.size() != Count) {
            mismatch(value, form);
            return out;
        }
        for (int i = 0; i < Count; ++i) out[i] = precise(value.items[i], low, high);
        return out;
    }

    /// Never empty, unless it is refused.
    std::string text(const LocatedJson& value);

    /// Linear, from sRGB hex or a list of numbers up to `high`.
    glm::vec4 color(const LocatedJson& value, bool with_alpha, float high = 1);

    /// As `path_from` gives it.
    std::filesystem::path path(const LocatedJson& value);
    /// How the file that `path` found for `written` is really spelt, or nothing if it is spelt so.
    [[nodiscard]] std::string respelling(const std::string& written) const;
    /// Where each file that `path` has given since the last call was first named, without `#GLOB`.
    [[nodiscard]] std::map<std::string, std::uint32_t> take_file_lines();

    /// Where the text is among `names`, which are of things of that `kind`.
    std::uint32_t one_of(const LocatedJson& value, std::string_view kind,
                         std::span<const std::string> names);

private:
    struct Found {
        std::filesystem::path path;
        bool respelt = false;
    };

    std::filesystem::path folder_;
    Result<void> result_;
    std::map<std::string, Found> paths_;  ///< By how they were written.
    std::map<std::string, std::uint32_t> file_lines_;
};

}  // namespace populace::io
