#pragma once

#include <filesystem>
#include <vector>

#include "populace/planting.h"

namespace populace {

/// One item of a strokes file.
struct RecordedStroke {
    enum class Action { draw, undo, redo };

    Action action = Action::draw;
    Brush brush;
    std::vector<glm::dvec3> points;
    std::uint32_t line = 0;  ///< In the file.
};

/// `setup` gives the species and layers that the file may name.
[[nodiscard]] Result<std::vector<RecordedStroke>> read_strokes(const std::filesystem::path& path,
                                                               const FieldSetup& setup);

}  // namespace populace
