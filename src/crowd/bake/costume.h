#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "populace/bake.h"

// Baking characters that wear a whole wardrobe at once.
namespace populace::baking {

/// A run of a mesh's triangles that the same garments hide.
struct Region {
    std::uint32_t index_count = 0;
    std::vector<std::vector<std::uint32_t>> covered_by;  ///< As for a `Surface`.
};

/// What one mesh is to the wardrobe.
struct MeshRole {
    std::uint32_t body = none;
    std::uint32_t garment = none;
    /// A material of the model for each, if there are several.
    std::vector<std::uint32_t> variants;
    std::vector<Region> regions;  ///< In order, the one that always shows first; or none.
};

/// Empty for a character without outfits.
struct Costume {
    std::vector<std::uint32_t> bodies;
    std::vector<MeshRole> meshes;
};

/// `bake`, with a costume for each character. A mesh's own material is that of its first variant,
/// and its variants differ in nothing but factors and images.
[[nodiscard]] Result<BakedCrowd> bake_costumes(std::span<const Model> characters,
                                               std::span<const Costume> costumes,
                                               const Wardrobe& wardrobe, Executor& executor,
                                               Warnings& warnings, BakeOptions options);

}  // namespace populace::baking
