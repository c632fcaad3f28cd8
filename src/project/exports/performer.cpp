#include "project/exports/performer.h"

#include "core/octahedral.h"
#include "core/probes.h"
#include "crowd/decode.h"
#include "project/exports/revive.h"

namespace populace::project {
namespace {

/// A task's worth of frames.
struct Reel {
    std::size_t sampling;
    std::uint32_t first;
    std::uint32_t end;
    std::uint32_t before;  ///< The frames of earlier samplings.
};

std::vector<Reel> reels_of(std::span<const Sampling> samplings) {
    constexpr std::uint32_t frames_a_reel = 16;
    std::vector<Reel> reels;
    std::uint32_t before = 0;
    for (std::size_t s = 0; s < samplings.size(); before += samplings[s++].frames) {
        for (std::uint32_t first = 0; first < samplings[s].frames; first += frames_a_reel)
            reels.push_back(
                {s, first, std::min(first + frames_a_reel, samplings[s].frames), before});
    }
    return reels;
}

float widest_stray(std::span<const PosedVertex> exact, std::span<const PosedVertex> from,
                   std::span<const PosedVertex> to, float fraction) {
    float widest = 0.0F;
    float sum = 0.0F;  // Unlike a maximum, it keeps a NaN.
    for (std::size_t v = 0; v < exact.size(); ++v) {
        const glm::vec3 gap =
            from[v].position + (to[v].position - from[v].position) * fraction - exact[v].position;
        widest = std::max(widest, glm::dot(gap, gap));
        sum += glm::dot(gap, gap);
    }
    return std::isfinite(sum) ? std::sqrt(widest) : HUGE_VALF;
}

}  // namespace

Performer::Performer(const BakedCrowd& crowd, const Character& who,
                     std::vector<std::uint32_t> vertices, Executor& executor)
    : crowd_(crowd),
      who_(who),
      vertices_(std::move(vertices)),
      executor_(executor),
      model_(revive(crowd, who, vertices_)) {
    if (who.encoding == Encoding::bone) skinned_.emplace(model_);
    for (std::size_t c = 0; c < who.clips.size(); ++c) {
        if (skinned_) {
            knots_.push_back(motion_knots(clips()[c], nodes_that_matter(model_, model_.skins[0])));
            continue;
        }
        const layout::Word* stored = &crowd.animation[who.clips[c].frames];
        std::vector<float>& times = knots_.emplace_back(stored[layout::frames_count]);
        std::memcpy(times.data(), stored + layout::frames_times, 4 * times.size());
    }
    const std::vector<PosedVertex> room(size());
    desks_.resize(executor.workers(), {room, room, room});
    for (Desk& desk : desks_) {
        if (skinned_) desk.scratch = skinned_->make_scratch();
    }
}

void Performer::pose(const Moment& moment, unsigned worker, std::span<PosedVertex> out, bool lit) {
    if (auto& scratch = desks_[worker].scratch; skinned_ && scratch) {
        skin_vertices(skinned_->prepare(moment, *scratch), out.data(), Stores::cached);
        return;
    }
    const StoredFrames stored(&crowd_.animation[who_.clips[moment.clip].frames]);
    const auto [from, to, t] = stored.find(moment.time);
    for (std::size_t v = 0; v < out.size(); ++v) {
        const auto c = static_cast<std::size_t>(crowd_.columns[vertices_[v]]);
        out[v].position = glm::mix(stored.position(from, c), stored.position(to, c), t);
        if (!lit) continue;
        out[v].packed_normal =
            pack_octahedral(glm::mix(stored.normal(from, c), stored.normal(to, c), t));
    }
}

void Performer::play(
    std::span<const Sampling> samplings,
    const std::function<void(std::uint32_t, std::span<const PosedVertex>, unsigned)>& visit) {
    const std::vector<Reel> reels = reels_of(samplings);
    executor_.for_each(reels.size(), [&](std::size_t r, unsigned worker) {
        const Sampling& sampling = samplings[reels[r].sampling];
        for (std::uint32_t f = reels[r].first; f < reels[r].end; ++f) {
            pose({sampling.clip, sampling.time(f)}, worker, desks_[worker].from);
            visit(reels[r].before + f, desks_[worker].from, worker);
        }
    });
}

std::vector<float> Performer::measure(std::span<const Sampling> samplings, const Frame& frame) {
    const std::vector<Reel> reels = reels_of(samplings);
    std::vector<float> strays(reels.size());
    executor_.for_each(reels.size(), [&](std::size_t r, unsigned worker) {
        const Sampling& sampling = samplings[reels[r].sampling];
        const std::vector<float>& knots = knots_[sampling.clip];
        Desk& desk = desks_[worker];
        const auto fetch = [&](std::uint32_t f) {
            std::swap(desk.from, desk.to);
            f = std::min(f, sampling.frames - 1);
            frame ? frame(reels[r].sampling, f, desk.to)
                  : pose({sampling.clip, sampling.time(f)}, worker, desk.to, false);
        };
        fetch(reels[r].first);
        for (std::uint32_t f = reels[r].first; f < reels[r].end; ++f) {
            fetch(f + 1);
            const std::array ends{sampling.time(f), sampling.time(f + 1)};
            const std::span inside(std::ranges::upper_bound(knots, ends[0]),
                                   std::ranges::upper_bound(knots, ends[1]));
            for (const float time : probe_times(inside, ends, frame ? 4 : 2)) {
                pose({sampling.clip, time}, worker, desk.exact, false);
                const float fraction = (time - ends[0]) / (ends[1] - ends[0]);
                strays[r] =
                    std::max(strays[r], widest_stray(desk.exact, desk.from, desk.to, fraction));
            }
        }
    });
    std::vector<float> errors(samplings.size());
    for (std::size_t r = 0; r < reels.size(); ++r)
        errors[reels[r].sampling] = std::max(errors[reels[r].sampling], strays[r]);
    return errors;
}

}  // namespace populace::project
