#include "project/edit/worker.h"

#include <algorithm>
#include <utility>

#include "io/file_log.h"
#include "populace/thread_pool.h"

namespace populace::edit {
namespace {

struct Cancelled {};

}  // namespace

class Worker::Running final : public Job {
public:
    Running(Worker& worker, Executor& pool) : worker_(worker), inner_(pool) {}

    [[nodiscard]] unsigned workers() const override { return inner_.workers(); }

    void run(std::size_t count, Task task, const void* context) override {
        inner_.for_each(count, [&](std::size_t index, unsigned slot) {
            if (!worker_.cancelled_) task(context, index, slot);
        });
        if (worker_.cancelled_) throw Cancelled();
    }

    void announce(std::string task, float share, float span) override {
        if (worker_.cancelled_) throw Cancelled();
        const std::lock_guard lock(worker_.mutex_);
        worker_.progress_ = {std::move(task), share};
        share_ = share;
        span_ = span;
    }

    void report(const Progress& progress) override {
        const std::lock_guard lock(worker_.mutex_);
        if (auto& shown = worker_.progress_)
            shown->share = std::max(shown->share, share_ + span_ * progress.share);
    }

    void post(std::function<void()> then) override {
        const std::lock_guard lock(worker_.mutex_);
        worker_.posted_.push_back(std::move(then));
    }

private:
    Worker& worker_;
    io::LoggingExecutor inner_;
    float share_ = 0.0F;
    float span_ = 0.0F;
};

Worker::Worker(unsigned threads, std::function<void(const Error&)> failed)
    : failed_(std::move(failed)), thread_([this, threads] { serve(threads); }) {}

Worker::~Worker() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    woken_.notify_one();
    thread_.join();
}

void Worker::serve(unsigned threads) {
    const std::unique_ptr<Executor> pool = make_thread_pool(threads);
    Running job(*this, *pool);
    std::unique_lock lock(mutex_);
    for (;;) {
        woken_.wait(lock, [&] { return closing_ || !jobs_.empty(); });
        if (jobs_.empty()) return;
        std::function<void(Job&)> work = std::move(jobs_.front());
        jobs_.pop_front();
        running_ = true;
        cancelled_ = false;
        lock.unlock();
        try {
            std::exchange(work, {})(job);
        } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): it only unwinds the job.
        } catch (const std::exception& fault) {
            const bool memory = dynamic_cast<const std::bad_alloc*>(&fault) != nullptr;
            job.post([this, cause = std::string(memory ? "memory ran out" : fault.what())] {
                failed_({{}, cause, "undo the last change, and save"});
            });
        }
        lock.lock();
        running_ = false;
        progress_.reset();
    }
}

void Worker::start(std::function<void(Job&)> job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    woken_.notify_one();
}

void Worker::cancel() {
    const std::lock_guard lock(mutex_);
    jobs_.clear();
    cancelled_ = true;
}

void Worker::collect() {
    std::unique_lock lock(mutex_);
    const std::vector<std::function<void()>> posted = std::exchange(posted_, {});
    lock.unlock();
    for (const std::function<void()>& then : posted) then();
}

bool Worker::idle() const {
    const std::lock_guard lock(mutex_);
    return !running_ && jobs_.empty() && posted_.empty();
}

std::optional<EditorProgress> Worker::progress() const {
    const std::lock_guard lock(mutex_);
    return progress_;
}

}  // namespace populace::edit
