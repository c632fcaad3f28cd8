#pragma once

#include "populace/field_setup.h"

namespace populace::project {

struct MergedSetup {
    std::vector<std::uint32_t> layers;    ///< Where each layer of the changes went.
    std::vector<std::uint32_t> unlisted;  ///< Species of those layers that the changes left out.
};

/// Gives `setup` the ground, layers and species of `changes`. Each replaces the one of its name, or
/// else is appended.
MergedSetup merge_setup(FieldSetup& setup, FieldSetup changes, Warnings& warnings);

/// Each role in `fresh` replaces the ground of that role, as `ReprojectFileOptions` describes.
void replace_ground(std::vector<GroundSource>& sources, const std::vector<GroundSource>& fresh,
                    bool keep_scale);

}  // namespace populace::project
