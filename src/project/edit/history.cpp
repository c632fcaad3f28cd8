#include "project/edit/history.h"

namespace populace::edit {
namespace {

constexpr std::size_t most_steps = 1000;
constexpr std::size_t most_bytes = std::size_t{1} << 30U;  ///< Of plants that only the past has.

bool same_draft(const Draft& a, const Draft& b) {
    const bool same_text =
        a.world == b.world || (a.world->json && a.world->json->text() == b.world->json->text());
    return same_text && a.beds == b.beds && a.outfit == b.outfit && a.mode == b.mode;
}

/// The bytes of the cells that `older` has, and `newer` has not.
std::size_t bytes_apart(const Draft& older, const Draft& newer) {
    std::size_t bytes = 0;
    for (const BedPtr& bed : older.beds) {
        const std::uint32_t other = newer.bed_of(bed->file);
        const Cells nothing;
        const Cells& kept = other != none ? *newer.beds[other]->cells : nothing;
        if (&kept == bed->cells.get()) continue;
        for (const CellPtr& cell : *bed->cells) {
            const auto same = first_from(kept, cell->key);
            if (same == kept.end() || *same != cell) bytes += cell->plants.size() * sizeof(Plant);
        }
    }
    return bytes;
}

}  // namespace

void History::commit(Step step) {
    if (open_) step.name = open_->name;
    open_ = std::move(step);
    if (!grouping_) end(true);
}

void History::begin() {
    end(true);
    grouping_ = true;
}

void History::end(bool keep) {
    grouping_ = false;
    std::optional<Step> step = std::exchange(open_, {});
    if (!step || !keep || same_draft(step->draft, now())) return;
    steps_.resize(at_ + 1);
    steps_.push_back(std::move(*step));
    ++at_;
    forget_oldest();
}

void History::forget_oldest() {
    // A step's bed may be settled after it is made, so the last two are measured afresh.
    for (std::size_t s = at_ > 1 ? at_ - 1 : 1; s <= at_; ++s)
        steps_[s].bytes = bytes_apart(steps_[s - 1].draft, steps_[s].draft);
    std::size_t first = at_ - 1;
    for (std::size_t bytes = steps_[at_].bytes; first > 0 && at_ - first < most_steps; --first) {
        bytes += steps_[first].bytes;
        if (bytes > most_bytes) break;
    }
    steps_.erase(steps_.begin(), steps_.begin() + static_cast<std::ptrdiff_t>(first));
    at_ -= first;
}

void History::settle(const BedPtr& old, const BedPtr& settled) {
    const auto settle_in = [&](Step& step) {
        for (BedPtr& bed : step.draft.beds) {
            if (bed == old) {
                bed = settled;
            } else if (old->sown_as && bed->sown_as == old->sown_as && bed->cells == old->cells) {
                // Its rules have changed again since, as a slider is dragged.
                Bed later = settled->with(bed->setup);
                later.edition = bed->edition;
                bed = std::make_shared<Bed>(std::move(later));
            }
        }
    };
    for (Step& step : steps_) settle_in(step);
    if (open_) settle_in(*open_);
}

}  // namespace populace::edit
