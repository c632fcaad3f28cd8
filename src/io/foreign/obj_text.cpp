#include "io/foreign/obj_text.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "core/limits.h"
#include "core/model_size.h"
#include "io/foreign/damaged.h"

namespace populace::io {
namespace {

/// Gives numbers such as `.5` their leading zero, without which assimp does not count them.
void append_numbers(std::string_view line, std::string& text) {
    for (const char c : line) {
        if (c == '.' && (text.back() < '0' || text.back() > '9')) text.push_back('0');
        text.push_back(c);
    }
}

/// Takes the position off the front of a `v` line, if it is plain.
std::optional<glm::dvec3> take_position(std::string_view& line) {
    std::string_view rest = line.substr(1);
    glm::dvec3 position(0.0);
    for (int i = 0; i < 3; ++i) {
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t+"), rest.size()));
        const auto [end, error] = std::from_chars(rest.begin(), rest.end(), position[i]);
        if (error != std::errc() || !(std::abs(position[i]) < limits::coordinate)) return {};
        rest = {end, rest.end()};
    }
    line = rest;
    return position;
}

/// Zero, unless floats would be more than a millimetre off near that vertex.
glm::dvec3 origin_for(std::string_view line) {
    const glm::dvec3 at = take_position(line).value_or(glm::dvec3(0.0));
    const bool distant = glm::any(glm::greaterThan(glm::abs(at), glm::dvec3(16384.0)));
    return distant ? 1024.0 * glm::round(at / 1024.0) : glm::dvec3(0.0);
}

/// Before anything is copied.
Result<void> check_vertex_lines(std::string_view file) {
    if (file.size() < 8 * limits::vertices) return {};
    // Blocks of one length, with no branch, compile to vector code.
    constexpr std::size_t block = 128;
    const auto starts_at = [&](std::size_t i) {
        return static_cast<int>(file[i - 1] <= ' ') & static_cast<int>(file[i] == 'v') &
               static_cast<int>(file[i + 1] <= ' ');
    };
    std::size_t vertices = file.starts_with("v ") ? 1 : 0;
    std::size_t at = 1;
    for (; at + block < file.size(); at += block) {
        std::uint8_t count = 0;
        for (std::size_t i = 0; i < block; ++i) count += starts_at(at + i);
        vertices += count;
    }
    for (; at + 1 < file.size(); ++at) vertices += starts_at(at);
    return check_model_size(vertices);
}

}  // namespace

Result<std::string> tidy_obj(std::string_view file, glm::dvec3& origin) {
    POPULACE_TRY(check_vertex_lines(file));
    std::string text;
    text.reserve(file.size() + 1);
    std::size_t vertices = 0;
    std::string_view group;
    while (!file.empty()) {
        const auto end = std::ranges::find_if(file, [](char c) { return c == '\n' || c == '\r'; });
        std::string_view line(file.begin(), end);
        file.remove_prefix(std::min(line.size() + 1, file.size()));
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        if (line.starts_with("f ")) line = line.substr(0, line.find('#'));
        line = line.substr(0, line.find_last_not_of(" \t") + 1);
        if (line.empty()) continue;
        if (line.starts_with("g ") && std::exchange(group, line) == line) continue;
        // assimp cuts an object's name at a space, and compares it with every name before.
        if (line.starts_with("o ")) {
            text.append("g").append(line.substr(1)).push_back('\n');
            continue;
        }
        const bool vertex = line.starts_with("v ") || line.starts_with("v\t");
        if (vertex && vertices++ == 0) origin = origin_for(line);
        if (vertex && origin != glm::dvec3(0.0)) {
            if (const std::optional<glm::dvec3> at = take_position(line)) {
                const glm::vec3 near = *at - origin;
                text += fmt::format("v {} {} {}", near.x, near.y, near.z);
            }
        }
        if (vertex || line.starts_with('v')) {
            append_numbers(line, text);
        } else {
            text.append(line);
        }
        text.push_back('\n');
    }
    if (vertices == 0) return damaged("it has no vertices, and may not be an OBJ file");
    return text;
}

}  // namespace populace::io
