#include "crowd/collector.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/large_buffer.h"
#include "crowd/decode.h"

namespace populace {
namespace {

constexpr std::size_t least_share = 2048;
constexpr std::size_t most_shares = 32;
constexpr std::size_t instance_tally = 0, pose_tally = 1, run_tallies = 2;

static_assert(sizeof(DrawInstance) == 64 && sizeof(DrawPose) == 32, "shaders read whole texels");

DrawPose::Layer layer_of(const BakedCrowd& baked, const Character& who, std::uint32_t index,
                         float time) {
    const BakedClip& clip = who.clips[index];
    if (who.encoding == Encoding::bone) return {clip.keys, time};
    const KeySpan frames = StoredFrames(&baked.animation[clip.frames]).find(time);
    return {clip.frames, static_cast<float>(frames.from) + frames.fraction};
}

DrawPose pose_of(const BakedCrowd& baked, const ClipFacts& clip, float time) {
    const Character& who = baked.characters[clip.character];
    const DrawPose::Layer layer = layer_of(baked, who, clip.index, time);
    return {layer,         layer, 0.0F, who.rig, who.encoding == Encoding::bone ? who.skin : none,
            clip.character};
}

DrawPose pose_of(const BakedCrowd& baked, const Roster& roster, const Living& member) {
    DrawPose pose = pose_of(baked, roster.clips()[member.clip], member.time);
    if (!member.fades) return pose;
    const Background& old = roster.background(member);
    pose.fading =
        layer_of(baked, baked.characters[pose.character], old.fading.clip, old.fading.time);
    pose.fade = old.fade;
    return pose;
}

void set_rows(const Placement& place, std::array<glm::vec4, 3>& rows) {
    const glm::quat& q = place.rotation;
    const float s = place.scale;
    const float x = 2 * s * q.x, y = 2 * s * q.y, z = 2 * s * q.z;
    rows[0] = {s - y * q.y - z * q.z, x * q.y - z * q.w, x * q.z + y * q.w, place.position.x};
    rows[1] = {x * q.y + z * q.w, s - x * q.x - z * q.z, y * q.z - x * q.w, place.position.y};
    rows[2] = {x * q.z - y * q.w, y * q.z + x * q.w, s - x * q.x - y * q.y, place.position.z};
}

/// Extends the last draw if the new one carries on from it.
void add_draw(const Draw& draw, std::vector<Draw>& draws) {
    if (draw.index_count == 0 || draw.instance_count == 0) return;
    Draw* last = draws.empty() ? nullptr : &draws.back();
    if (last != nullptr && last->material == draw.material &&
        last->first_instance == draw.first_instance &&
        last->first_index + last->index_count == draw.first_index) {
        last->index_count += draw.index_count;
    } else {
        draws.push_back(draw);
    }
}

}  // namespace

Collector::Collector(const BakedCrowd& baked, const Roster& roster, const Attire& attire)
    : baked_(&baked),
      sights_(roster.capacity()),
      wanted_(roster.clips().moments()),
      shared_poses_(wanted_.size()) {
    for (std::size_t c = 0; c < baked.characters.size(); ++c) {
        const std::size_t levels = 1 + baked.characters[c].lods.size();
        runs_.push_back({run_tallies + view_runs_, 1 + attire.patches(c).size()});
        view_runs_ += levels * (1 + attire.patches(c).size());
        for (const Part& part : baked.characters[c].parts)
            most_draws_ += levels * part.surfaces.size();
    }
}

/// Calls `visit(run, style)` for each entry that a member has in the order.
template <class Visit>
void Collector::each_entry(const Job& job, const Living& member, std::uint32_t lods,
                           const Visit& visit) const {
    const Runs& runs = runs_[job.roster.character(member)];
    for (std::size_t first = runs.first; lods != 0; lods >>= 4U, first += view_runs_) {
        if ((lods & 15U) == 0) continue;
        const std::size_t run = first + ((lods & 15U) - 1) * runs.each_level;
        visit(run, DrawEntry::plain);
        if (runs.all_common) continue;
        const std::uint32_t* styles = job.attire.styles(member.slot).data();
        for (const std::uint32_t p : job.attire.shown(member.slot)) {
            const Patch& patch = runs.patches[p];
            if (!patch.common)
                visit(run + 1 + p, patch.place == none ? DrawEntry::plain : styles[patch.place]);
        }
    }
}

[[gnu::flatten]] void Collector::count(const Job& job, std::size_t first, std::size_t end,
                                       std::uint32_t* counts) {
    Lookout lookout(job.roster, job.views, job.detail);
    const std::span<Living> members = job.roster.members();
    std::fill_n(counts, stride_, 0);
    std::uint32_t instances = 0;
    Sight* const sights = sights_.data();
    std::atomic<bool>* const wanted = wanted_.data();
    for (std::size_t block = first; block < end; block += sighting::block_size) {
        const std::span<Living> some =
            members.subspan(block, std::min(sighting::block_size, end - block));
        lookout.look(some, [&](std::size_t i, const Sight& sight) {
            sights[block + i] = sight;
            if (sight.lods == 0) return;
            ++instances;
            if (sight.moment == none) {
                ++counts[pose_tally];
            } else if (!wanted[sight.moment].load(std::memory_order_relaxed)) {
                wanted[sight.moment].store(true, std::memory_order_relaxed);
            }
            each_entry(job, some[i], sight.lods,
                       [&](std::size_t run, std::uint32_t) { ++counts[run]; });
        });
    }
    counts[instance_tally] = instances;
}

void Collector::add_shared_poses(const ClipTable& clips, std::uint32_t own, DrawList& out) {
    out.poses.resize(own);
    std::uint32_t clip = 0;
    for (std::uint32_t moment = 0; moment < wanted_.size(); ++moment) {
        if (!wanted_[moment].load(std::memory_order_relaxed)) continue;
        wanted_[moment].store(false, std::memory_order_relaxed);
        while (clip + 1 < clips.size() && clips[clip + 1].first_moment <= moment) ++clip;
        const ClipFacts& facts = clips[clip];
        const auto step = static_cast<float>(moment - facts.first_moment);
        shared_poses_[moment] = static_cast<std::uint32_t>(out.poses.size());
        out.poses.push_back(
            pose_of(*baked_, facts, step > 0 ? step / facts.moments_per_second : 0));
    }
}

void Collector::make_room(const Job& job, std::size_t shares, DrawList& out) {
    const auto to_cursors = [&](std::size_t first, std::size_t end) {
        std::uint32_t total = 0;
        for (std::size_t tally = first; tally < end; ++tally) {
            for (std::size_t share = 0; share < shares; ++share) {
                const std::uint32_t start = total;
                total += std::exchange(tallies(share)[tally], start);
            }
        }
        return total;
    };
    out.instances.resize(to_cursors(instance_tally, instance_tally + 1));
    out.slots.resize(out.instances.size());
    add_shared_poses(job.roster.clips(), to_cursors(pose_tally, pose_tally + 1), out);
    out.order.resize(to_cursors(run_tallies, run_tallies + job.views.size() * view_runs_));
}

[[gnu::flatten]] void Collector::write(const Job& job, std::size_t first, std::size_t end,
                                       std::uint32_t* cursors, DrawList& out) const {
    const std::span<const Living> members = job.roster.members();
    DrawEntry* const order = out.order.data();
    std::uint32_t index = cursors[instance_tally];
    for (std::size_t m = first; m < end; ++m) {
        const auto [lods, moment] = sights_[m];
        if (lods == 0) continue;
        const Living& member = members[m];
        DrawInstance& instance = out.instances[index];
        prefetch(&member, 32 * sizeof(Living));
        prefetch(&instance, 32 * sizeof(DrawInstance));
        set_rows(member.placement, instance.rows);
        instance.tint = job.roster.complexion(member).tint;
        instance.face = job.roster.complexion(member).face;
        instance.pose = moment != none ? shared_poses_[moment] : cursors[pose_tally]++;
        if (moment == none) out.poses[instance.pose] = pose_of(*baked_, job.roster, member);
        out.slots[index] = member.slot;
        each_entry(job, member, lods, [&](std::size_t run, std::uint32_t style) {
            order[cursors[run]++] = {index, style};
        });
        ++index;
    }
}

void Collector::list_draws(const Job& job, const std::uint32_t* ends, DrawList& out) const {
    out.draws.clear();
    std::uint32_t start = 0;
    const auto next_run = [&] {
        const std::uint32_t first = std::exchange(start, *ends++);
        return IndexRange{first, start - first};
    };
    for (std::uint32_t view = 0; view < job.views.size(); ++view) {
        for (std::size_t c = 0; c < baked_->characters.size(); ++c) {
            for (std::size_t lod = 0; lod <= baked_->characters[c].lods.size(); ++lod) {
                const IndexRange all = next_run();
                for (const Patch& patch : job.attire.patches(c)) {
                    const IndexRange own = next_run();
                    const IndexRange run = patch.common ? all : own;
                    if (run.count == 0) continue;
                    for (const Surface& s : patch.surfaces) {
                        const IndexRange range =
                            lod == 0 ? IndexRange{s.first_index, s.index_count} : s.lods[lod - 1];
                        add_draw({view, s.material, range.first, range.count, run.first, run.count},
                                 out.draws);
                    }
                }
            }
        }
    }
    std::sort(out.draws.begin(), out.draws.end(), [](const Draw& a, const Draw& b) {
        return std::tie(a.view, a.material, a.first_index, a.first_instance) <
               std::tie(b.view, b.material, b.first_index, b.first_instance);
    });
}

void Collector::collect(const Job& job, DrawList& out, Executor& executor) {
    const std::size_t capacity = sights_.size();
    reserve_large(out.instances, capacity);
    out.poses.reserve(capacity);
    out.slots.reserve(capacity);
    out.order.reserve(job.views.size() * capacity * (1 + job.attire.most_shown()));
    out.draws.reserve(job.views.size() * most_draws_);
    // Tallies of neighbouring shares lie a cache line apart, since different threads count in them.
    stride_ = run_tallies + job.views.size() * view_runs_ + 16;
    tallies_.resize(
        std::max(tallies_.size(), stride_ * std::min(capacity / least_share + 1, most_shares)));

    for (std::size_t c = 0; c < runs_.size(); ++c) {
        runs_[c].patches = job.attire.patches(c).data();
        runs_[c].all_common = job.attire.all_common(c);
    }

    const std::size_t size = job.roster.members().size();
    const std::size_t shares = std::min<std::size_t>(
        {size / least_share + 1, 8 * std::size_t{executor.workers()}, most_shares});
    const auto start = [&](std::size_t share) { return size * share / shares; };
    executor.for_each(shares, [&](std::size_t share, unsigned) {
        count(job, start(share), start(share + 1), tallies(share));
    });
    make_room(job, shares, out);
    executor.for_each(shares, [&](std::size_t share, unsigned) {
        write(job, start(share), start(share + 1), tallies(share), out);
    });
    list_draws(job, tallies(shares - 1) + run_tallies, out);
}

}  // namespace populace
