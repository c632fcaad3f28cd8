#include "populace/internal/viewport.h"

#include "populace/thread_pool.h"
#include "project/edit/session.h"
#include "project/edit/viewer.h"

namespace populace {

struct Viewport::State {
    using Clock = std::chrono::steady_clock;

    /// How long after a change frames stay quick.
    static constexpr std::chrono::milliseconds calm{250};

    void serve(unsigned threads);
    [[nodiscard]] Result<ViewportFrame> draw(edit::Viewer& viewer,
                                             std::unique_lock<std::mutex>& lock);
    [[nodiscard]] bool draw_thumbnail(edit::Viewer& viewer, std::unique_lock<std::mutex>& lock);

    std::function<void()> drawn;
    mutable std::mutex mutex;
    std::condition_variable changed;
    bool closing = false;

    std::shared_ptr<const edit::Scene> scene;
    ViewportOptions options;
    std::atomic<std::uint64_t> request = 0;  ///< Counts the changes to those two.
    Clock::time_point changed_at;
    Clock::time_point shown_at = Clock::now();
    double time = 0.0;  ///< That has been played.

    std::uint64_t answered = 0;
    double answered_time = 0.0;
    bool unfinished = false;  ///< The last frame was hurried.
    bool streaming = false;   ///< Its plants were not all up to date.
    std::uint64_t completed = 0;
    Result<std::shared_ptr<const ViewportFrame>> frame;
    std::map<std::string, std::pair<edit::AssetPtr, std::shared_ptr<const Image>>> thumbnails;
    std::thread thread;
};

bool Viewport::State::draw_thumbnail(edit::Viewer& viewer, std::unique_lock<std::mutex>& lock) {
    const std::shared_ptr<const edit::Scene> held = scene;
    if (!held || !frame) return false;
    for (const auto& [model, asset] : held->portraits) {
        if (thumbnails[model].first == asset) continue;
        lock.unlock();
        Result<Image> image = viewer.portrait(asset);
        lock.lock();
        thumbnails[model] = {asset, image ? std::make_shared<Image>(std::move(*image)) : nullptr};
        return true;
    }
    return false;
}

Result<ViewportFrame> Viewport::State::draw(edit::Viewer& viewer,
                                            std::unique_lock<std::mutex>& lock) {
    const std::shared_ptr<const edit::Scene> held = scene;
    const ViewportOptions asked = options;
    const std::uint64_t number = answered = request;
    const double now = answered_time = time;
    bool hurry = asked.dragging || Clock::now() < changed_at + calm;
    bool abandoned = false;
    lock.unlock();
    Result<ViewportFrame> made;
    try {
        made = viewer.follow(held, asked, now).and_then([&] {
            hurry = hurry || !viewer.settled();
            return viewer.draw(asked, hurry, [&] { return abandoned = request != number; });
        });
    } catch (const std::bad_alloc&) {
        made =
            tl::unexpected(Error{{}, "there is not enough memory to draw it", "use fewer plants"});
    }
    lock.lock();
    unfinished = made && (hurry || abandoned);
    streaming = made && !viewer.settled();
    if (made && abandoned) made->picture = {};
    return made;
}

void Viewport::State::serve(unsigned threads) {
    const std::unique_ptr<Executor> pool = make_thread_pool(threads);
    edit::Viewer viewer(*pool);
    std::unique_lock lock(mutex);
    while (!closing) {
        const bool quiet = !options.dragging && Clock::now() >= changed_at + calm;
        const bool urgent = answered != request || streaming;
        if (!urgent && !options.dragging && draw_thumbnail(viewer, lock)) {
        } else if (urgent || (unfinished && quiet) || (frame && answered_time != time)) {
            Result<ViewportFrame> made = draw(viewer, lock);
            if (made && made->picture.pixels.empty()) continue;
            frame = std::move(made).map([](ViewportFrame&& one) {
                return std::make_shared<const ViewportFrame>(std::move(one));
            });
            if (!unfinished) completed = answered;
        } else {
            changed.wait_for(lock, unfinished ? calm / 4 : 40 * calm);
            continue;
        }
        changed.notify_all();
        lock.unlock();
        if (drawn) drawn();
        lock.lock();
    }
}

Viewport::Viewport(std::function<void()> drawn, unsigned threads)
    : state_(std::make_unique<State>()) {
    state_->drawn = std::move(drawn);
    state_->thread = std::thread([state = state_.get(), threads] { state->serve(threads); });
}

Viewport::~Viewport() {
    {
        const std::lock_guard lock(state_->mutex);
        state_->closing = true;
        ++state_->request;
    }
    state_->changed.notify_all();
    state_->thread.join();
}

void Viewport::show(const Editor& editor, const ViewportOptions& options) {
    const auto look_of = [](const ViewportOptions& o) {
        return std::tie(o.camera.eye, o.camera.look_at, o.camera.field_of_view, o.width, o.height,
                        o.foliage, o.outfit);
    };
    std::shared_ptr<const edit::Scene> scene = EditorAccess::of(editor).scene();
    State& state = *state_;
    const std::lock_guard lock(state.mutex);
    const State::Clock::time_point now = State::Clock::now();
    const std::chrono::duration<double> passed = now - std::exchange(state.shown_at, now);
    if (options.playing) state.time += std::min(passed.count(), 1.0);
    if (scene != state.scene || look_of(options) != look_of(state.options) ||
        (options.dragging && !state.options.dragging)) {
        ++state.request;
        state.changed_at = now;
    }
    state.scene.swap(scene);
    state.options = options;
    state.changed.notify_all();
}

Result<std::shared_ptr<const ViewportFrame>> Viewport::frame() const {
    const std::lock_guard lock(state_->mutex);
    return state_->frame;
}

Result<std::shared_ptr<const ViewportFrame>> Viewport::wait() {
    std::unique_lock lock(state_->mutex);
    state_->options.dragging = false;
    state_->changed_at = {};
    state_->changed.notify_all();
    state_->changed.wait(lock, [&] { return state_->completed == state_->request; });
    return state_->frame;
}

std::shared_ptr<const Image> Viewport::thumbnail(const std::string& model) const {
    const std::lock_guard lock(state_->mutex);
    const auto found = state_->thumbnails.find(model);
    return found != state_->thumbnails.end() ? found->second.second : nullptr;
}

}  // namespace populace
