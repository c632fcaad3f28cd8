#pragma once

#include <atomic>
#include <string>

#include "populace/executor.h"

namespace populace {

/// Cuts a long call into stages, and is their executor: what they report becomes a share of the
/// whole. Where each ends is a guess, from typical large jobs.
class Stages final : public Executor {
public:
    explicit Stages(Executor& whole) : whole_(whole) {}

    /// Starts the stage that ends when that share is done.
    Stages& next(std::string task, double until) {
        task_ = std::move(task);
        from_ = until_;
        until_ = static_cast<float>(until);
        whole_.report({task_, from_, until_});
        return *this;
    }

    /// Starts the stage for one of `count` like items, which end together at `until`.
    Stages& next(std::string task, double until, std::size_t item, std::size_t count) {
        return next(std::move(task), until_ + (until - until_) / static_cast<double>(count - item));
    }

    [[nodiscard]] unsigned workers() const override { return whole_.workers(); }

    void run(std::size_t count, Task task, const void* context) override {
        whole_.run(count, task, context);
    }

    void report(const Progress& part) override {
        const float size = until_ - from_;
        whole_.report({part.task.empty() ? task_ : part.task, from_ + size * part.share,
                       from_ + size * part.until});
    }

private:
    Executor& whole_;
    std::string task_;
    float from_ = 0.0F;
    float until_ = 0.0F;
};

/// `Executor::for_each`, for a loop that is most of a stage. It reports the share of tasks done.
template <class Function>
void for_each_reporting(Executor& executor, std::size_t count, const Function& function) {
    std::atomic<std::size_t> finished = 0;
    const std::size_t stride = count / 200 + 1;
    const auto share = [&](std::size_t done) {
        return done < count ? static_cast<float>(done) / static_cast<float>(count) : 1.0F;
    };
    executor.for_each(count, [&](std::size_t index, unsigned worker) {
        function(index, worker);
        const std::size_t done = ++finished;
        if (done % stride == 0) executor.report({{}, share(done), share(done + stride)});
    });
}

}  // namespace populace
