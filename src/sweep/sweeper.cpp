#include <algorithm>
#include <cmath>
#include <optional>

#include "core/fail.h"
#include "core/limits.h"
#include "sweep/folds.h"
#include "sweep/frames.h"
#include "sweep/props.h"
#include "sweep/refine.h"
#include "sweep/writer.h"

namespace populace {
namespace {

using sweeping::Link;
using sweeping::Station;

Result<void> check(const SweepOptions& options) {
    const auto wrong = [](const char* name, float value, const char* wanted) {
        return fail(fmt::format("the {} is {}", name, value), fmt::format("give {}", wanted));
    };
    if (!(options.tolerance > 0.0F))
        return wrong("tolerance", options.tolerance, "a length above zero");
    if (!std::isnormal(options.tile) || options.tile < 0.0F)
        return wrong("tile", options.tile, "a length above zero");
    if (!(options.miter_limit >= 1.0F))
        return wrong("mitre limit", options.miter_limit, "1 or more");
    if (!(options.chunk_length >= 0.0F))
        return wrong("chunk length", options.chunk_length, "a length, or zero");
    if (options.origin && !(glm::length(*options.origin) < 1e13))
        return fail("the origin is NaN, infinite or huge", "give a point near the path");
    return {};
}

Result<void> check_links(double links, const Profile::Data& profile) {
    const double triangles = links * static_cast<double>(profile.link_indices) / 3;
    const char* remedy = "give a looser tolerance, fewer segments or a simpler profile";
    if (!(triangles <= limits::swept_triangles)) {
        return fail(fmt::format("the sweep would have {:.0f} triangles; the limit is {}", triangles,
                                limits::swept_triangles),
                    remedy);
    }
    if (links <= limits::curve_points) return {};
    return fail(fmt::format("the sweep would have {:.0f} rings; the limit is {}", links,
                            limits::curve_points),
                remedy);
}

}  // namespace

struct Sweeper::State {
    std::shared_ptr<const Profile::Data> profile;  ///< Null without a plan.
    SweepOptions options;
    sweeping::Spans spans;
    std::vector<sweeping::Cut> cuts;
    std::vector<Station> stations;
    std::vector<Station> spare_stations;
    std::vector<sweeping::Hoop> hoops;
    std::vector<sweeping::Ring> rings;
    sweeping::FoldScratch folds;
    sweeping::Layout layout;
    std::vector<SweepNote> notes;
    sweeping::Writer writer;

    Result<void> sample(const Profile::Data& shape, const sweeping::StationRules& rules) {
        place_stations(spans, cuts, rules, stations, spare_stations);
        if (stations.size() < 2) {
            return fail("the path is too short for its size or its distance from the origin",
                        "check its units");
        }
        set_frames(stations, options.frames, shape.reach);
        return {};
    }

    Result<void> place_rings(const Profile::Data& shape) {
        cuts.clear();
        const std::uint32_t segments = std::max(options.segments, 1U);
        POPULACE_TRY(check_links(static_cast<double>(spans.spans.size()) * segments, shape));
        const float bevel = 0.1F * shape.reach;
        // A count is exceeded only where a link would turn by more than a right angle.
        if (options.segments > 0)
            return sample(shape, {segments, 0.7F, options.miter_limit, bevel});
        constexpr float gentle = 0.988F;
        POPULACE_TRY(sample(shape, {1, gentle}));
        const double most =
            std::min(3 * limits::swept_triangles / shape.link_indices, limits::curve_points);
        POPULACE_TRY(check_links(refine(spans, stations, shape, options, most, cuts), shape));
        return sample(shape, {1, gentle, options.miter_limit, bevel});
    }

    void note_changes() {
        notes.clear();
        auto station = stations.begin();
        for (const std::uint32_t point : spans.lost_points) {
            while (station + 1 != stations.end() && point_at(spans, station[1]) < point) ++station;
            notes.push_back({SweepNote::Kind::repeat, point, station->along});
        }
        // A path that is steep throughout has nothing to be level with.
        const auto is_steep = [](const Station& s) {
            return std::abs(s.tangent.y) > sweeping::steep;
        };
        const bool levels = options.frames == Frames::level &&
                            !std::all_of(stations.begin(), stations.end(), is_steep);
        for (const Station& s : stations) {
            if (levels && is_steep(s) && (&s == stations.data() || !is_steep((&s)[-1])))
                notes.push_back({SweepNote::Kind::steep, point_at(spans, s), s.along});
            if (s.link == Link::end && (&s != &stations.back() || spans.closed))
                notes.push_back({SweepNote::Kind::reversal, point_at(spans, s), s.along});
        }
    }

    [[nodiscard]] Result<void> check_planned() const {
        if (profile) return {};
        return fail("no sweep is planned", "call plan first, and check that it succeeded");
    }
};

Sweeper::Sweeper() : state_(std::make_unique<State>()) {}
Sweeper::Sweeper(Sweeper&&) noexcept = default;
Sweeper& Sweeper::operator=(Sweeper&&) noexcept = default;
Sweeper::~Sweeper() = default;

Result<SweepPlan> Sweeper::plan(const Profile& profile, const Curve& curve,
                                const SweepOptions& options) {
    State& s = *state_;
    const Profile::Data& shape = *profile.data_;
    s.profile = nullptr;
    s.options = options;
    POPULACE_TRY(check(options));
    POPULACE_TRY(make_spans(curve, shape, options.origin, s.spans));
    POPULACE_TRY(s.place_rings(shape));
    make_rings(s.stations, shape, s.hoops, s.rings);
    POPULACE_TRY(check_links(static_cast<double>(s.hoops.size() - 1), shape));
    s.note_changes();
    collapse_folds(s.spans, s.stations, shape, s.hoops, s.folds, s.notes);
    lay_out(s.stations, s.hoops, s.rings, shape, options, s.layout);
    s.profile = profile.data_;
    return SweepPlan{s.spans.origin,
                     s.stations.back().along,
                     static_cast<std::uint32_t>(s.hoops.size()),
                     s.layout.vertex_count,
                     s.layout.index_count,
                     s.layout.ranges,
                     s.notes};
}

Result<void> Sweeper::write(const SweepBuffers& out, Executor& executor) {
    State& s = *state_;
    POPULACE_TRY(s.check_planned());
    const auto fits = [](const auto& buffer, std::size_t count) {
        return buffer.empty() || buffer.size() >= count;
    };
    if (out.positions.empty() && out.normals.empty() && out.uvs.empty() && out.tangents.empty() &&
        out.indices.empty() && out.short_indices.empty()) {
        return fail("every buffer is empty", "size the buffers from the plan");
    }
    const std::size_t vertices = s.layout.vertex_count;
    const std::size_t indices = s.layout.index_count;
    if (!fits(out.positions, vertices) || !fits(out.normals, vertices) ||
        !fits(out.uvs, vertices) || !fits(out.tangents, vertices) || !fits(out.indices, indices) ||
        !fits(out.short_indices, indices)) {
        return fail(
            fmt::format("a buffer is too small for {} vertices and {} indices", vertices, indices),
            "size the buffers from the plan");
    }
    for (const SweepRange& range : s.layout.ranges) {
        if (out.short_indices.empty() || range.vertex_count <= 0xFFFF) continue;
        return fail(
            fmt::format("a chunk has {} vertices, too many for 16-bit indices", range.vertex_count),
            "set chunk_length, or use 32-bit indices");
    }
    const bool loop = s.stations.back().link != Link::end;
    s.writer.write({*s.profile, s.options, s.hoops, s.rings, s.layout, loop}, out, executor);
    return {};
}

Result<void> Sweeper::place_props(const PropOptions& options, std::vector<Transform>& out) const {
    POPULACE_TRY(state_->check_planned());
    return sweeping::place_props(state_->stations, options, out);
}

}  // namespace populace
