#pragma once

#include <cstddef>
#include <functional>

#include "io/child/channel.h"

namespace populace::io {

struct Allowance {
    double seconds = 0.0;   ///< Of CPU time, which a busy machine does not use up.
    std::size_t bytes = 0;  ///< Of memory beyond the parent's, and also of what may be sent back.
};

enum class Ending {
    finished,
    crashed,  ///< Or stopped sending early, or sent too much.
    out_of_time,
    out_of_memory,
    stalled,      ///< It slept, with nothing to wait for.
    not_started,  ///< The system has no process to spare.
};

/// Runs `work` in a forked copy of this thread, and `listen` here, at two ends of a channel. It has
/// finished if `listen` returns with its end good. Meanwhile it may raise `allowance.seconds`.
///
/// The child prints nothing, dumps no core, runs none of the program's signal handlers, and does
/// not outlive the call or the program. The program may reap it, or ignore SIGCHLD. A child that
/// seems to wait for a lock that another thread held at the fork is replaced, and `listen` starts
/// afresh.
[[nodiscard]] Ending run_in_child(const Allowance& allowance,
                                  const std::function<void(Channel&)>& work,
                                  const std::function<void(Channel&)>& listen);

}  // namespace populace::io
