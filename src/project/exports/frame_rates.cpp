#include "project/exports/frame_rates.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"

namespace populace::project {
namespace {

constexpr double usual_rate = 30.0;
constexpr double highest_rate = 1920.0;

/// In frames: how far from one a key may lie and still count as on it.
constexpr double slack = 2e-3;

/// The lowest whole rate that has a frame on every key and on the end, or zero.
double key_rate(const Clip& clip) {
    for (int rate = 1; rate <= 120; ++rate) {
        const auto fits = [rate](double time) {
            return std::abs(time * rate - std::round(time * rate)) < slack;
        };
        const auto all_fit = [&](const Track& t) { return std::ranges::all_of(t.times, fits); };
        if (clip.duration * static_cast<float>(rate) > 0.5F && fits(clip.duration) &&
            std::ranges::all_of(clip.tracks, all_fit))
            return rate;
    }
    return 0.0;
}

double frames_at(const Clip& clip, double rate) {
    return std::ceil(clip.duration * rate - slack) + 1.0;
}

/// The rate of which this one is a multiple, and later ones should be.
double rate_unit(const Clip& clip, double rate) {
    const double keys = key_rate(clip);
    return keys > 0.0 && std::fmod(rate, keys) == 0.0 ? keys : 1.0 / clip.duration;
}

/// With up to twice the frames, and no more than `spare` new ones.
Sampling finer(const Clip& clip, const Sampling& sampling, double excess, std::size_t spare) {
    const double unit = rate_unit(clip, sampling.rate);
    const double steps = std::round(unit * clip.duration);  // Frames that each multiple adds.
    const double now = std::round(sampling.rate / unit);
    // A chord strays by the square of its length.
    const double wanted = std::clamp(std::ceil(now * std::sqrt(excess)), now + 1, 2 * now);
    const double multiple = std::min({wanted, std::floor(highest_rate / unit),
                                      now + std::floor(static_cast<double>(spare) / steps)});
    if (multiple <= now) return sampling;
    return {sampling.clip, unit * multiple, static_cast<std::uint32_t>(steps * multiple) + 1};
}

tl::unexpected<Error> no_room(double frames, std::size_t room) {
    return fail(fmt::format("its clips need {:.0f} frames, and the texture holds {}", frames, room),
                "choose fewer with --clips, or raise --max-animation-mib and --max-texture-side");
}

}  // namespace

std::size_t frames_in(std::span<const Sampling> samplings) {
    std::size_t frames = 0;
    for (const Sampling& sampling : samplings) frames += sampling.frames;
    return frames;
}

Result<std::vector<Sampling>> sample_at(std::span<const Clip> clips, double rate,
                                        std::size_t room) {
    double frames = 0.0;
    for (const Clip& clip : clips) frames += frames_at(clip, rate);
    if (frames > static_cast<double>(room)) return no_room(frames, room);
    std::vector<Sampling> samplings;
    samplings.reserve(clips.size());
    for (std::uint32_t c = 0; c < clips.size(); ++c)
        samplings.push_back({c, rate, static_cast<std::uint32_t>(frames_at(clips[c], rate))});
    return samplings;
}

Result<std::vector<Sampling>> sample_plainly(std::span<const Clip> clips, std::size_t room) {
    const auto moves = [](const Clip& clip) { return clip.duration > 1e-4F; };
    std::vector<double> rates;
    double wanted = 0.0;
    double least = 0.0;
    for (const Clip& clip : clips) {
        const double keys = key_rate(clip);
        const double unit = !moves(clip) ? usual_rate : keys > 0.0 ? keys : 1.0 / clip.duration;
        rates.push_back(unit * std::max(std::round(usual_rate / unit), 1.0));
        wanted += moves(clip) ? std::round(clip.duration * rates.back()) + 1 : 1;
        least += moves(clip) ? 2 : 1;
    }
    const auto most = static_cast<double>(room);
    if (least > most) return no_room(least, room);
    std::vector<Sampling> samplings;
    for (std::uint32_t c = 0; c < clips.size(); ++c) {
        double gaps = moves(clips[c]) ? std::round(clips[c].duration * rates[c]) : 0.0;
        if (wanted > most && gaps > 1.0) {
            gaps = 1.0 + std::floor((gaps - 1.0) * (most - least) / (wanted - least));
            rates[c] = gaps / clips[c].duration;
        }
        samplings.push_back({c, rates[c], static_cast<std::uint32_t>(gaps) + 1});
    }
    return samplings;
}

void refine_rates(Performer& performer, std::span<Sampling> samplings, float target,
                  std::size_t room) {
    std::vector<float> errors = performer.measure(samplings);
    std::vector<std::size_t> open;
    for (std::size_t c = 0; c < samplings.size(); ++c) {
        if (errors[c] > target && samplings[c].frames > 1) open.push_back(c);
    }
    while (!open.empty()) {
        std::ranges::stable_sort(open, std::greater(), [&](std::size_t c) { return errors[c]; });
        std::size_t spare = room - frames_in(samplings);
        std::vector<Sampling> trials;
        for (const std::size_t c : open) {
            if (errors[c] < errors[open[0]] / 4) break;
            trials.push_back(finer(performer.clips()[c], samplings[c], errors[c] / target, spare));
            spare -= trials.back().frames - samplings[c].frames;
        }
        std::erase_if(trials, [&](const Sampling& trial) {
            return trial.frames == samplings[trial.clip].frames && std::erase(open, trial.clip) > 0;
        });
        const std::vector<float> found = performer.measure(trials);
        for (std::size_t t = 0; t < trials.size(); ++t) {
            const std::size_t c = trials[t].clip;
            // No rate follows a jump, such as a key that steps.
            const bool futile = trials[t].rate > 1.9 * std::max(samplings[c].rate, 120.0) &&
                                found[t] > 0.9F * errors[c];
            if (!futile) samplings[c] = trials[t], errors[c] = found[t];
            if (futile || errors[c] <= target) std::erase(open, c);
        }
    }
}

}  // namespace populace::project
