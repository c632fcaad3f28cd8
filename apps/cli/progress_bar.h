#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "populace/executor.h"

namespace populace::cli {

/// Shows on standard error how far a command is, once it has taken a second. A terminal gets one
/// line, which is rewritten and at last erased. A log gets a line every five seconds.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// Any thread may call it.
    void report(const Progress& progress);

private:
    void keep_showing();
    [[nodiscard]] double seconds() const;

    const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::mutex mutex_;
    std::condition_variable ending_;
    bool ended_ = false;
    std::string task_ = "Working";
    double share_ = 0.0;
    double until_ = 1.0;
    double reported_at_ = 0.0;  ///< When `share_` last rose, in seconds.
    std::thread thread_;
};

}  // namespace populace::cli
