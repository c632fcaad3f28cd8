#include "dress/bake/cover_tally.h"

#include <algorithm>

#include "geometry/disjoint_sets.h"

namespace populace::cover {
namespace {

/// In body sizes. Skin this close under a garment that is too small pokes between the samples.
constexpr float grazing = 0.003F;

/// One triangle under one garment.
struct Tally {
    // A bit for each point with a sample that was ever so.
    unsigned bare = 0;
    unsigned doubtful = 0;
    unsigned glimpsed = 0;

    int poking = 0;       ///< Samples that ever were.
    int under = 0;        ///< Samples that were hidden or glimpsed, and never poked.
    bool grazes = false;  ///< A sample that is hidden at rest all but touches the cloth.
    bool left = false;    ///< As in `Record`, for any sample.

    /// A garment that fits dips into the skin on purpose, along a hairline or a hem.
    [[nodiscard]] bool pokes(bool too_small) const {
        if (!too_small) return 2 * poking > under;
        return poking > 0 || (grazes && bare == 0 && doubtful == 0);
    }
};

std::vector<Tally> tally(const BodySamples& body, std::span<const Record> records) {
    std::vector<Record> all(body.spots.size(), {.verdicts = Record::bit(Verdict::bare)});
    for (const Record& record : records) all[record.sample] = record;
    std::vector<Tally> tallies(body.surface.triangles.size());
    for (const BodySamples::Use& use : body.uses) {
        const Record& record = all[use.sample];
        Tally& tally = tallies[use.triangle];
        if (record.ever(Verdict::bare)) tally.bare |= 1U << use.point;
        if (record.ever(Verdict::doubtful)) tally.doubtful |= 1U << use.point;
        if (record.ever(Verdict::glimpsed)) tally.glimpsed |= 1U << use.point;
        if (record.at_rest.verdict == Verdict::hidden && record.gap < grazing * body.size)
            tally.grazes = true;
        if (record.left) tally.left = true;
        if (record.ever(Verdict::poking)) {
            ++tally.poking;
        } else if (record.ever(Verdict::hidden) || record.ever(Verdict::glimpsed)) {
            ++tally.under;
        }
    }
    return tallies;
}

/// Whether a quarter of the skin that the garment covers at rest pokes through it.
bool is_too_small(std::span<const Record> records) {
    const auto count = [&](Verdict verdict) {
        return std::count_if(records.begin(), records.end(), [&](const Record& record) {
            return record.at_rest.verdict == verdict;
        });
    };
    return 3 * count(Verdict::poking) > count(Verdict::hidden);
}

/// For each triangle, whether it lies in a patch of doubtful skin that borders on poking skin and
/// nowhere on bare skin. Were that kept, it would float over the garment.
std::vector<bool> find_islands(const BodySamples& body, std::span<const Record> records,
                               std::span<const Tally> tallies, bool too_small) {
    const std::size_t triangles = tallies.size();
    DisjointSets patches(triangles);
    for (const Record& record : records) {
        if (!record.ever(Verdict::doubtful)) continue;
        const std::span<const BodySamples::Use> uses = body.uses_of(record.sample);
        for (const BodySamples::Use& use : uses) patches.join(use.triangle, uses[0].triangle);
    }
    std::vector<bool> meets_bare(triangles);
    std::vector<bool> meets_poking(triangles);
    for (std::uint32_t t = 0; t < triangles; ++t) {
        if (tallies[t].bare != 0) meets_bare[patches.of(t)] = true;
        if (tallies[t].pokes(too_small)) meets_poking[patches.of(t)] = true;
    }
    std::vector<bool> islands(triangles);
    for (std::uint32_t t = 0; t < triangles; ++t) {
        islands[t] = meets_poking[patches.of(t)] && !meets_bare[patches.of(t)];
    }
    return islands;
}

/// Of the points with these bits, the bit of the one that lies farthest from the other points.
unsigned outermost(unsigned points) {
    unsigned found = 0;
    float most = -1.0F;
    for (unsigned point = 0; point < cover_points; ++point) {
        if ((points >> point & 1U) == 0) continue;
        float sum = 0.0F;
        for (unsigned other = 0; other < cover_points; ++other) {
            if ((points >> other & 1U) != 0) continue;
            sum += glm::distance(point_weights[point], point_weights[other]);
        }
        if (sum <= most) continue;
        most = sum;
        found = 1U << point;
    }
    return found;
}

/// A triangle that pokes gets the benefit of the doubt, since skin on the cloth is far plainer to
/// see than a gap deep inside an opening. One that may reach past the garment's edge keeps a point
/// there, so that it goes only if a second garment takes over: at a seam, and not at a collar.
unsigned uncovered_points(const Tally& tally, bool too_small, bool on_island) {
    const unsigned doubtful = on_island ? 0 : tally.doubtful;
    if (!tally.pokes(too_small)) return tally.bare | doubtful | tally.glimpsed;
    return tally.bare != 0 ? tally.bare : outermost(doubtful);
}

}  // namespace

std::vector<Coverage> coverage_of(const BodySamples& body, std::span<const Record> records) {
    std::vector<Coverage> coverage(body.surface.triangles.size());
    if (records.empty()) return coverage;
    const bool too_small = is_too_small(records);
    const std::vector<Tally> tallies = tally(body, records);

    const std::vector<bool> islands = find_islands(body, records, tallies, too_small);
    for (std::uint32_t t = 0; t < tallies.size(); ++t) {
        const unsigned uncovered = uncovered_points(tallies[t], too_small, islands[t]);
        coverage[t] = {static_cast<std::uint8_t>(all_points & ~uncovered),
                       static_cast<std::uint8_t>(all_points & ~tallies[t].bare),
                       tallies[t].pokes(too_small), tallies[t].left};
    }
    return coverage;
}

}  // namespace populace::cover
