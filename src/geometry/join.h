#pragma once

#include <span>

#include "populace/model.h"

namespace populace {

/// One mesh with the vertices and triangles of all of `meshes`, in order.
///
/// They must share a space and a skin. Morphs are left out. An attribute that only some have is
/// filled in for the others: white, zero, or generated tangents.
[[nodiscard]] Mesh join_meshes(std::span<const Mesh* const> meshes);

/// Those triangles of `mesh`, with only the vertices that they use.
/// `sources` receives the index in `mesh` of each of those.
[[nodiscard]] Mesh cut_out(const Mesh& mesh, std::span<const std::uint32_t> indices,
                           std::vector<std::uint32_t>& sources);

/// Gives `to` the materials of `from`, with their images, unless it has equal ones. Returns where
/// each is.
std::vector<std::uint32_t> adopt_materials(const Model& from, Model& to);

}  // namespace populace
