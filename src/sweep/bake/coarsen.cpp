#include "sweep/bake/coarsen.h"

#include <algorithm>

#include "core/fail.h"
#include "populace/caps.h"
#include "sweep/outlines.h"

namespace populace {
namespace {

/// Marks the points that the line needs (Douglas and Peucker 1973).
void keep_needed(std::span<const glm::vec2> points, float tolerance, std::vector<bool>& kept) {
    std::vector<std::pair<std::size_t, std::size_t>> runs{{0, points.size() - 1}};
    kept.front() = kept.back() = true;
    while (!runs.empty()) {
        const auto [first, last] = runs.back();
        runs.pop_back();
        const glm::vec2 chord = points[last] - points[first];
        float widest = tolerance;
        std::size_t split = first;
        for (std::size_t p = first + 1; p < last; ++p) {
            const glm::vec2 offset = points[p] - points[first];
            const float share = glm::dot(offset, chord) / std::max(glm::dot(chord, chord), 1e-30F);
            const float gap = glm::distance(offset, std::clamp(share, 0.0F, 1.0F) * chord);
            if (gap <= widest) continue;
            widest = gap;
            split = p;
        }
        if (split == first) continue;
        kept[split] = true;
        runs.insert(runs.end(), {{first, split}, {split, last}});
    }
}

Outline thinned(Outline outline, float tolerance) {
    if (outline.closed) outline.points.push_back(outline.points[0]);
    std::vector<bool> kept(outline.points.size());
    keep_needed(outline.points, tolerance, kept);
    Outline out{.closed = outline.closed};
    for (std::size_t p = 0; p < kept.size() - (outline.closed ? 1 : 0); ++p) {
        if (kept[p]) out.points.push_back(outline.points[p]);
    }
    return out;
}

}  // namespace

Result<Section> coarsen(const Section& section, float tolerance) {
    const Result<std::vector<Outline>> outlines = sweeping::tidy_outlines(section);
    POPULACE_TRY(outlines);
    // Thin walls and small holes collapse or cross at a loose tolerance, so it tightens until not.
    for (int attempt = 0;; ++attempt, tolerance /= 2) {
        constexpr int last = 16;
        Section coarse{.width = section.width};
        for (const Outline& outline : *outlines)
            coarse.outlines.push_back(thinned(outline, attempt == last ? 0.0F : tolerance));
        const Result<void> filled = fill_caps(coarse);
        if (filled) return coarse;
        if (attempt == last) POPULACE_TRY(filled);
    }
}

}  // namespace populace
