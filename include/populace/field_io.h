#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "populace/planting.h"

// Paths in these files start from the file's folder. In memory they are ready to open.
namespace populace {

/// Whether it starts as a field does or, failing that, is named `.foliage`.
[[nodiscard]] bool is_field_file(const std::filesystem::path& path);

[[nodiscard]] Result<Field> read_field(const std::filesystem::path& path, Executor& executor);

/// On failure an existing file is left as it was.
[[nodiscard]] Result<void> write_field(const Field& field, const std::filesystem::path& path);

/// Reads ground, layers and plants from JSON, as docs/foliage-rules.md describes. What a
/// layer or plant leaves out comes from the one of its name in `defaults`, if there is one.
[[nodiscard]] Result<FieldSetup> read_rules(const std::filesystem::path& path,
                                            const FieldSetup& defaults = {});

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
