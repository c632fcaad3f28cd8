#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "crowd/attire.h"
#include "crowd/sighting.h"

namespace populace {

/// Culls a crowd, and sorts what is left into instanced draws.
///
/// It is a counting sort into *runs* of `DrawList::order`. Each view, character and level has one
/// run of all who are seen, which the common patches share, and one for each other patch. Threads
/// take *shares* of the members, whose entries follow each other within a run.
class Collector {
public:
    struct Job {
        Roster& roster;
        const Attire& attire;
        std::span<const glm::mat4> views;
        const CrowdDetail& detail;
    };

    Collector(const BakedCrowd& baked, const Roster& roster, const Attire& attire);

    void collect(const Job& job, DrawList& out, Executor& executor);

private:
    struct Runs {
        std::size_t first = 0;  ///< Its first tally, in the first view.
        std::size_t each_level = 1;
        const Patch* patches = nullptr;
        bool all_common = true;
    };

    /// Counts, and then cursors. The first two are of instances and of poses, and the rest of runs.
    [[nodiscard]] std::uint32_t* tallies(std::size_t share) { return &tallies_[share * stride_]; }

    template <class Visit>
    void each_entry(const Job& job, const Living& member, std::uint32_t lods,
                    const Visit& visit) const;

    void count(const Job& job, std::size_t first, std::size_t end, std::uint32_t* counts);
    void make_room(const Job& job, std::size_t shares, DrawList& out);
    void add_shared_poses(const ClipTable& clips, std::uint32_t own, DrawList& out);
    void write(const Job& job, std::size_t first, std::size_t end, std::uint32_t* cursors,
               DrawList& out) const;
    void list_draws(const Job& job, const std::uint32_t* ends, DrawList& out) const;

    const BakedCrowd* baked_;
    std::size_t most_draws_ = 0;  ///< In one view.
    std::size_t view_runs_ = 0;
    std::size_t stride_ = 0;
    std::vector<Runs> runs_;  ///< For each character.
    std::vector<std::uint32_t> tallies_;
    std::vector<Sight> sights_;
    std::vector<std::atomic<bool>> wanted_;    ///< For each moment of the `ClipTable`.
    std::vector<std::uint32_t> shared_poses_;  ///< Likewise: into `DrawList::poses`.
};

}  // namespace populace
