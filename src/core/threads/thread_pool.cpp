#include "populace/thread_pool.h"

#include <algorithm>
#include <utility>

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace populace {
namespace {

class TbbExecutor final : public Executor {
public:
    TbbExecutor(unsigned threads, std::function<void(const Progress&)> report)
        : workers_(threads), arena_(static_cast<int>(threads)), report_(std::move(report)) {}

    [[nodiscard]] unsigned workers() const override { return workers_; }

    void run(std::size_t count, Task task, const void* context) override {
        if (count == 1 || workers_ == 1) return SerialExecutor().run(count, task, context);
        arena_.execute([&] {
            tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
                const int slot = tbb::this_task_arena::current_thread_index();
                task(context, index, static_cast<unsigned>(slot));
            });
        });
    }

    void report(const Progress& progress) override {
        if (report_) report_(progress);
    }

private:
    unsigned workers_;
    tbb::task_arena arena_;
    std::function<void(const Progress&)> report_;
};

}  // namespace

std::unique_ptr<Executor> make_thread_pool(unsigned threads,
                                           std::function<void(const Progress&)> report) {
    // oneTBB starts no more threads than there are cores, and prints a warning when asked to.
    const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    return std::make_unique<TbbExecutor>(threads == 0 ? cores : std::min(threads, cores),
                                         std::move(report));
}

}  // namespace populace
