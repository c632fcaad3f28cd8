#include "values.h"

#include <array>
#include <charconv>
#include <cmath>

#include "populace/internal/file_io.h"
#include "populace/plant.h"

namespace populace::cli {
namespace {

void skip_spaces(std::string_view& text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
}

/// Takes a number off the front of `text`, and the spaces around it.
template <class T>
bool take(std::string_view& text, T& number) {
    skip_spaces(text);
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    skip_spaces(text);
    return fault == std::errc();
}

bool take_one_of(std::string_view& text, std::string_view characters) {
    if (text.empty() || characters.find(text.front()) == std::string_view::npos) return false;
    text.remove_prefix(1);
    return true;
}

/// Finite numbers between commas; none if anything else is there.
std::vector<double> numbers_in(std::string_view text) {
    std::vector<double> numbers;
    do {
        if (!take(text, numbers.emplace_back()) || !(std::abs(numbers.back()) < 1e30)) return {};
    } while (take_one_of(text, ","));
    return text.empty() ? numbers : std::vector<double>();
}

/// A length of either sign, or zero.
std::optional<float> metres_in(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 6> units{
        {{"", 1.0}, {"m", 1.0}, {"km", 1e3}, {"cm", 1e-2}, {"mm", 1e-3}, {"um", 1e-6}}};
    double number = 0.0;
    if (!take(text, number)) return std::nullopt;
    for (const auto& [unit, metres] : units) {
        const double length = number * metres;
        if (text == unit && std::abs(length) < 1e30) return static_cast<float>(length);
    }
    return std::nullopt;
}

std::optional<glm::vec2> two_lengths_in(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    const std::optional<float> first = metres_in(text.substr(0, comma));
    const std::optional<float> second = metres_in(text.substr(comma + 1));
    return first && second ? std::optional(glm::vec2(*first, *second)) : std::nullopt;
}

}  // namespace

std::optional<float> parse_length(std::string_view text) {
    const std::optional<float> length = metres_in(text);
    return length > 1e-30F ? length : std::nullopt;
}

std::optional<glm::vec2> parse_extent(std::string_view text) {
    const std::optional<glm::vec2> size = two_lengths_in(text);
    return size && size->x > 0.0F && size->y > 0.0F ? size : std::nullopt;
}

std::optional<glm::vec2> parse_heights(std::string_view text) {
    const std::optional<glm::vec2> heights = two_lengths_in(text);
    return heights && heights->x <= heights->y ? heights : std::nullopt;
}

std::optional<float> parse_distance(std::string_view text) {
    std::string_view rest = text;
    double number = 0.0;
    const bool zero = take(rest, number) && number == 0.0 && parse_length("1" + std::string(rest));
    return zero ? 0.0F : parse_length(text);
}

std::optional<glm::vec2> parse_range(std::string_view text) {
    const std::vector<double> n = numbers_in(text);
    if (n.empty() || n.size() > 2 || n.front() > n.back()) return std::nullopt;
    return glm::vec2(n.front(), n.back());
}

std::optional<Noise> parse_noise(std::string_view text) {
    const std::size_t comma = text.find(',');
    const std::optional<float> size = parse_length(text.substr(0, comma));
    const std::vector<double> rest = comma == text.npos ? std::vector<double>{Noise().coverage}
                                                        : numbers_in(text.substr(comma + 1));
    if (!size || rest.size() != 1) return std::nullopt;
    return Noise{*size, static_cast<float>(rest[0])};
}

std::optional<Boundary> parse_polygon(std::string_view text) {
    const std::vector<double> n = numbers_in(text);
    if (n.size() < 4 || n.size() % 2 != 0) return std::nullopt;
    if (n.size() == 4) return Boundary{{n[0], n[1]}, {n[2], n[1]}, {n[2], n[3]}, {n[0], n[3]}};
    Boundary polygon;
    for (std::size_t i = 0; i < n.size(); i += 2) polygon.emplace_back(n[i], n[i + 1]);
    return polygon;
}

std::optional<Footprint> parse_footprint(std::string_view text) {
    const std::vector<double> n = numbers_in(text);
    if (n.size() != 4 || n[0] == n[2] || n[1] == n[3]) return std::nullopt;
    // Half a step more, so that roots on any edge are hidden.
    const glm::dvec2 size = glm::abs(glm::dvec2(n[2] - n[0], n[3] - n[1])) + Plant::step / 2;
    return Footprint{FootprintBox{size}, {(n[0] + n[2]) / 2, 0.0, (n[1] + n[3]) / 2}};
}

std::optional<glm::uvec2> parse_size(std::string_view text) {
    glm::uvec2 size(0);
    const bool whole =
        take(text, size.x) && take_one_of(text, "xX") && take(text, size.y) && text.empty();
    return whole && size.x > 0 && size.y > 0 ? std::optional(size) : std::nullopt;
}

std::optional<FaceArea> parse_face_area(std::string_view text) {
    FaceArea face;
    if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
        face.character = text.substr(0, equals);
        text.remove_prefix(equals + 1);
    }
    for (int i = 0; i < 4; ++i) {
        if ((i > 0 && !take_one_of(text, ",")) || !take(text, face.area[i])) return std::nullopt;
        if (!std::isfinite(face.area[i])) return std::nullopt;
    }
    if (text.empty()) return face;
    if (!take_one_of(text, ",")) return std::nullopt;
    face.material = text;
    return face;
}

std::optional<glm::dvec3> parse_point(std::string_view text) {
    const std::vector<double> n = numbers_in(text);
    return n.size() == 3 ? std::optional(glm::dvec3(n[0], n[1], n[2])) : std::nullopt;
}

std::optional<MaterialImage> parse_material_image(std::string_view text) {
    const std::size_t equals = text.find('=');
    const std::filesystem::path whole = find_file(text);
    std::error_code absent;
    if (equals == text.npos || std::filesystem::exists(whole, absent)) return MaterialImage{whole};
    return MaterialImage{find_file(text.substr(equals + 1)), std::string(text.substr(0, equals))};
}

std::optional<PropSource> parse_prop(std::string_view text) {
    const std::size_t at = text.rfind('@');
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view rest = text.substr(at + 1);
    const std::size_t comma = rest.find(',');
    const std::optional<float> spacing = parse_length(rest.substr(0, comma));
    std::vector<double> n =
        comma == rest.npos ? std::vector(2, 0.0) : numbers_in(rest.substr(comma + 1));
    if (!spacing || n.size() < 2 || n.size() > 3) return std::nullopt;
    n.resize(3);
    return PropSource{find_file(text.substr(0, at)),
                      {*spacing, 0.0F, {n[0], n[1]}, static_cast<float>(glm::radians(n[2]))}};
}

}  // namespace populace::cli
