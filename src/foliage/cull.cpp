#include "foliage/cull.h"

#include <array>
#include <cmath>

#include "geometry/frustum.h"

namespace populace::foliage {
namespace {

/// Some of a frustum's planes: those that a box has not yet been found wholly inside.
struct OpenPlanes {
    std::array<glm::vec4, 6> planes;
    std::uint32_t count = 0;

    /// Keeps in `inner` the planes that cut the box. False if the box is outside.
    bool narrow(const Box& box, OpenPlanes& inner) const {
        const glm::vec3 center = box.center();
        // The margin covers the rounding of these sums.
        const glm::vec3 half =
            0.5F * (box.max - box.min) + 1e-6F * (glm::abs(box.min) + glm::abs(box.max));
        inner.count = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            const glm::vec3 normal(planes[i]);
            const float offset = glm::dot(normal, center) + planes[i].w;
            const float reach = glm::dot(glm::abs(normal), half);
            if (offset < -reach) return false;
            if (offset < reach) inner.planes[inner.count++] = planes[i];
        }
        return true;
    }
};

/// A bit for each square of a row of patches that the planes leave anything of.
std::uint32_t seen_in_row(const OpenPlanes& open, std::span<const Patch> row, const Box& first,
                          float side) {
    std::uint32_t seen = (1U << row.size()) - 1;
    for (std::uint32_t i = 0; i < open.count; ++i) {
        const glm::vec3 normal(open.planes[i]);
        const glm::vec3 corner =
            glm::mix(first.min, first.max, glm::greaterThan(normal, glm::vec3(0)));
        const glm::vec3 terms = normal * corner;
        float offset = terms.x + terms.y + terms.z + open.planes[i].w +
                       1e-6F * (std::abs(terms.x) + std::abs(terms.y) + std::abs(terms.z));
        const float rise = normal.y * static_cast<float>(Plant::step);
        const auto height = normal.y > 0.0F ? &Patch::high : &Patch::low;
        const float reach = std::abs(rise) * 65535.0F;
        const float along = normal.x * side * static_cast<float>(row.size() - 1);
        // Most rows lie wholly to one side, at any height.
        if (offset + std::min(along, 0.0F) - reach >= 0.0F) continue;
        if (offset + std::max(along, 0.0F) + reach < 0.0F) return 0;
        for (std::size_t x = 0; x < row.size(); ++x, offset += normal.x * side)
            seen &= ~((offset + rise * static_cast<float>(row[x].*height) < 0.0F ? 1U : 0U) << x);
    }
    return seen;
}

/// A distance from its square: a little short, so that rounding never drops a plant.
float short_of(float square) {
    return 0.9999F * std::sqrt(square);
}

/// Joins patches that follow each other into one range, but only at like distances, since a host
/// chooses a level of detail by that.
struct Joiner {
    PlantRange range;
    float nearest = 0.0F;  ///< Squared, as is the next.
    float farthest = 0.0F;

    void add(std::uint32_t first, std::uint32_t count, float square, std::vector<PlantRange>& out) {
        const float low = std::min(nearest, square);
        const float high = std::max(farthest, square);
        if (range.first + range.count == first && range.count > 0 && high <= 1.7F * low) {
            range.count += count;
            nearest = low;
            farthest = high;
            return;
        }
        flush(out);
        range.first = first;
        range.count = count;
        nearest = farthest = square;
    }

    void flush(std::vector<PlantRange>& out) const {
        if (range.count > 0)
            out.push_back({range.cell, range.species, range.first, range.count, short_of(nearest)});
    }
};

class Culler {
public:
    Culler(const CellStore& store, std::span<const Thinning> thinning, const FieldView& view,
           std::vector<PlantRange>& out)
        : store_(store), thinning_(thinning), view_(view), out_(out) {}

    void visit(std::span<const std::uint32_t> nodes, const OpenPlanes& open) {
        for (const std::uint32_t index : nodes) {
            const CellNode& node = store_.nodes()[index];
            if (node.bounds.empty()) continue;
            const Box box{node.bounds.min - view_.origin, node.bounds.max - view_.origin};
            if (view_.thin && distance_to(box) >= node.until * view_.detail) continue;
            OpenPlanes inner;
            if (!open.narrow(box, inner)) continue;
            visit(node.children, inner);
            if (node.cell == none) continue;
            for (std::size_t r = 0; r < store_.cells()[node.cell].runs.size(); ++r)
                add_run(node.cell, r, inner);
        }
    }

private:
    [[nodiscard]] float distance_to(const Box& box) const {
        const glm::vec3 gap = view_.eye - glm::min(glm::max(view_.eye, box.min), box.max);
        return short_of(glm::dot(gap, gap));
    }

    /// For each row or column of patches, the square of its distance from the eye along that axis.
    [[nodiscard]] static std::array<float, 8> squared_gaps(float eye, float side,
                                                           std::uint32_t across) {
        std::array<float, 8> squares{};
        for (std::uint32_t i = 0; i < across; ++i) {
            const float gap =
                std::max(std::abs(eye - (static_cast<float>(i) + 0.5F) * side) - side / 2, 0.0F);
            squares[i] = gap * gap;
        }
        return squares;
    }

    void add_run(std::uint32_t cell_index, std::size_t r, const OpenPlanes& open) {
        const Cell& cell = store_.cells()[cell_index];
        const RunIndex& run = cell.index[r];
        const std::uint32_t species = cell.runs[r].species;
        const Thinning thinning{thinning_[species].from * view_.detail,
                                thinning_[species].until * view_.detail, view_.density};
        const float side = cell.side(run.level);
        const std::uint32_t across = 1U << run.level;
        const glm::vec3 origin = cell.origin - view_.origin;
        const glm::vec3 eye = view_.eye - origin;
        const std::array<float, 8> x_gaps = squared_gaps(eye.x, side, across);
        const std::array<float, 8> z_gaps = squared_gaps(eye.z, side, across);
        const auto step = static_cast<float>(Plant::step);
        const float y_gap = std::max({run.low * step - eye.y, eye.y - run.high * step, 0.0F});

        Joiner joiner{{cell_index, species}};
        for (std::uint32_t z = 0; z < across; ++z) {
            const auto row = std::span(cell.patches).subspan(run.first_patch + z * across, across);
            const glm::vec3 corner = origin + glm::vec3(0, 0, z * side);
            const Box first{corner + run.reach.min,
                            corner + glm::vec3(side, 0, side) + run.reach.max};
            for (std::uint32_t seen = seen_in_row(open, row, first, side), x = 0; seen != 0;
                 seen >>= 1U, ++x) {
                if ((seen & 1U) == 0) continue;
                const float square = x_gaps[x] + z_gaps[z] + y_gap * y_gap;
                const std::uint32_t count =
                    view_.thin ? kept(cell, row[x], thinning.limit(short_of(square)))
                               : row[x].shown;
                if (count > 0) joiner.add(row[x].first, count, square, out_);
            }
        }
        joiner.flush(out_);
    }

    /// How many of a patch's plants rank below the limit.
    static std::uint32_t kept(const Cell& cell, const Patch& patch, float limit) {
        if (limit >= 0.9999F) return patch.shown;
        if (!(limit > 0.0F)) return 0;
        const auto most = static_cast<std::uint32_t>(limit * 0x1p32F) + 0x200;
        const Plant* plants = cell.plants.data() + patch.first;
        // Ranks are even, so the answer is within a few cache lines of this.
        auto count = std::min(static_cast<std::uint32_t>(limit * patch.shown), patch.shown);
        while (count > 0 && plants[count - 1].rank() >= most) --count;
        while (count < patch.shown && plants[count].rank() < most) ++count;
        return count;
    }

    const CellStore& store_;
    std::span<const Thinning> thinning_;
    const FieldView& view_;
    std::vector<PlantRange>& out_;
};

}  // namespace

void cull(const CellStore& store, std::span<const Thinning> thinning, const FieldView& view,
          std::vector<PlantRange>& out) {
    out.clear();
    if (!(view.density > 0.0F)) return;
    Culler(store, thinning, view, out).visit(store.roots(), {Frustum(view.to_clip).planes(), 6});
}

}  // namespace populace::foliage
