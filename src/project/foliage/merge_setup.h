#pragma once

#include "populace/field_setup.h"

namespace populace::project {

/// Gives `setup` the ground, layers and species of `changes`. Each replaces the one of its name, or
/// else is appended. A species that a changed layer no longer lists loses its share. Returns where
/// each layer of `changes` went.
std::vector<std::uint32_t> merge_setup(FieldSetup& setup, FieldSetup changes);

}  // namespace populace::project
