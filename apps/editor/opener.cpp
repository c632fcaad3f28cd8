#include "apps/editor/opener.h"

#include "samples/write_valley.h"

namespace populace::window {
namespace {

bool has_ended(const std::future<Result<Editor>>& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

Result<Editor> take(std::future<Result<Editor>>& future) {
    try {
        return future.get();
    } catch (const std::bad_alloc&) {
        return tl::unexpected(Error{{}, "there is not enough memory", "open less"});
    }
}

}  // namespace

void Opener::open(const std::filesystem::path& file) {
    cancel();
    task_ = "Opening " + file.filename().string();
    reading_ = std::async(std::launch::async, Editor::open, file, threads_);
}

void Opener::open_sample(const std::filesystem::path& folder) {
    cancel();
    task_ = "Writing the sample project";
    reading_ = std::async(std::launch::async, [folder, threads = threads_] {
        return samples::write_valley(folder).and_then(
            [&] { return Editor::open(folder / "world.json", threads); });
    });
}

void Opener::cancel() {
    if (reading_.valid()) unwanted_.push_back(std::move(reading_));
    loading_.reset();
}

std::optional<Result<Editor>> Opener::poll() {
    unwanted_.remove_if(has_ended);
    if (reading_.valid() && has_ended(reading_)) {
        Result<Editor> read = take(reading_);
        if (!read) return read;
        loading_ = std::move(*read);
    }
    if (!loading_) return std::nullopt;
    if (const std::optional<Error> failure = loading_->failure())
        return loading_.reset(), tl::unexpected(*failure);
    if (loading_->ready()) return *std::exchange(loading_, std::nullopt);
    for (EditorNotice& notice : loading_->update()) notices.push_back(std::move(notice));
    return std::nullopt;
}

std::optional<EditorProgress> Opener::progress() const {
    if (reading_.valid()) return EditorProgress{task_};
    if (loading_) return loading_->progress().value_or(EditorProgress{task_});
    return std::nullopt;
}

}  // namespace populace::window
