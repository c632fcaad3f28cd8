#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "populace/executor.h"
#include "populace/field.h"

// Paths in these files start from the file's folder. In memory they are ready to open.
namespace populace {

[[nodiscard]] Result<Field> read_field(const std::filesystem::path& path, Executor& executor);

/// On failure an existing file is left as it was.
[[nodiscard]] Result<void> write_field(const Field& field, const std::filesystem::path& path);

/// Reads ground, layers and plants from JSON, as docs/foliage-rules.md describes. What a
/// layer or plant leaves out comes from the one of its name in `defaults`, if there is one.
[[nodiscard]] Result<FieldSetup> read_rules(const std::filesystem::path& path,
                                            const FieldSetup& defaults = {});

}  // namespace populace
