#include <algorithm>
#include <cmath>
#include <utility>

#include "core/fail.h"
#include "core/limits.h"
#include "io/heights/height_grid.h"

namespace populace::io {
namespace {

template <class Visit>
void for_samples_around(const HeightGrid& grid, std::uint32_t at, Visit visit) {
    const std::uint32_t column = at % grid.columns;
    if (column > 0) visit(at - 1);
    if (column + 1 < grid.columns) visit(at + 1);
    if (at >= grid.columns) visit(at - grid.columns);
    if (at + grid.columns < grid.values.size()) visit(at + grid.columns);
}

/// NaN if all of them are voids.
float mean_around(const HeightGrid& grid, std::uint32_t at) {
    double sum = 0.0;
    int count = 0;
    for_samples_around(grid, at, [&](std::uint32_t other) {
        if (std::isnan(grid.values[other])) return;
        sum += grid.values[other];
        ++count;
    });
    return count > 0 ? static_cast<float>(sum / count) : std::nanf("");
}

constexpr float highest_summit = 9000.0F;

/// Whether some words would be depths below the sea, and the rest are all land or voids. 65535 is a
/// depth of 1 m only where there are too many to be voids.
bool are_signed(std::span<const float> words) {
    constexpr float deepest_trench = 65536.0F - 11000.0F;
    const auto is_depth = [](float word) { return word >= deepest_trench && word < 65535.0F; };
    return (std::ranges::any_of(words, is_depth) ||
            std::ranges::count(words, 65535.0F) >= std::ssize(words) / 2) &&
           std::ranges::none_of(words, [](float word) {
               return word > highest_summit && word < deepest_trench && word != 32768.0F;
           });
}

}  // namespace

void recover_signs(HeightGrid& grid, Findings& findings) {
    if (grid.kind != SampleKind::word || !are_signed(grid.values)) return;
    findings.add("its samples were read as signed, since some would be over 50 km high");
    for (float& word : grid.values) {
        if (word >= 32768.0F) word = word == 32768.0F ? std::nanf("") : word - 65536.0F;
    }
}

void mark_voids(HeightGrid& grid) {
    const auto is_mark = [&](float value) {
        if (grid.kind == SampleKind::word) return value == 32768.0F || value == 65535.0F;
        return value == -9999.0F || value == -32767.0F || value == -32768.0F;
    };
    std::size_t marks = 0;
    float highest = 0.0F;
    for (const float value : grid.values) {
        if (is_mark(value)) {
            ++marks;
        } else {
            highest = std::max(highest, value);
        }
    }
    // Such a word is a height like any other, unless it stands far above all the rest.
    const bool stand_out =
        highest > 0.0F && highest <= highest_summit && marks < grid.values.size() / 2;
    if (grid.kind == SampleKind::word && !stand_out) return;
    std::replace_if(grid.values.begin(), grid.values.end(), is_mark, std::nanf(""));
}

Result<void> fill_voids(HeightGrid& grid, Findings& findings) {
    std::size_t count = 0;
    std::size_t first = 0;
    for (std::size_t i = grid.values.size(); i-- > 0;) {
        if (std::abs(grid.values[i]) <= limits::coordinate) continue;
        grid.values[i] = std::nanf("");
        first = i;
        ++count;
    }
    if (count == 0) return {};
    if (count == grid.values.size()) {
        return fail("no sample has a height: each is transparent, not a number or marked as a void",
                    "export it again, without alpha");
    }
    findings.add(
        fmt::format("voids were filled from their neighbours: {} of {} samples, the first "
                    "at column {}, row {}",
                    count, grid.values.size(), first % grid.columns, first / grid.columns));

    std::vector<bool> queued(grid.values.size());
    std::vector<std::uint32_t> next;
    const auto enqueue = [&](std::uint32_t at) {
        if (queued[at] || !std::isnan(grid.values[at])) return;
        queued[at] = true;
        next.push_back(at);
    };
    for (std::uint32_t at = 0; at < grid.values.size(); ++at) {
        if (!std::isnan(grid.values[at])) for_samples_around(grid, at, enqueue);
    }
    while (!next.empty()) {
        const std::vector<std::uint32_t> edge = std::exchange(next, {});
        std::vector<float> means(edge.size());
        for (std::size_t i = 0; i < edge.size(); ++i) means[i] = mean_around(grid, edge[i]);
        for (std::size_t i = 0; i < edge.size(); ++i) {
            grid.values[edge[i]] = means[i];
            for_samples_around(grid, edge[i], enqueue);
        }
    }
    return {};
}

}  // namespace populace::io
