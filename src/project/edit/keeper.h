#pragma once

#include <chrono>

#include "project/edit/storage.h"
#include "project/edit/worker.h"

namespace populace::edit {

/// Keeps a draft and its files in step: saves, autosaves, and notices what other programs write.
class Keeper {
public:
    struct Outlets {
        std::function<void(EditorNotice)> notice;
        std::function<void(Opened)> reloaded;  ///< It calls `adopt`, if it takes them.
    };

    Keeper(Document document, StoredFiles stored, Outlets outlets);

    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] bool modified(const Draft& draft) const;
    [[nodiscard]] bool can_recover() const { return offered_; }

    void request_save(const Draft& draft) { to_save_ = draft; }
    [[nodiscard]] bool saving() const { return to_save_ || writing_; }

    /// The files that this draft differs from are another program's, so saving keeps a copy.
    void spurn(const Draft& draft);
    void adopt(StoredFiles stored) { stored_ = std::move(stored); }
    [[nodiscard]] Result<Draft> recover();
    void discard_autosave(const Draft& draft);

    void collect() { worker_.collect(); }

    /// Starts what is due. A draft whose plants are still being scattered is not `whole`, and
    /// waits. With `look` it checks the files, and autosaves without delay if it is `urgent`.
    void update(const Draft& draft, bool whole, bool look, bool urgent);

    /// Starts a save that was asked for, whatever the draft is like. The destructor waits for it.
    void finish(const Draft& draft);

    [[nodiscard]] bool busy() const { return to_save_ || !worker_.idle(); }
    [[nodiscard]] std::optional<EditorProgress> progress() const { return worker_.progress(); }

private:
    using Clock = std::chrono::steady_clock;
    using Editions = std::map<std::filesystem::path, std::uint64_t>;
    using Stamps = std::map<std::filesystem::path, Stamp>;

    [[nodiscard]] Editions unsaved(const Draft& draft) const;
    void save(const Draft& latest);
    void autosave(const Draft& draft);
    void look_at_files(const Draft& draft);

    Document document_;
    StoredFiles stored_;
    Outlets outlets_;
    Stamps warned_of_;
    Stamps unreadable_;
    std::optional<Draft> to_save_;
    bool writing_ = false;
    bool offered_ = false;
    Editions autosaved_;
    bool autosave_failed_ = false;
    Clock::time_point next_autosave_;
    Worker worker_;
};

}  // namespace populace::edit
