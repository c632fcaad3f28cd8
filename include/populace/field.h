#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "populace/footprint.h"
#include "populace/plant.h"

namespace populace {

/// The plants of one species in a cell.
struct PlantRun {
    std::uint32_t species = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    bool operator==(const PlantRun&) const = default;
};

/// A look at one cell, which lasts until the field or its footprints change.
struct CellView {
    CellKey key;
    glm::dvec3 origin{0.0};
    std::span<const Plant> plants;  ///< Hidden ones too.
    std::span<const PlantRun> runs;
    std::uint64_t revision = 0;  ///< Changes whenever `plants` does, so upload them again.
};

/// Plants to draw: some of one species in one cell, none of them under a footprint.
struct PlantRange {
    std::uint32_t cell = 0;
    std::uint32_t species = 0;
    std::uint32_t first = 0;  ///< Into `CellView::plants`.
    std::uint32_t count = 0;
    float distance = 0.0F;  ///< From the eye, in metres. No root is nearer.
};

/// A camera or a shadow map.
struct FieldView {
    glm::dvec3 origin{0.0};   ///< The rest is relative to it, so that floats stay exact.
    glm::mat4 to_clip{0.0F};  ///< With depth from -1 to 1. The zero matrix sees everything.
    glm::vec3 eye{0.0F};      ///< The camera's, also for its shadows.
    bool thin = true;         ///< Otherwise no plant is dropped, unless `density` is zero.
    float detail = 1.0F;      ///< As in `Thinning::of`.
    float density = 1.0F;     ///< Likewise. Zero draws nothing, as for a host without instancing.
};

struct FieldPlant {
    CellKey cell;
    std::uint32_t species = 0;
    Plant plant;

    auto operator<=>(const FieldPlant&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// A change to a field, such as a stroke.
struct FieldEdit {
    std::vector<FieldPlant> added;
    std::vector<FieldPlant> removed;  ///< After the others have been added.

    /// Makes a later change part of this one.
    void append(const FieldEdit& later) {
        added.insert(added.end(), later.added.begin(), later.added.end());
        removed.insert(removed.end(), later.removed.begin(), later.removed.end());
    }
};

/// Plants in cells, with the footprints that hide some of them.
///
/// Any number of threads may use its const calls at once, while none makes another call.
class Field {
public:
    [[nodiscard]] static Result<Field> create(FieldSetup setup);

    Field(Field&&) noexcept;
    Field& operator=(Field&&) noexcept;
    ~Field();

    [[nodiscard]] const FieldSetup& setup() const;

    /// Changes settings, and leaves the plants where they are. Plants know their species by its
    /// index, so append new ones. One that has plants must keep its `layer`, and that its
    /// `cell_size`.
    [[nodiscard]] Result<void> set_setup(FieldSetup setup);

    /// Removes a species and its plants, and its layer if no other is in it. Later species and
    /// layers move up, cells get new indices, and earlier edits no longer apply.
    [[nodiscard]] Result<void> remove_species(std::uint32_t index);

    /// How many plants there are, hidden ones too.
    [[nodiscard]] std::size_t size() const;

    /// A cell keeps its index until a species is removed, even when it is empty.
    [[nodiscard]] std::uint32_t cell_count() const;
    [[nodiscard]] CellView cell(std::uint32_t index) const;

    [[nodiscard]] glm::dvec3 root(const FieldPlant& plant) const;

    /// Each fails, and changes nothing, if a plant that it should remove is not there.
    [[nodiscard]] Result<void> apply(const FieldEdit& edit);
    [[nodiscard]] Result<void> revert(const FieldEdit& edit);

    /// Replaces `out` with all that the view can see, in full wind. Allocates only if it must grow.
    void cull(const FieldView& view, std::vector<PlantRange>& out) const;

    /// Makes room for that many footprints at once, each of up to `points` corners or cells. Within
    /// that room, the three calls below allocate only to report an error.
    void reserve_footprints(std::uint32_t count, std::uint32_t points = 64);

    /// A plant stays hidden until the last footprint on it leaves. Footprints are never saved.
    [[nodiscard]] Result<FootprintId> add_footprint(const Footprint& footprint);
    [[nodiscard]] Result<void> move_footprint(FootprintId id, const glm::dvec3& position,
                                              float heading = 0.0F);
    [[nodiscard]] Result<void> remove_footprint(FootprintId id);

    /// How many plants are under footprints.
    [[nodiscard]] std::size_t hidden_count() const;

private:
    friend struct FieldAccess;
    struct State;
    explicit Field(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// Turns the ranges of one species into matrices, a batch at a time, for a host that limits the
/// size of a draw or cannot use our shaders. It allocates nothing.
class PlantBatcher {
public:
    /// `field` and `ranges`, which `view` gave, must outlive it unchanged.
    PlantBatcher(const Field& field, const FieldView& view, std::span<const PlantRange> ranges,
                 std::uint32_t species);
    PlantBatcher(const Field&&, const FieldView&, std::span<const PlantRange>,
                 std::uint32_t) = delete;

    /// Fills `matrices` as far as plants remain, and returns how many: zero at the end. They lead
    /// to the view's origin, and include thinning. `tints` is empty, or as long.
    std::size_t next(std::span<glm::mat4> matrices, std::span<glm::vec4> tints = {});

private:
    const Field* field_;
    FieldView view_;
    std::span<const PlantRange> ranges_;
    std::uint32_t species_;
    std::uint32_t done_ = 0;  ///< In the first range.
};

}  // namespace populace
