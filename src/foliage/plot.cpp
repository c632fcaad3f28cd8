#include "foliage/plot.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/fail.h"
#include "core/limits.h"
#include "foliage/plot_kernels.h"
#include "foliage/polygon.h"
#include "foliage/record.h"

namespace populace::foliage {
namespace {

bool is_length(const glm::vec2& sides) {
    return sides.x > 0.0F && sides.y > 0.0F && std::isfinite(sides.x + sides.y);
}

bool cell_before(const glm::dvec2& a, const glm::dvec2& b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

}  // namespace

Result<void> Plot::check(const glm::dvec3& position, float heading) {
    if (glm::length(position) <= 2 * limits::coordinate && std::isfinite(heading)) return {};
    return fail("a footprint's position or heading is NaN or too large", "give metres and radians");
}

Result<void> Plot::check(const Footprint& footprint) {
    if (!(footprint.height.min <= footprint.height.max))
        return fail("a footprint's heights run backwards, or are NaN", "give the lower one first");
    if (const auto* box = std::get_if<FootprintBox>(&footprint.shape); box && !is_length(box->size))
        return fail("a footprint's box has no area", "give two finite sides above zero");
    if (const auto* grid = std::get_if<FootprintCells>(&footprint.shape);
        grid && (grid->cells.empty() || !is_length(grid->cell_size))) {
        return fail("a footprint has no cells, or they have no area",
                    "give at least one, and a finite cell size above zero");
    }
    if (const auto* polygon = std::get_if<FootprintPolygon>(&footprint.shape)) {
        const auto finite = [](const glm::vec2& p) { return std::isfinite(p.x + p.y); };
        if (polygon->corners.size() < 3 ||
            !std::all_of(polygon->corners.begin(), polygon->corners.end(), finite))
            return fail("a footprint's polygon has no area", "give three or more finite corners");
    }
    return check(footprint.position, footprint.heading);
}

void Plot::set_shape(const FootprintBox& box) {
    kind_ = Kind::box;
    size_ = box.size;
    corner_ = -0.5 * size_;
}

void Plot::set_shape(const FootprintPolygon& polygon) {
    kind_ = Kind::polygon;
    points_.assign(polygon.corners.begin(), polygon.corners.end());
}

void Plot::set_shape(const FootprintCells& grid) {
    kind_ = Kind::cells;
    cell_size_ = grid.cell_size;
    points_.assign(grid.cells.begin(), grid.cells.end());
    std::sort(points_.begin(), points_.end(), cell_before);
    points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
}

void Plot::assign(const Footprint& footprint) {
    std::visit([this](const auto& shape) { set_shape(shape); }, footprint.shape);
    if (kind_ != Kind::box) {
        corner_ = points_[0];
        for (const glm::dvec2& point : points_) corner_ = glm::min(corner_, point);
        size_ = glm::dvec2(0.0);
        for (glm::dvec2& point : points_) size_ = glm::max(size_, point -= corner_);
    }
    if (kind_ == Kind::cells) {
        // Cells that fill their bounds need no search.
        if (static_cast<double>(points_.size()) == (size_.x + 1) * (size_.y + 1)) kind_ = Kind::box;
        corner_ *= cell_size_;
        size_ = (size_ + 1.0) * cell_size_;
    }
    height_ = footprint.height;
    move(footprint.position, footprint.heading);
}

void Plot::move(const glm::dvec3& position, float heading) {
    position_ = position;
    cos_ = std::cos(double{heading});
    sin_ = std::sin(double{heading});
}

Extent Plot::bounds() const {
    Extent box;
    for (int i = 0; i < 4; ++i) {
        const glm::dvec2 corner = turned(corner_ + size_ * glm::dvec2(i & 1, i >> 1));
        box.add(position_ + glm::dvec3(corner.x, i == 0 ? height_.min : height_.max, corner.y));
    }
    return box.grown(Plant::step);
}

void Plot::mark(const glm::dvec3& origin, std::span<const Plant> plants,
                std::uint8_t* flags) const {
    const glm::dvec3 from = origin - position_;
    const glm::dvec2 start(from.x * cos_ - from.z * sin_, from.x * sin_ + from.z * cos_);
    const auto steps = [&](float height) {
        return std::clamp((height - from.y) * steps_per_metre, -1.0, 65536.0);
    };
    const PlotFrame frame{start - corner_,
                          glm::dvec2(cos_, sin_) * Plant::step,
                          glm::dvec2(-sin_, cos_) * Plant::step,
                          size_,
                          static_cast<std::int32_t>(-floored(-steps(height_.min))),
                          static_cast<std::int32_t>(floored(steps(height_.max)))};
    if (kind_ == Kind::box) return flag_held(frame, plants, flags);
    const auto covers = [&](const glm::dvec2& at) {
        if (kind_ == Kind::polygon) return in_polygon<glm::dvec2>(points_, at);
        const glm::dvec2 cell(floored(at.x / cell_size_.x), floored(at.y / cell_size_.y));
        return std::binary_search(points_.begin(), points_.end(), cell, cell_before);
    };
    constexpr std::size_t batch = 256;
    for (std::size_t first = 0; first < plants.size(); first += batch) {
        const std::span<const Plant> some =
            plants.subspan(first, std::min(batch, plants.size() - first));
        std::array<std::uint8_t, batch> near{};
        flag_held(frame, some, near.data());
        for (std::size_t i = 0; i < some.size(); ++i) {
            if (near[i] != 0 && covers(frame.place_of(some[i]))) flags[first + i] = 1;
        }
    }
}

}  // namespace populace::foliage
