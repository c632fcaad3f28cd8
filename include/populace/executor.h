#pragma once

#include <cstddef>
#include <string_view>

namespace populace {

/// How far a long call has come. Shares are estimates, and go from 0 to 1.
struct Progress {
    std::string_view task;  ///< For people, such as "Scattering". It may be empty.
    float share = 0.0F;     ///< That is done.
    float until = 1.0F;     ///< That will be done at the next report.
};

/// Where threads come from. Derive from it to use an engine's job system.
///
/// No result depends on the number of workers or on the order in which tasks run.
class Executor {
public:
    using Task = void (*)(const void* context, std::size_t index, unsigned worker);

    Executor() = default;
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    virtual ~Executor() = default;

    /// How many tasks may run at once: at least 1, and always the same.
    [[nodiscard]] virtual unsigned workers() const = 0;

    /// Calls `task` once for each index below `count`, and returns when all calls have.
    ///
    /// `worker` is below `workers()`, and differs between calls that overlap in time. Populace
    /// never calls `run` from inside a task.
    virtual void run(std::size_t count, Task task, const void* context) = 0;

    /// Baking, scattering and the file functions call it as they go, even from overlapping tasks.
    virtual void report(const Progress& /*progress*/) {}

    /// `run` for a callable that takes `(index, worker)`.
    template <class Function>
    void for_each(std::size_t count, const Function& function) {
        const Task task = [](const void* context, std::size_t index, unsigned worker) {
            (*static_cast<const Function*>(context))(index, worker);
        };
        run(count, task, &function);
    }
};

/// Runs every task on the calling thread.
class SerialExecutor final : public Executor {
public:
    [[nodiscard]] unsigned workers() const override { return 1; }

    void run(std::size_t count, Task task, const void* context) override {
        for (std::size_t index = 0; index < count; ++index) task(context, index, 0);
    }
};

}  // namespace populace
