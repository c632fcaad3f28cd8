#pragma once

#include <chrono>
#include <deque>
#include <set>

#include "project/edit/scene.h"

namespace populace::edit {

/// The one field that a scene shows: its beds, less what is erased, in the way of a road or under
/// a building. It follows a scene a column of cells at a time, and touches only those that change.
class ShownField {
public:
    /// Works for about that long, and leaves the rest for the next call.
    [[nodiscard]] Result<void> follow(const std::shared_ptr<const Scene>& scene,
                                      std::chrono::duration<double> time);

    [[nodiscard]] bool settled() const { return queued_.empty(); }

    /// After the first call. It is another object whenever `generation` has changed.
    [[nodiscard]] const Field& field() const { return *field_; }
    [[nodiscard]] std::uint64_t generation() const { return generation_; }

private:
    /// Where a bed's layers and species start in the field.
    struct Start {
        std::uint32_t layer = 0;
        std::uint32_t species = 0;
    };

    [[nodiscard]] Result<bool> fit_setup(const Scene& scene);
    [[nodiscard]] Result<void> move_footprints(std::span<const Building> before,
                                               std::span<const Building> after);
    [[nodiscard]] CellKey column_of(std::size_t bed, const CellKey& key) const;
    void queue(std::size_t bed, CellKey key, bool urgent);
    void queue_cells(std::size_t bed, const Cells& before, const Cells& after);
    void queue_erased(const Scene& before, const Scene& after);
    void queue_near_roads(const Scene& before, const Scene& after);
    [[nodiscard]] Result<void> show_column(const CellKey& column);

    std::shared_ptr<const Scene> scene_;
    std::unique_ptr<Field> field_;
    std::uint64_t generation_ = 0;
    std::vector<Start> starts_;
    std::vector<FootprintId> footprints_;
    std::set<CellKey> queued_;  ///< In the field's layers, with a y of zero.
    std::deque<CellKey> order_;
};

}  // namespace populace::edit
