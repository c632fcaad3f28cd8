#pragma once

#include <span>
#include <vector>

#include "populace/file_options.h"
#include "populace/wardrobe_io.h"

// Opens the files that a wardrobe names.
namespace populace::project {

/// The models of some of a wardrobe's bodies and garments. The others are left empty.
struct WardrobeModels {
    std::optional<Model> skeleton;  ///< If the wardrobe has one for all.
    std::vector<Model> bodies;
    std::vector<Model> garments;

    /// The model that has the body's joints and clips.
    [[nodiscard]] const Model& rig_of(std::uint32_t body) const {
        return skeleton ? *skeleton : bodies[body];
    }
};

/// Reads what `only` wears or, if that is null, everything.
[[nodiscard]] Result<WardrobeModels> open_wardrobe(const WardrobeFile& file, const Outfit* only,
                                                   Executor& executor, Warnings& warnings,
                                                   const SourceOptions& options);

/// Every file that the wardrobe names.
[[nodiscard]] std::vector<std::filesystem::path> files_of(const WardrobeFile& file);

/// The body's default outfit, with the options' garments put on in order.
[[nodiscard]] Result<Outfit> outfit_from(const Wardrobe& wardrobe, const OutfitOptions& options);

/// Makes a variant's changes to the materials of `model`, which needs no nodes or clips.
[[nodiscard]] Result<void> apply_variant(Model& model, std::span<const MaterialChange> changes,
                                         Warnings& warnings);

/// For a wardrobe that asks to hide the skin of a body without meshes.
[[nodiscard]] std::string no_skin_warning(const Model& body);

/// The joints and clips of `base`, and those clips of `parts` that only they have and that move
/// their morphs. Their other clips are left out, with a warning.
[[nodiscard]] Result<Model> skeleton_for(const Model& base, std::span<const Model* const> parts,
                                         Warnings& warnings);

}  // namespace populace::project
