#include "io/json_reader.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "core/fail.h"
#include "core/names.h"
#include "io/files.h"
#include "io/find_file.h"
#include "io/paths.h"
#include "io/unicode.h"

namespace populace::io {
namespace {

namespace fs = std::filesystem;
using Kind = LocatedJson::Kind;

/// Enough to recognise a text by, and little enough to compare with many names.
std::string shortened(std::string_view text) {
    constexpr std::size_t most = 80;
    if (text.size() <= most) return std::string(text);
    std::size_t size = most;
    while (size > 0 && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) --size;
    return fmt::format("{}...", text.substr(0, size));
}

std::string described(const LocatedJson& value) {
    if (value.kind == Kind::list) return fmt::format("a list of {}", value.items.size());
    if (value.kind == Kind::object) return "an object";
    const std::string text = shortened(value.text);
    return value.kind == Kind::text ? fmt::format("the text \"{}\"", text) : text;
}

std::string suggestion(std::string_view wanted, std::span<const std::string> names) {
    if (names.empty()) return "there are none to choose from";
    constexpr std::size_t shown = 12;
    const std::string nearest = nearest_names(shortened(wanted), names, 1)[0];
    if (names.size() == 1) return fmt::format("there is only '{}'", nearest);
    return fmt::format("the nearest is '{}'; there are {}", nearest, quoted_list(names, shown));
}

std::optional<double> number_in(const LocatedJson& value) {
    double number = 0;
    const char* begin = value.text.data();
    if (value.kind != Kind::number ||
        std::from_chars(begin, begin + value.text.size(), number).ec != std::errc()) {
        return std::nullopt;
    }
    return number;
}

/// `#rgb`, `#rrggbb` or `#rrggbbaa`, made linear.
std::optional<glm::vec4> hex_color(std::string_view text, bool with_alpha) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 3 && text.size() != 6 && !(with_alpha && text.size() == 8))
        return std::nullopt;
    const std::size_t digits = text.size() == 3 ? 1 : 2;
    glm::vec4 color(1.0F);
    for (int i = 0; !text.empty(); ++i, text.remove_prefix(digits)) {
        unsigned level = 0;
        const char* end = text.data() + digits;
        if (std::from_chars(text.data(), end, level, 16).ptr != end) return std::nullopt;
        const double v = level / (digits == 1 ? 15.0 : 255.0);
        const double linear = v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
        color[i] = static_cast<float>(i == 3 ? v : linear);
    }
    return color;
}

/// Also undoes the escapes that single backslashes make by accident, as in `parts\top.glb`.
std::string with_slashes(std::string_view text) {
    constexpr std::string_view escaped = "\b\f\n\r\t";
    std::string out;
    for (const char c : text) {
        const std::size_t escape = escaped.find(c);
        out += c == '\\' || escape != std::string::npos ? '/' : c;
        if (escape != std::string::npos) out += std::string_view("bfnrt")[escape];
    }
    return out;
}

/// Without `.` and `..`, unless a symbolic link makes that another file.
fs::path simplified(const fs::path& path) {
    if (std::find(path.begin(), path.end(), "..") == path.end()) return path.lexically_normal();
    std::error_code error;
    const bool same = fs::weakly_canonical(fs::absolute(path, error), error) ==
                      fs::weakly_canonical(fs::absolute(path.lexically_normal(), error), error);
    return same && !error ? path.lexically_normal() : path;
}

}  // namespace

Result<LocatedJson> read_located_json(const fs::path& path) {
    return read_file(path).and_then(
        [](const std::vector<std::byte>& bytes) { return parse_located_json(bytes); });
}

void JsonReader::refuse(const LocatedJson& at, std::string_view cause, std::string remedy) {
    if (result_) result_ = fail(fmt::format("line {}: {}", at.line, cause), std::move(remedy));
}

void JsonReader::mismatch(const LocatedJson& value, std::string_view wanted) {
    if (!result_) return;
    const std::string owner = value.key.empty() ? "it" : fmt::format("'{}'", shortened(value.key));
    refuse(value, fmt::format("{} has {}", owner, described(value)),
           fmt::format("give {}", wanted));
}

void JsonReader::version(const LocatedJson& root, std::string_view kind, std::uint32_t newest) {
    const LocatedJson* value = root.find("version");
    if (value == nullptr) return;
    const double number = number_in(*value).value_or(0);
    if (number > newest) {
        refuse(*value,
               fmt::format("it is a {} of version {}, and this Populace reads up to version {}",
                           kind, shortened(value->text), newest),
               "update Populace");
    } else if (number < 1 || number != std::floor(number)) {
        mismatch(*value, fmt::format("the number {}", newest));
    }
}

bool JsonReader::object(const LocatedJson& value, std::string_view what, Keys required,
                        Keys optional) {
    if (value.kind != Kind::object) mismatch(value, fmt::format("{} in braces: {{...}}", what));
    if (!result_) return false;
    std::vector<std::string> known(required.begin(), required.end());
    known.insert(known.end(), optional.begin(), optional.end());
    for (const LocatedJson& member : value.items) {
        if (std::find(known.begin(), known.end(), member.key) != known.end()) continue;
        refuse(member, fmt::format("'{}' is not a key of {}", shortened(member.key), what),
               suggestion(member.key, known));
        return false;
    }
    for (const std::string_view key : required) {
        if (value.find(key) != nullptr) continue;
        refuse(value, fmt::format("{} has no '{}'", what, key),
               fmt::format("add \"{}\" to it", key));
    }
    return result_.has_value();
}

std::span<const LocatedJson> JsonReader::list(const LocatedJson* value) {
    if (value != nullptr && value->kind != Kind::list) mismatch(*value, "a list: [...]");
    if (value == nullptr || !result_) return {};
    return value->items;
}

std::span<const LocatedJson> JsonReader::members(const LocatedJson* value) {
    if (value != nullptr && value->kind != Kind::object) mismatch(*value, "an object: {...}");
    if (value == nullptr || !result_) return {};
    return value->items;
}

bool JsonReader::boolean(const LocatedJson& value) {
    if (value.kind != Kind::boolean) mismatch(value, "true or false, without quotes");
    return value.text == "true";
}

float JsonReader::number(const LocatedJson& value, float low, float high) {
    return static_cast<float>(precise(value, low, high));
}

double JsonReader::precise(const LocatedJson& value, double low, double high) {
    const std::optional<double> number = number_in(value);
    if (number && *number >= low && *number <= high) return *number;
    mismatch(value, fmt::format("a number from {:g} to {:g}", low, high));
    return low;
}

std::uint32_t JsonReader::whole(const LocatedJson& value, std::uint32_t low, std::uint32_t high) {
    const std::optional<double> number = number_in(value);
    if (number && *number >= low && *number <= high && *number == std::floor(*number)) {
        return static_cast<std::uint32_t>(*number);
    }
    mismatch(value, fmt::format("a whole number from {} to {}", low, high));
    return low;
}

std::string JsonReader::text(const LocatedJson& value) {
    if (value.kind == Kind::text && !value.text.empty()) return value.text;
    mismatch(value, "some text in double quotes");
    return {};
}

glm::vec4 JsonReader::color(const LocatedJson& value, bool with_alpha, float high) {
    glm::vec4 color(1.0F);
    const std::size_t count = value.items.size();
    if (value.kind == Kind::list && (count == 3 || (with_alpha && count == 4))) {
        for (int i = 0; i < std::ssize(value.items); ++i)
            color[i] = number(value.items[i], 0, high);
        return color;
    }
    if (value.kind == Kind::text) {
        if (const std::optional<glm::vec4> hex = hex_color(value.text, with_alpha)) return *hex;
    }
    mismatch(value, fmt::format("a colour like \"#c03020\", or a list of {} linear numbers",
                                with_alpha ? "3 or 4" : "3"));
    return color;
}

fs::path JsonReader::path(const LocatedJson& value) {
    constexpr std::size_t longest = 4096;
    const std::string written = text(value);
    if (written.size() > longest || written.find('\0') != std::string::npos) {
        mismatch(value, "the path of a file");
    }
    if (!result_) return {};
    const auto [known, fresh] = paths_.try_emplace(written);
    if (fresh) {
        known->second.path = path_from(written, folder_);
        known->second.respelt = known->second.path != path_as_written(written, folder_);
    }
    const std::string file = known->second.path.string();
    file_lines_.try_emplace(file.substr(0, glob_start(file)), value.line);
    return known->second.path;
}

std::string JsonReader::respelling(const std::string& written) const {
    const auto known = paths_.find(written);
    if (known == paths_.end() || !known->second.respelt) return {};
    return path_text(known->second.path, folder_);
}

std::map<std::string, std::uint32_t> JsonReader::take_file_lines() {
    return std::exchange(file_lines_, {});
}

std::uint32_t JsonReader::one_of(const LocatedJson& value, std::string_view kind,
                                 std::span<const std::string> names) {
    const std::string name = text(value);
    if (!result_) return none;
    const auto found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return static_cast<std::uint32_t>(found - names.begin());
    refuse(
        value,
        fmt::format("'{}' names the {} '{}', and there is none", value.key, kind, shortened(name)),
        suggestion(name, names));
    return none;
}

}  // namespace populace::io
