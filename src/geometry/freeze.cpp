#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/track.h"
#include "geometry/mesh_edit.h"
#include "populace/skinner.h"

namespace populace {
namespace {

bool is_finite(const PosedVertex& vertex) {
    return std::isfinite(vertex.position.x + vertex.position.y + vertex.position.z);
}

}  // namespace

Result<Model> freeze(const Model& model, const Moment& moment) {
    POPULACE_TRY(validate(model));
    Skinner skinner(model);
    std::vector<PosedVertex> posed(skinner.vertex_count());
    SerialExecutor executor;
    POPULACE_TRY(in_file(model.name, skinner.skin({&moment, 1}, posed, executor)));
    if (!std::all_of(posed.begin(), posed.end(), is_finite)) {
        return in_file<Model>(model.name,
                              fail("its transforms move a vertex beyond what a float can hold",
                                   "look for a huge scale or translation, and export it again"));
    }
    const std::vector<glm::mat4> world = node_matrices(model, moment);

    Model frozen{.name = model.name, .materials = model.materials, .images = model.images};
    std::vector<std::uint32_t> parts(model.nodes.size(), none);
    std::size_t first = 0;
    for (const Mesh& source : model.meshes) {
        if (parts[source.node] == none) {
            parts[source.node] = static_cast<std::uint32_t>(frozen.nodes.size());
            frozen.nodes.push_back({.name = model.nodes[source.node].name});
        }
        Mesh& mesh = frozen.meshes.emplace_back(source);
        take_pose(std::span(posed).subspan(first, mesh.positions.size()), mesh);
        if (is_mirrored(model, source, world)) flip_mesh(mesh);
        mesh.node = parts[source.node];
        first += mesh.positions.size();
    }
    return frozen;
}

}  // namespace populace
