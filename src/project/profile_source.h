#pragma once

#include "populace/model.h"
#include "populace/sweep_files.h"

namespace populace::project {

/// The section in a file, or the built-in one of that name, with caps if they are wanted.
[[nodiscard]] Result<Section> section_from(const std::filesystem::path& profile, Warnings& warnings,
                                           const SweepFilesOptions& options);

/// Or its height, if that is more.
[[nodiscard]] float width_of(const Section& section);

/// Gives the curve the kind that the options ask for, and closes it if they or its points do.
void settle_kind(Curve& curve, const SweepFilesOptions& options);

/// Gives `model` the section's materials and then the caps', with the options' textures.
[[nodiscard]] Result<void> add_sweep_materials(const Section& section,
                                               const SweepFilesOptions& options, Model& model);

}  // namespace populace::project
