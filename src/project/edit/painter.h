#pragma once

#include <deque>

#include "populace/planting.h"
#include "project/edit/bed.h"

namespace populace::edit {

/// Turns the points of a drag into evenly spaced dabs, whatever the frame rate.
class DabQueue {
public:
    struct Dab {
        Brush brush;
        glm::dvec3 point{0.0};
        bool joined = false;                    ///< To the one before.
        std::optional<foliage::Extent> window;  ///< A wide dab comes in parts.
        bool first_part = true;
    };

    void add(const Brush& brush, const glm::dvec3& point, bool joined);

    /// Adds the stroke's very end, and starts another.
    void finish();

    std::deque<Dab> waiting;

private:
    void push(Dab dab);

    std::optional<glm::dvec3> last_;
    std::optional<Dab> end_;
};

/// Paints a bed. It keeps a field of just the cells that the stroke has come near.
class Painter {
public:
    /// The bed after that dab, or the same one if nothing changed. Species are the bed's.
    [[nodiscard]] Result<BedPtr> dab(const BedPtr& bed, const Ground& ground,
                                     const DabQueue::Dab& dab);

private:
    void load_around(const Bed& bed, const foliage::Extent& reach);

    BedPtr last_;  ///< Which `near_` agrees with.
    std::optional<Field> near_;
};

}  // namespace populace::edit
