#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "populace/internal/editor.h"

namespace populace::edit {

/// A thread that runs jobs in turn. Its owner calls everything but what a job is given.
class Worker {
public:
    /// What a job sees. Its executor, and `announce`, leave the job by an exception once it has
    /// been cancelled.
    class Job : public Executor {
    public:
        /// Reports then move the share on, as far as `span`.
        virtual void announce(std::string task, float share, float span = 0.0F) = 0;

        /// Has the owner call it, in `collect`.
        virtual void post(std::function<void()> then) = 0;
    };

    /// `failed` is posted for a job that throws, as when memory runs out.
    Worker(unsigned threads, std::function<void(const Error&)> failed);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Finishes the jobs that have not been cancelled.
    ~Worker();

    void start(std::function<void(Job&)> job);

    /// Stops the job that is running, and drops those that wait.
    void cancel();

    void collect();

    /// There is nothing to run, and nothing to collect.
    [[nodiscard]] bool idle() const;
    [[nodiscard]] std::optional<EditorProgress> progress() const;

private:
    class Running;
    void serve(unsigned threads);

    std::function<void(const Error&)> failed_;
    mutable std::mutex mutex_;
    std::condition_variable woken_;
    std::deque<std::function<void(Job&)>> jobs_;
    std::vector<std::function<void()>> posted_;
    std::optional<EditorProgress> progress_;
    bool running_ = false;
    bool closing_ = false;
    std::atomic<bool> cancelled_ = false;
    std::thread thread_;
};

}  // namespace populace::edit
