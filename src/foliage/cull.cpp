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
        for (std::size_t x = 0; x < row.size(); ++x, offset += normal.x * side) {
            const float y = normal.y > 0.0F ? row[x].high : row[x].low;
            seen &= ~((offset + rise * y < 0.0F ? 1U : 0U) << x);
        }
    }
    return seen;
}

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
            if (view_.thin && distance_to(box) >= node.far * view_.detail) continue;
            OpenPlanes inner;
            if (!open.narrow(box, inner)) continue;
            visit(node.children, inner);
            if (node.cell == none) continue;
            for (std::size_t r = 0; r < store_.cells()[node.cell].runs.size(); ++r)
                add_run(node.cell, r, inner);
        }
    }

private:
    /// A little short, so that rounding never drops a plant that a shader would draw.
    [[nodiscard]] float distance_to(const Box& box) const {
        return 0.9999F * glm::length(view_.eye - glm::min(glm::max(view_.eye, box.min), box.max));
    }

    void add_run(std::uint32_t cell_index, std::size_t r, const OpenPlanes& open) {
        const Cell& cell = store_.cells()[cell_index];
        const RunIndex& run = cell.index[r];
        const std::uint32_t species = cell.runs[r].species;
        const Thinning thinning{thinning_[species].from * view_.detail,
                                thinning_[species].far * view_.detail, view_.density};
        const glm::vec3 origin = cell.origin - view_.origin;
        constexpr auto step = static_cast<float>(Plant::step);
        const auto roots = [&](float x, float z, float side, float low, float high) {
            return Box{origin + glm::vec3(x, low * step, z),
                       origin + glm::vec3(x + side, high * step, z + side)};
        };
        if (view_.thin && distance_to(roots(0, 0, cell.side(), run.low, run.high)) >= thinning.far)
            return;

        const float side = cell.side(run.level);
        const std::uint32_t across = 1U << run.level;
        PlantRange range{cell_index, species};
        float farthest = 0.0F;
        for (std::uint32_t z = 0; z < across; ++z) {
            const auto row = std::span(cell.patches).subspan(run.first_patch + z * across, across);
            const Box first = roots(0, z * side, side, 0, 0);
            const std::uint32_t seen = seen_in_row(
                open, row, {first.min + run.reach.min, first.max + run.reach.max}, side);
            for (std::uint32_t x = 0; seen >> x != 0; ++x) {
                const Patch& patch = row[x];
                if ((seen >> x & 1U) == 0 || patch.shown == 0) continue;
                const float distance =
                    distance_to(roots(x * side, z * side, side, patch.low, patch.high));
                const std::uint32_t count =
                    kept(cell, patch, view_.thin ? thinning.limit(distance) : 1.0F);
                if (count == 0) continue;
                // Ranges join only at like distances, since a host chooses a level of detail by it.
                const float nearest = std::min(range.distance, distance);
                farthest = std::max(farthest, distance);
                if (range.count > 0 && range.first + range.count == patch.first &&
                    farthest <= 1.3F * nearest) {
                    range.count += count;
                    range.distance = nearest;
                    continue;
                }
                if (range.count > 0) out_.push_back(range);
                range = {cell_index, species, patch.first, count, distance};
                farthest = distance;
            }
        }
        if (range.count > 0) out_.push_back(range);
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
