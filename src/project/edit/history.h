#pragma once

#include "project/edit/draft.h"

namespace populace::edit {

/// The drafts that the user has passed through. Undoing is choosing an earlier one, so no command
/// needs an inverse, and no side effect can be missed.
class History {
public:
    struct Step {
        Draft draft;
        std::string name;
        std::uint32_t map = 0;  ///< On which it was made.
        std::size_t bytes = 0;  ///< That undoing it needs.
        bool reload = false;
    };

    explicit History(Draft first) : steps_{{std::move(first)}} {}

    [[nodiscard]] const Draft& now() const { return open_ ? open_->draft : steps_[at_].draft; }

    /// Adds a step, or becomes the one that is open. One that changes nothing is dropped.
    void commit(Step step);
    void begin();
    void end(bool keep);
    [[nodiscard]] bool grouping() const { return grouping_; }

    /// Null if there is none.
    [[nodiscard]] const Step* next_undo() const { return at_ > 0 ? &steps_[at_] : nullptr; }
    [[nodiscard]] const Step* next_redo() const {
        return at_ + 1 < steps_.size() ? &steps_[at_ + 1] : nullptr;
    }
    void undo() { at_ -= next_undo() != nullptr ? 1 : 0; }
    void redo() { at_ += next_redo() != nullptr ? 1 : 0; }

    /// Puts a bed that has been settled in the place of the one that it was made from.
    void settle(const BedPtr& old, const BedPtr& settled);

private:
    void forget_oldest();

    std::vector<Step> steps_;
    std::size_t at_ = 0;
    bool grouping_ = false;
    std::optional<Step> open_;
};

}  // namespace populace::edit
