#include "progress_bar.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>

#include "text.h"

namespace populace::cli {
namespace {

std::string time_text(double seconds) {
    if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
    if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
    return fmt::format("{:.1f} h", seconds / 3600);
}

/// Cuts a line so that it cannot wrap. No character is wider than it has bytes.
std::string fit_terminal(std::string line) {
    winsize size{};
    const bool known = ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    std::size_t most = known ? size.ws_col - 1 : 79;
    if (line.size() <= most) return line;
    while (most > 0 && (static_cast<unsigned char>(line[most]) & 0xC0U) == 0x80U) --most;
    line.resize(most);
    return line;
}

}  // namespace

ProgressBar::ProgressBar() : thread_([this] { keep_showing(); }) {}

ProgressBar::~ProgressBar() {
    {
        const std::scoped_lock lock(mutex_);
        ended_ = true;
    }
    ending_.notify_one();
    thread_.join();
}

double ProgressBar::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void ProgressBar::report(const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    // Workers may report out of order, and stages meet only to within rounding.
    if (progress.share < share_ - 1e-4) return;
    if (progress.share > share_ + 1e-4) reported_at_ = seconds();
    if (!progress.task.empty()) task_ = progress.task;
    share_ = progress.share;
    until_ = progress.until;
}

void ProgressBar::keep_showing() {
    using namespace std::chrono_literals;
    const bool terminal = ::isatty(STDERR_FILENO) != 0;
    std::unique_lock lock(mutex_);
    double shown = -1.0;
    for (auto wait = terminal ? 1000ms : 5000ms;
         !ending_.wait_for(lock, wait, [&] { return ended_; }); wait = terminal ? 200ms : 5000ms) {
        const double now = seconds();
        const double size = std::max(until_ - share_, 1e-4);
        const double spent = now - reported_at_;
        const double expected = share_ > 0.0 ? reported_at_ * size / share_ : 3.0;
        // A stage that overruns is taken to have a third as long again to go.
        const double length = std::max({expected, spent * 4 / 3, 0.01});
        const double left = (reported_at_ + length) / (share_ + size) - now;
        shown = std::clamp(share_ + size * spent / length, shown, 0.99);
        std::string task = printable(task_);
        std::ranges::replace(task, '\n', ' ');
        const std::string line = fmt::format("[{:<20}] {:2.0f}%, about {} left: {}",
                                             std::string(std::lround(20 * shown), '#'), 100 * shown,
                                             time_text(std::max(left, 1.0)), task);
        lock.unlock();
        std::fputs((terminal ? '\r' + fit_terminal(line) + "\033[K" : line + '\n').c_str(), stderr);
        lock.lock();
    }
    if (terminal && shown >= 0.0) std::fputs("\r\033[K", stderr);
}

}  // namespace populace::cli
