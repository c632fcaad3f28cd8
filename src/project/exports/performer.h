#pragma once

#include <functional>
#include <optional>

#include "core/exact_playback.h"
#include "populace/baked_crowd.h"

namespace populace::project {

/// A clip as evenly spaced frames, from its start to its end.
struct Sampling {
    std::uint32_t clip = 0;
    double rate = 30.0;  ///< In frames a second.
    std::uint32_t frames = 1;

    [[nodiscard]] float time(std::size_t frame) const {
        return static_cast<float>(static_cast<double>(frame) / rate);
    }
};

/// Plays chosen vertices of a baked character, in either encoding, on every worker of an executor.
class Performer {
public:
    /// Gives the vertices that a format has in one frame of one of the samplings.
    using Frame =
        std::function<void(std::size_t sampling, std::uint32_t frame, std::span<PosedVertex> out)>;

    Performer(const BakedCrowd& crowd, const Character& who, std::vector<std::uint32_t> vertices,
              Executor& executor);
    Performer(const Performer&) = delete;
    Performer& operator=(const Performer&) = delete;

    [[nodiscard]] std::size_t size() const { return vertices_.size(); }
    [[nodiscard]] unsigned workers() const { return executor_.workers(); }

    /// With the keys of its joints, in both encodings.
    [[nodiscard]] const std::vector<Clip>& clips() const { return model_.clips; }

    /// Normals are left as they were unless it is `lit`, or they cost nothing.
    void pose(const Moment& moment, unsigned worker, std::span<PosedVertex> out, bool lit = true);

    /// Calls `visit` for each of those frames, in any order and on any worker. Frames count on
    /// from one sampling to the next.
    void play(std::span<const Sampling> samplings,
              const std::function<void(std::uint32_t frame, std::span<const PosedVertex>,
                                       unsigned worker)>& visit);

    /// For each sampling, how far straight lines between its frames stray from the true paths, in
    /// metres. By default the frames themselves are exact.
    [[nodiscard]] std::vector<float> measure(std::span<const Sampling> samplings,
                                             const Frame& frame = {});

private:
    struct Desk {
        std::vector<PosedVertex> from, to, exact;
        std::optional<ExactPlayback::Scratch> scratch;
    };

    const BakedCrowd& crowd_;
    const Character& who_;
    std::vector<std::uint32_t> vertices_;
    Executor& executor_;
    Model model_;
    std::optional<ExactPlayback> skinned_;
    std::vector<std::vector<float>> knots_;  ///< For each clip; see `motion_knots`.
    std::vector<Desk> desks_;                ///< For each worker.
};

}  // namespace populace::project
