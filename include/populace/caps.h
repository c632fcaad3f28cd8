#pragma once

#include "populace/result.h"
#include "populace/section.h"

// Slow work on sections, in `populace::bake`.
namespace populace {

/// Replaces the section's caps with triangles that fill its closed outlines.
[[nodiscard]] Result<void> fill_caps(Section& section);

}  // namespace populace
