#include "project/edit/keeper.h"

#include "core/fail.h"

namespace populace::edit {

Keeper::Keeper(Document document, StoredFiles stored, Outlets outlets)
    : document_(std::move(document)),
      stored_(std::move(stored)),
      outlets_(std::move(outlets)),
      offered_(Stamp::of(document_.autosave()) != Stamp{}),
      worker_(1, [this](const Error& error) {
          writing_ = false;
          outlets_.notice({EditorNotice::Level::error, error.message()});
      }) {}

Keeper::Editions Keeper::unsaved(const Draft& draft) const {
    Editions editions = editions_of(document_, draft);
    std::erase_if(editions, [&](const auto& entry) {
        const auto stored = stored_.find(entry.first);
        return stored != stored_.end() && stored->second.edition == entry.second;
    });
    return editions;
}

bool Keeper::modified(const Draft& draft) const {
    return !unsaved(draft).empty();
}

Result<Draft> Keeper::recover() {
    SerialExecutor serial;
    Result<Opened> opened = read_autosave(document_, serial);
    POPULACE_TRY(opened);
    for (const auto& [file, stored] : opened->stored) stored_[file] = stored;
    for (const auto& [file, base] : opened->bases) stored_[file].stamp = base;
    offered_ = false;
    autosaved_ = unsaved(opened->draft);
    return std::move(opened->draft);
}

void Keeper::discard_autosave(const Draft& draft) {
    offered_ = false;
    autosaved_ = unsaved(draft);
    worker_.start([file = document_.autosave()](Worker::Job&) {
        std::error_code absent;
        std::filesystem::remove(file, absent);
    });
}

void Keeper::spurn(const Draft& draft) {
    for (const auto& [file, edition] : unsaved(draft)) stored_[file].spurned = true;
}

void Keeper::save(const Draft& latest) {
    const Draft asked = *std::exchange(to_save_, std::nullopt);
    const Draft& draft = asked.sown() ? asked : latest;
    writing_ = true;
    worker_.start([this, draft, stored = stored_, own_autosave = !offered_](Worker::Job& job) {
        job.announce("Saving", 0.5F);
        Warnings warnings;
        const Result<StoredFiles> saved = write_draft(document_, draft, stored, warnings);
        if (saved && own_autosave) static_cast<void>(write_autosave(document_, draft, *saved));
        job.post([this, saved, warnings] {
            writing_ = false;
            if (!saved)
                return outlets_.notice({EditorNotice::Level::error, saved.error().message()});
            stored_ = *saved;
            autosaved_.clear();
            for (const std::string& text : warnings)
                outlets_.notice({EditorNotice::Level::warning, text});
            outlets_.notice(
                {EditorNotice::Level::done, "Saved " + document_.file.filename().string()});
        });
    });
}

void Keeper::autosave(const Draft& draft) {
    autosaved_ = unsaved(draft);
    worker_.start([this, draft, stored = stored_](Worker::Job& job) {
        const Clock::time_point start = Clock::now();
        const Result<void> written = write_autosave(document_, draft, stored);
        // At most a tenth of the time goes on it.
        const Clock::duration rest =
            std::max<Clock::duration>(9 * (Clock::now() - start), std::chrono::seconds(1));
        job.post([this, written, next = Clock::now() + rest] {
            next_autosave_ = next;
            if (!written) autosaved_.clear();
            if (!std::exchange(autosave_failed_, !written) && !written)
                outlets_.notice(
                    {EditorNotice::Level::error, "no autosave: " + written.error().message()});
        });
    });
}

void Keeper::look_at_files(const Draft& draft) {
    // Another editor of the same file may have removed it.
    if (Stamp::of(document_.autosave()) == Stamp{}) autosaved_.clear();
    Stamps changed;
    for (const auto& [file, edition] : editions_of(document_, draft)) {
        const auto stored = stored_.find(file);
        const Stamp now = Stamp::of(file);
        if (stored != stored_.end() && now != stored->second.stamp && now != Stamp{})
            changed[file] = now;
    }
    if (changed.empty() || changed == unreadable_) return;
    if (modified(draft)) {
        if (std::exchange(warned_of_, changed) == changed) return;
        return outlets_.notice({EditorNotice::Level::warning,
                                changed.begin()->first.string() +
                                    ": another program has changed it, and you have unsaved "
                                    "changes; saving keeps a copy of its version"});
    }
    worker_.start([this, changed](Worker::Job& job) {
        job.announce("Reloading", 0.5F);
        job.post([this, changed, opened = read_draft(document_, job)] {
            if (to_save_) return;
            if (opened) return outlets_.reloaded(*opened);
            unreadable_ = changed;
            outlets_.notice({EditorNotice::Level::error, opened.error().message()});
        });
    });
}

void Keeper::finish(const Draft& draft) {
    if (!to_save_) return;
    for (; !worker_.idle(); std::this_thread::yield()) worker_.collect();
    save(draft);
}

void Keeper::update(const Draft& draft, bool whole, bool look, bool urgent) {
    if (!worker_.idle()) return;
    if (to_save_ && (whole || to_save_->sown())) return save(draft);
    if (whole && !offered_ && (urgent || Clock::now() >= next_autosave_) &&
        unsaved(draft) != autosaved_)
        return autosave(draft);
    if (look) look_at_files(draft);
}

}  // namespace populace::edit
