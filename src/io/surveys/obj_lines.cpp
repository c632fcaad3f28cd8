#include <algorithm>
#include <charconv>
#include <cstdint>

#include "core/fail.h"
#include "core/limits.h"
#include "core/names.h"
#include "io/surveys/points.h"
#include "io/surveys/segments.h"
#include "io/surveys/text.h"

namespace populace::io::surveys {
namespace {

/// Removes the first word of `text`. A backslash continues a line, so it counts as a blank.
std::string_view take_word(std::string_view& text) {
    constexpr std::string_view blanks = " \t\n\\";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    text.remove_prefix(word.size());
    return word;
}

/// Up to the first line that no backslash continues. One that ends a comment does not count.
std::size_t statement_size(std::string_view text) {
    for (std::size_t start = 0;;) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        const std::string_view line = text.substr(start, end - start);
        const bool continued = line.ends_with('\\') && line.find('#') == std::string_view::npos;
        if (!continued || end == text.size()) return end;
        start = end + 1;
    }
}

/// Counts the segments of all objects, which is far quicker than reading them.
Result<void> check_segment_count(std::string_view text) {
    if (text.size() < 2 * limits::curve_points) return {};
    std::size_t count = 0;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (!line.starts_with("l ")) continue;
        std::size_t indices = 0;
        for (std::size_t i = 1; i < line.size() && line[i] != '#'; ++i) {
            indices += line[i - 1] == ' ' && line[i] != ' ' && line[i] != '\\' ? 1 : 0;
        }
        count += indices - std::min<std::size_t>(indices, 1);
    }
    return check_point_count(count);
}

class ObjLineReader {
public:
    ObjLineReader(std::string_view glob, Findings& findings) : glob_(glob), findings_(findings) {}

    Result<Curves> read(std::string_view text) {
        while (!text.empty()) {
            const std::string_view statement = text.substr(0, statement_size(text));
            POPULACE_TRY(read_statement(statement.substr(0, statement.find('#'))));
            line_ += 1 + std::count(statement.begin(), statement.end(), '\n');
            text.remove_prefix(std::min(statement.size() + 1, text.size()));
        }
        end_object();
        return std::move(curves_);
    }

private:
    Result<void> read_statement(std::string_view rest) {
        const std::string_view keyword = take_word(rest);
        if (keyword == "v") return read_vertex(rest);
        if (keyword == "o" || (keyword == "g" && !has_objects_)) {
            end_object();
            has_objects_ = keyword == "o";
            name_ = excerpt(trimmed(rest));
            wanted_ = glob_match(glob_, trimmed(rest));
        }
        if (!wanted_) return {};
        if (keyword == "l") return read_polyline(rest);
        if (keyword == "f" || keyword == "p") has_faces_ = true;
        if (keyword == "curv") findings_.add("free-form curves are left out", name_);
        return {};
    }

    Result<void> read_vertex(std::string_view rest) {
        if (vertices_.size() == limits::vertices) {
            return fail(fmt::format("it has more vertices than the limit of {}", limits::vertices),
                        "export only the path");
        }
        glm::dvec3& vertex = vertices_.emplace_back();
        const std::string_view whole = trimmed(rest);
        for (int axis = 0; axis < 3; ++axis) {
            const std::optional<double> value = plain_number(take_word(rest));
            if (!value || !is_measurement(*value)) {
                return fail(fmt::format("line {}: '{}' is not a position", line_, excerpt(whole)),
                            "give three finite numbers, with decimal points");
            }
            vertex[axis] = *value;
        }
        return {};
    }

    Result<void> read_polyline(std::string_view rest) {
        const glm::dvec3* previous = nullptr;
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
            word = word.substr(0, word.find('/'));
            const char* end = word.data() + word.size();
            std::int64_t index = 0;
            const bool whole = std::from_chars(word.data(), end, index).ptr == end;
            index += index < 0 ? std::ssize(vertices_) : -1;
            if (!whole || index < 0 || index >= std::ssize(vertices_)) {
                return fail(fmt::format("line {}: '{}' is not one of the {} vertices above it",
                                        line_, excerpt(word), vertices_.size()),
                            "count vertices from 1, or back from -1");
            }
            if (previous != nullptr) {
                POPULACE_TRY(check_point_count(++segments_));
                ends_.insert(ends_.end(), {*previous, vertices_[index]});
            }
            previous = &vertices_[index];
        }
        return {};
    }

    void end_object() {
        chain_segments(ends_, name_, curves_);
        if (has_faces_) findings_.add("faces and points are left out", name_);
        ends_.clear();
        has_faces_ = false;
    }

    std::string_view glob_;
    Findings& findings_;
    Curves curves_;
    std::vector<glm::dvec3> vertices_;
    std::size_t line_ = 1;
    std::size_t segments_ = 0;
    bool has_objects_ = false;  ///< Until it has, groups stand in for them.

    // Of the current object.
    std::string name_;
    std::vector<glm::dvec3> ends_;
    bool wanted_ = glob_match(glob_, "");
    bool has_faces_ = false;
};

}  // namespace

Result<Curves> obj_curves(std::string_view text, std::string_view glob, Findings& findings) {
    if (glob == "*") POPULACE_TRY(check_segment_count(text));
    return ObjLineReader(glob, findings).read(text);
}

}  // namespace populace::io::surveys
