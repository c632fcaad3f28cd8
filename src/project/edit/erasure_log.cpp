#include "project/edit/erasure_log.h"

#include <algorithm>

#include <fmt/format.h>

namespace populace::edit {
namespace {

constexpr double straying = 0.05;      ///< How far a piece may lie from its dabs, in radii.
constexpr std::size_t most_dabs = 32;  ///< Of a piece, whose cells are shown again as it grows.

double gap_from(const glm::dvec2& point, const glm::dvec2& from, const glm::dvec2& to) {
    const glm::dvec2 way = to - from;
    const double along = glm::dot(point - from, way) / (glm::dot(way, way) + 1e-12);
    return glm::distance(point, from + std::clamp(along, 0.0, 1.0) * way);
}

std::string stroke_json(const world::Erasure& stroke) {
    std::string text = fmt::format(R"({{"radius": {})", io::json_number(stroke.radius));
    if (stroke.falloff > 0) text += R"(, "falloff": )" + io::json_number(stroke.falloff);
    std::vector<std::string> plants(stroke.plants.size()), points(stroke.points.size());
    std::ranges::transform(stroke.plants, plants.begin(), io::json_text);
    for (std::size_t p = 0; p < points.size(); ++p)
        points[p] = io::json_place({stroke.points[p].x, stroke.points[p].y});
    if (!plants.empty()) text += R"(, "plants": )" + io::json_list(plants);
    return text + R"(, "points": )" + io::json_list(points) + '}';
}

}  // namespace

void ErasureLog::add(const world::Erasure& kind, const glm::dvec2& point, bool joined) {
    const auto kind_of = [](const world::Erasure& one) {
        return std::tie(one.radius, one.falloff, one.plants);
    };
    if (std::exchange(lifted_, false) || !joined || kind_of(kind) != kind_of(strokes_.back()))
        strokes_.push_back(kind);
    std::vector<glm::dvec2>& points = strokes_.back().points;
    const auto is_passed = [&](const glm::dvec2& dab) {
        return gap_from(dab, points[points.size() - 2], point) < straying * kind.radius;
    };
    if (points.size() > 1 && passed_.size() < most_dabs &&
        std::ranges::all_of(passed_, is_passed)) {
        points.pop_back();
    } else {
        passed_.clear();
    }
    points.push_back(point);
    passed_.push_back(point);
    first_changed_ = std::min(first_changed_, strokes_.size() - 1);
}

void ErasureLog::write(io::JsonDocument& json, const io::JsonPath& list, std::size_t count) {
    for (; first_changed_ < strokes_.size(); ++first_changed_) {
        const std::string text = stroke_json(strokes_[first_changed_]);
        first_changed_ < written_&& written_ <= count
            ? json.set(list / (count - written_ + first_changed_), text)
            : json.insert(list, none, text);
    }
    written_ = strokes_.size();
}

}  // namespace populace::edit
