#pragma once

#include <chrono>

#include "project/edit/storage.h"
#include "project/edit/worker.h"

namespace populace::edit {

/// Keeps a draft and its files in step: saves, autosaves, and notices what other programs write.
class Keeper {
public:
    struct Outlets {
        std::function<void(Notice)> notice;
        std::function<void(Opened)> reloaded;  ///< It calls `adopt`, if it takes them.
    };

    Keeper(Document document, StoredFiles stored, Outlets outlets);

    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] bool modified(const Draft& draft) const;
    [[nodiscard]] bool can_recover() const { return offered_; }

    void request_save() { save_wanted_ = true; }
    void adopt(StoredFiles stored) { stored_ = std::move(stored); }
    [[nodiscard]] Result<Draft> recover();
    void discard_autosave(const Draft& draft);

    void collect() { worker_.collect(); }

    /// Starts what is due. A draft whose plants are still being scattered is not `whole`, and
    /// waits. With `look` it checks the files, and autosaves without delay if it is `urgent`.
    void update(const Draft& draft, bool whole, bool look, bool urgent);

    /// Starts a save that was asked for, whatever the draft is like. The destructor waits for it.
    void finish(const Draft& draft);

    [[nodiscard]] bool busy() const { return save_wanted_ || !worker_.idle(); }
    [[nodiscard]] std::optional<Progress> progress() const { return worker_.progress(); }

private:
    using Clock = std::chrono::steady_clock;
    using Editions = std::map<std::filesystem::path, std::uint64_t>;

    [[nodiscard]] Editions unsaved(const Draft& draft) const;
    void save(const Draft& draft);
    void autosave(const Draft& draft);
    void look_at_files(const Draft& draft);

    Document document_;
    StoredFiles stored_;
    Outlets outlets_;
    std::map<std::filesystem::path, Stamp> noticed_;  ///< Changes that have been dealt with.
    bool save_wanted_ = false;
    bool offered_ = false;
    Editions autosaved_;
    bool autosave_failed_ = false;
    Clock::time_point next_autosave_;
    Worker worker_;
};

}  // namespace populace::edit
