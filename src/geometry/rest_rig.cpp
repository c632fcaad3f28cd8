#include "geometry/rest_rig.h"

#include <cmath>
#include <numeric>

#include "geometry/bind.h"

namespace populace {
namespace {

bool invertible(const glm::dmat4& matrix) {
    const double scale = scale_of(matrix);
    return scale > 1e-12 && scale < 1e12;
}

}  // namespace

RestRig::RestRig(const Model& source)
    : model(&source), joint(source.nodes.size()), meshes(source.nodes.size()) {
    world.reserve(source.nodes.size());
    for (const Node& node : source.nodes) {
        const glm::dmat4 local(node.rest.matrix());
        world.push_back(node.parent == none ? local : world[node.parent] * local);
    }
    for (const Skin& skin : source.skins) {
        for (const std::uint32_t node : skin.joints) joint[node] = true;
    }
    for (const Mesh& mesh : source.meshes) meshes[mesh.node] = true;
    std::vector<std::uint32_t> clips(source.clips.size());
    std::iota(clips.begin(), clips.end(), 0U);
    moving = moving_nodes(source, clips);
}

bool RestRig::is_below(std::uint32_t node, std::uint32_t ancestor) const {
    do {
        node = parent(node);
    } while (node != none && node > ancestor);
    return node == ancestor;
}

RestRig RestRig::as_bound() const {
    std::vector<glm::dmat4> locals;
    locals.reserve(model->nodes.size());
    for (const Node& node : model->nodes) locals.emplace_back(node.rest.matrix());
    for (const Skin& skin : model->skins) {
        std::vector<std::uint32_t> entries(size(), none);
        for (std::uint32_t e = 0; e < skin.joints.size(); ++e) entries[skin.joints[e]] = e;
        for (const std::uint32_t n : skin.joints) {
            if (parent(n) == none || entries[parent(n)] == none) continue;
            const glm::dmat4 above(skin.inverse_binds[entries[parent(n)]]);
            const glm::dmat4 local = above * inverse_or_identity(skin.inverse_binds[entries[n]]);
            // Inverse binds that are only placeholders do not keep the bone's length.
            const double ratio =
                glm::length(glm::dvec3(local[3])) / glm::length(glm::dvec3(locals[n][3]));
            if (invertible(local) && ratio > 0.25 && ratio < 4.0) locals[n] = local;
        }
    }
    RestRig bound = *this;
    for (std::uint32_t n = 0; n < size(); ++n) {
        bound.world[n] = parent(n) == none ? locals[n] : bound.world[parent(n)] * locals[n];
    }
    return bound;
}

double scale_of(const glm::dmat4& matrix) {
    return std::cbrt(std::abs(glm::determinant(glm::dmat3(matrix))));
}

glm::dmat4 inverse_or_identity(const glm::dmat4& matrix) {
    if (!invertible(matrix)) return glm::dmat4(1.0);
    const glm::dmat3 linear = glm::inverse(glm::dmat3(matrix));
    glm::dmat4 inverse(linear);
    inverse[3] = {-(linear * glm::dvec3(matrix[3])), 1.0};
    return inverse;
}

glm::dmat3 axes_of(const glm::dmat4& matrix) {
    if (!invertible(matrix)) return glm::dmat3(1.0);
    const glm::dmat3 m(matrix);
    const glm::dvec3 x = glm::normalize(m[0]);
    const glm::dvec3 z = glm::normalize(glm::cross(x, m[1]));
    return {x, glm::cross(z, x), glm::dot(z, m[2]) < 0.0 ? -z : z};
}

}  // namespace populace
