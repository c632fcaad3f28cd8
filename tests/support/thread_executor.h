#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "populace/executor.h"

namespace populace::test {

/// Plain threads, however many cores there are. ThreadSanitizer cannot see inside oneTBB.
class ThreadExecutor final : public Executor {
public:
    explicit ThreadExecutor(unsigned threads) : threads_(threads) {}

    [[nodiscard]] unsigned workers() const override { return threads_; }

    void run(std::size_t count, Task task, const void* context) override {
        std::atomic<std::size_t> next = 0;
        std::vector<std::jthread> pool;
        pool.reserve(threads_);
        for (unsigned worker = 0; worker < threads_; ++worker) {
            pool.emplace_back([&, worker] {
                for (std::size_t i = next++; i < count; i = next++) task(context, i, worker);
            });
        }
    }

private:
    unsigned threads_;
};

}  // namespace populace::test
