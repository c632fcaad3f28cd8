#include "project/edit/erasure_log.h"

#include <algorithm>

#include <fmt/format.h>

#include "world/bake/erasing.h"

namespace populace::edit {
namespace {

constexpr double straying = 0.05;      ///< How far a piece may lie from its dabs, in radii.
constexpr std::size_t most_dabs = 32;  ///< Of a piece, whose cells are shown again as it grows.

std::string stroke_json(const world::Erasure& stroke) {
    std::string text = fmt::format(R"({{"radius": {})", io::json_number(stroke.radius));
    if (stroke.falloff > 0) text += R"(, "falloff": )" + io::json_number(stroke.falloff);
    std::vector<std::string> plants(stroke.plants.size()), points(stroke.points.size());
    std::ranges::transform(stroke.plants, plants.begin(), io::json_text);
    for (std::size_t p = 0; p < points.size(); ++p)
        points[p] = io::json_place({stroke.points[p].x, stroke.points[p].y});
    if (!plants.empty()) text += R"(, "species": )" + io::json_list(plants);
    return text + R"(, "points": )" + io::json_list(points) + '}';
}

}  // namespace

void ErasureLog::add(const world::Erasure& kind, const glm::dvec2& point, bool joined) {
    if (std::exchange(lifted_, false) || !joined || !world::same_brush(kind, strokes_.back()))
        strokes_.push_back(kind);
    std::vector<glm::dvec2>& points = strokes_.back().points;
    const auto is_passed = [&](const glm::dvec2& dab) {
        const glm::dvec2& from = points[points.size() - 2];
        return world::gap_from_piece(dab, from, point - from) < straying * kind.radius;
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
        if (first_changed_ < written_ && written_ <= count) {
            json.set(list / (count - written_ + first_changed_), text);
        } else {
            json.insert(list, none, text);
        }
    }
    written_ = strokes_.size();
}

}  // namespace populace::edit
