#pragma once

#include <span>
#include <string>

#include "populace/model.h"

namespace populace {

/// A model's hierarchy and clips, without meshes, materials, morph weights or their tracks, and
/// without the still, childless nodes that only held meshes. It keeps one skin, which lists every
/// joint with the inverse of its rest pose, so that other tools still see an armature.
[[nodiscard]] Model skeleton_of(const Model& model);

/// Puts `part` on `skeleton`, whose meshes are ignored. The result is named like `part`, and has:
///
/// - the skeleton's nodes in order, without weights; then the joints that were grafted; then one
///   root node with no transform for each node of `part` that has meshes, with its name and weights
/// - `part`'s meshes in order, with the same vertices and triangles, all in the skeleton's model
///   space and on the one skin, and `part`'s materials and images
/// - a clip for each of the skeleton's, with only the tracks that `part`'s clip of that name has
///   for its grafted joints and morph weights
///
/// `map` holds `PART_JOINT=SKELETON_JOINT` entries; those for joints that `part` lacks are skipped.
/// Whatever was not an exact match is reported in `warnings`.
[[nodiscard]] Result<Model> rebind(const Model& skeleton, const Model& part,
                                   std::span<const std::string> map, Warnings& warnings);

}  // namespace populace
