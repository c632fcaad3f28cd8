#include "core/probes.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/type_ptr.hpp>

#include "core/sort_unique.h"

namespace populace {
namespace {

void add_cuts(float from, float to, int pieces, std::vector<float>& times) {
    for (int i = 1; i < pieces; ++i) {
        times.push_back(from + (to - from) * (static_cast<float>(i) / static_cast<float>(pieces)));
    }
}

/// A power of two, so that tracks with the same keys share their cuts.
int pieces_after(const Track& track, std::size_t key) {
    if (track.interpolation == Interpolation::cubic) return 16;
    if (track.property != Property::rotation) return 1;
    const float cosine = std::abs(glm::dot(glm::make_vec4(&track.values[4 * key]),
                                           glm::make_vec4(&track.values[4 * key + 4])));
    // Cosines of half of 20, 40 and 80 degrees: no piece turns by much more than 20.
    return cosine > 0.985F ? 1 : cosine > 0.94F ? 2 : cosine > 0.766F ? 4 : 8;
}

}  // namespace

std::vector<bool> nodes_that_matter(const Model& model, const Skin& skin) {
    std::vector<bool> matters(model.nodes.size());
    for (std::uint32_t node : skin.joints) {
        for (; node != none && !matters[node]; node = model.nodes[node].parent)
            matters[node] = true;
    }
    return matters;
}

std::vector<float> motion_knots(const Clip& clip, const std::vector<bool>& matters) {
    std::vector<float> knots{0.0F, clip.duration};
    const std::vector<float>* previous = nullptr;
    for (const Track& track : clip.tracks) {
        if (!matters[track.node] && track.property != Property::weights) continue;
        if (previous == nullptr || track.times != *previous) {
            knots.insert(knots.end(), track.times.begin(), track.times.end());
        }
        previous = &track.times;
        for (std::size_t key = 0; key + 1 < track.times.size(); ++key) {
            if (track.interpolation == Interpolation::step) {
                knots.push_back(std::nextafter(track.times[key + 1], 0.0F));
            } else {
                add_cuts(track.times[key], track.times[key + 1], pieces_after(track, key), knots);
            }
        }
    }
    sort_unique(knots);
    return knots;
}

std::vector<float> probe_times(std::span<const float> knots, std::span<const float> stored,
                               int pieces) {
    std::vector<float> times(knots.begin(), knots.end());
    times.insert(times.end(), stored.begin(), stored.end());
    sort_unique(times);
    const std::size_t count = times.size();
    for (std::size_t i = 0; i + 1 < count; ++i) add_cuts(times[i], times[i + 1], pieces, times);
    sort_unique(times);
    return times;
}

}  // namespace populace
