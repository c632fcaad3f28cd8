#pragma once

#include "io/json_document.h"
#include "world/plan.h"

namespace populace::edit {

/// Turns the dabs of one step into strokes of a world's `erased`. They have few points, since every
/// later command reads the text again.
class ErasureLog {
public:
    /// `kind` has no points. If it is `joined`, it continues a last stroke of the same kind.
    void add(const world::Erasure& kind, const glm::dvec2& point, bool joined);

    /// Ends the last stroke.
    void lift() { lifted_ = true; }

    [[nodiscard]] bool unwritten() const { return first_changed_ < strokes_.size(); }

    /// `list` has `count` strokes, the last of which are any that this wrote before.
    void write(io::JsonDocument& json, const io::JsonPath& list, std::size_t count);

private:
    std::vector<world::Erasure> strokes_;
    std::vector<glm::dvec2> passed_;  ///< The dabs that the last straight piece stands for.
    std::size_t first_changed_ = 0;
    std::size_t written_ = 0;
    bool lifted_ = true;
};

}  // namespace populace::edit
