#include "crowd/bake/bone_bake.h"

#include <algorithm>
#include <numeric>

#include <glm/gtc/type_ptr.hpp>

#include "core/fail.h"
#include "core/probes.h"
#include "crowd/bake/meter.h"
#include "crowd/bake/track_fit.h"
#include "crowd/bake/weights.h"
#include "crowd/bake/words.h"
#include "crowd/decode.h"

namespace populace::baking {
namespace {

using layout::Word;

struct ClipKeys {
    std::vector<Word> words;
    std::vector<float> times;
};

/// How much an error in one joint's tracks can grow on its way to a vertex, in one clip.
struct Leverage {
    float above = 1.0F;    ///< The scale of its ancestors.
    float scale = 1.0F;    ///< Its own.
    float reach = 0.0F;    ///< To the farthest vertex below it, in its own space.
    int tracks_above = 0;  ///< Counting its own.
    int tracks_below = 0;  ///< Along the chain that has most.
};

/// The largest `size` of any value that a translation or scale takes.
template <class Size>
float largest(const Track* track, const glm::vec3& rest, const Size& size) {
    if (track == nullptr) return size(rest);
    const bool cubic = track->interpolation == Interpolation::cubic;
    float most = 0.0F;
    for (std::size_t k = 0; k < track->times.size(); ++k) {
        most = std::max(most, size(glm::make_vec3(&track->values[cubic ? 9 * k + 3 : 3 * k])));
    }
    return most;
}

int count_tracks(const Rig::Tracks& tracks) {
    const auto varies = [](const Track* track) {
        return track != nullptr && track->times.size() > 1;
    };
    return static_cast<int>(std::count_if(tracks.begin(), tracks.end(), varies));
}

std::vector<Leverage> leverages(const Rig& rig, std::size_t clip) {
    const auto length = [](const glm::vec3& v) { return glm::length(v); };
    const auto longest_axis = [](const glm::vec3& v) {
        return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
    };
    // A game may attach something to any joint, so each counts as reaching at least this far.
    const float least_reach = rig.users[0].subject->size / 4;
    std::vector<Leverage> all(rig.joints.size());
    for (std::size_t j = 0; j < all.size(); ++j) {
        const Rig::Joint& joint = rig.joints[j];
        Leverage& own = all[j];
        if (joint.parent != none) {
            own.above = all[joint.parent].above * all[joint.parent].scale;
            own.tracks_above = all[joint.parent].tracks_above;
        }
        own.tracks_above += count_tracks(joint.clips[clip]);
        own.scale = largest(joint.clips[clip][2], joint.node->rest.scale, longest_axis);
        own.reach = std::max(joint.radius, least_reach / std::max(own.above * own.scale, 1e-12F));
    }
    for (std::size_t j = all.size(); j-- > 0;) {
        const Rig::Joint& joint = rig.joints[j];
        if (joint.parent == none) continue;
        Leverage& parent = all[joint.parent];
        const float offset = largest(joint.clips[clip][0], joint.node->rest.translation, length);
        parent.reach = std::max(parent.reach, offset + all[j].scale * all[j].reach);
        parent.tracks_below =
            std::max(parent.tracks_below, all[j].tracks_below + count_tracks(joint.clips[clip]));
    }
    return all;
}

ClipKeys fit_keys(const Rig& rig, std::size_t clip, float room) {
    const std::vector<Leverage> all = leverages(rig, clip);
    ClipKeys keys{std::vector<Word>(3 * rig.joints.size()), {}};
    for (std::size_t j = 0; j < rig.joints.size(); ++j) {
        const Leverage& own = all[j];
        // Errors along a chain seldom line up, so each track gets more than an equal share. The
        // measurement catches the clips in which they do.
        const auto chain = static_cast<float>(std::max(own.tracks_above + own.tracks_below, 1));
        const float share = room / (0.5F + 0.5F * chain);
        const std::array growth{own.above, own.above * own.scale * own.reach,
                                own.above * own.reach};
        for (std::size_t p = 0; p < 3; ++p) {
            const Track* track = rig.joints[j].clips[clip][p];
            if (track == nullptr) continue;
            const std::vector<Word> record = fit_track(
                *track, *rig.joints[j].node, share / std::max(growth[p], 1e-12F), keys.times);
            if (!record.empty()) keys.words[3 * j + p] = static_cast<Word>(keys.words.size());
            keys.words.insert(keys.words.end(), record.begin(), record.end());
        }
    }
    return keys;
}

/// Decodes the `pending` clips as playback will, and compares them with the user's source.
std::vector<Reading> measure_keys(const Rig::User& user, std::span<const Word> rig,
                                  std::span<const ClipKeys> keys,
                                  std::span<const std::size_t> pending, Executor& executor) {
    const Subject& subject = *user.subject;
    std::vector<std::vector<float>> times(user.clips.size());
    executor.for_each(times.size(), [&](std::size_t c, unsigned) {
        if (!std::binary_search(pending.begin(), pending.end(), user.clips[c])) return;
        times[c] = probe_times(subject.knots[c], keys[user.clips[c]].times, 2);
    });
    const std::vector<Word> skin = encode_skin(user);
    const SkinBlocks blocks = blocks_of(subject.bound.meshes);
    std::vector posers(executor.workers(), RigPoser(rig[0], skin[0]));
    std::vector positions(executor.workers(), std::vector<VectorBlock>(blocks.blocks.size()));
    const auto compare = [&](const Probe& probe) {
        RigPoser& poser = posers[probe.worker];
        poser.sample(rig.data(), keys[user.clips[probe.clip]].words.data(), probe.time);
        skin_positions({blocks, blocks.positions, blocks.normals, poser.palette(skin.data())},
                       positions[probe.worker]);
        return widest_gap(probe.exact, positions[probe.worker]);
    };
    return measure(subject, times, compare, executor);
}

}  // namespace

Result<void> bake_rig(const Rig& rig, float room, Executor& executor, std::vector<Word>& words) {
    const std::vector<Word> joints = encode_rig(rig);
    std::vector<ClipKeys> keys(rig.clips.size());
    std::vector<std::vector<Reading>> readings;
    readings.reserve(rig.users.size());
    for (const Rig::User& user : rig.users) readings.emplace_back(user.clips.size());
    std::vector<std::size_t> pending(keys.size());
    std::iota(pending.begin(), pending.end(), 0);

    // A clip that measures too far off is fitted again more tightly, and last of all losslessly.
    for (const float tightening : {1.0F, 0.5F, 0.15F, 0.0F}) {
        executor.for_each(pending.size(), [&](std::size_t i, unsigned) {
            keys[pending[i]] = fit_keys(rig, pending[i], room * tightening);
        });
        std::vector<bool> missed_aim(keys.size());
        for (std::size_t u = 0; u < rig.users.size() && !pending.empty(); ++u) {
            const Character& baked = rig.users[u].subject->baked;
            if (baked.encoding != Encoding::bone) continue;
            const auto found = measure_keys(rig.users[u], joints, keys, pending, executor);
            for (std::size_t c = 0; c < found.size(); ++c) {
                if (found[c].bounds.empty() && found[c].error == 0.0F)
                    continue;  // It was not pending.
                readings[u][c] = found[c];
                if (found[c].error > aim * baked.tolerance)
                    missed_aim[rig.users[u].clips[c]] = true;
            }
        }
        std::erase_if(pending, [&](std::size_t c) { return !missed_aim[c]; });
    }

    const std::uint32_t address = place(joints, words);
    std::vector<std::uint32_t> placed;
    placed.reserve(keys.size());
    for (const ClipKeys& clip : keys) placed.push_back(place(clip.words, words));
    for (std::size_t u = 0; u < rig.users.size(); ++u) {
        Subject& subject = *rig.users[u].subject;
        subject.baked.rig = address;

        for (std::size_t c = 0; c < subject.clips.size(); ++c)
            subject.baked.clips[c].keys = placed[rig.users[u].clips[c]];
        if (subject.baked.encoding != Encoding::bone) continue;
        subject.baked.skin = place(encode_skin(rig.users[u]), words);
        POPULACE_TRY(record(readings[u], subject));
    }
    return {};
}

}  // namespace populace::baking
