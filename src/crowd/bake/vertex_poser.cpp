#include "crowd/bake/vertex_poser.h"

#include <algorithm>

namespace populace::baking {

VertexPoser::VertexPoser(const BakedCrowd& crowd, const Character& who)
    : crowd_(crowd),
      who_(who),
      poser_(crowd.joint_count(who),
             who.encoding == Encoding::bone ? crowd.animation[who.skin] : 0) {}

void VertexPoser::set(const BakedClip& clip, float time) {
    clip_ = &clip;
    time_ = time;
    if (who_.encoding == Encoding::vertex) return;
    const layout::Word* words = crowd_.animation.data();
    poser_.sample(words + who_.rig, words + clip.keys, time);
    palette_ = poser_.palette(words + who_.skin);
}

std::vector<glm::vec3> VertexPoser::positions(std::span<const std::uint32_t> vertices) const {
    std::vector<glm::vec3> posed;
    posed.reserve(vertices.size());
    if (who_.encoding == Encoding::vertex) {
        const StoredFrames frames(&crowd_.animation[clip_->frames]);
        const auto [from, to, share] = frames.find(time_);
        for (const std::uint32_t v : vertices) {
            const auto column = static_cast<std::size_t>(crowd_.columns[v]);
            posed.push_back(
                glm::mix(frames.position(from, column), frames.position(to, column), share));
        }
        return posed;
    }
    const Mesh& mesh = crowd_.mesh;
    for (const std::size_t v : vertices) {
        glm::vec3& sum = posed.emplace_back(0.0F);
        for (std::size_t k = v * mesh.influences; k < (v + 1) * mesh.influences; ++k) {
            if (mesh.weights[k] == 0.0F) break;
            sum += mesh.weights[k] * palette_[mesh.joints[k]].point(mesh.positions[v]);
        }
    }
    return posed;
}

std::vector<std::uint32_t> vertices_of(const BakedCrowd& crowd, const Character& who) {
    std::vector<bool> used(crowd.mesh.positions.size());
    const auto skinned = [](const Part& part) { return part.holder.empty(); };
    // Props are rigid, and so are the feet of a robot with skinned hands.
    const bool has_body = 4 * std::ranges::count_if(who.parts, skinned) >= std::ssize(who.parts);
    for (const Part& part : who.parts) {
        if (has_body && !skinned(part)) continue;
        for (const Surface& s : part.surfaces) {
            for (const std::uint32_t v :
                 std::span(crowd.mesh.indices).subspan(s.first_index, s.index_count))
                used[v] = true;
        }
    }
    std::vector<std::uint32_t> vertices;
    for (std::uint32_t v = 0; v < used.size(); ++v) {
        if (used[v]) vertices.push_back(v);
    }
    return vertices;
}

std::vector<std::uint32_t> thinned(const std::vector<std::uint32_t>& vertices, std::size_t most) {
    std::vector<std::uint32_t> some;
    for (std::size_t v = 0; v < vertices.size(); v += vertices.size() / most + 1)
        some.push_back(vertices[v]);
    return some;
}

}  // namespace populace::baking
