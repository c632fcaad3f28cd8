#pragma once

#include <functional>
#include <memory>

#include "populace/executor.h"

namespace populace {

/// An executor over oneTBB, in `populace::threads`. Zero `threads` means one for each core.
/// `report`, if given, serves as `Executor::report`.
[[nodiscard]] std::unique_ptr<Executor> make_thread_pool(
    unsigned threads = 0, std::function<void(const Progress&)> report = {});

}  // namespace populace
