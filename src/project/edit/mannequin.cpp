#include "project/edit/mannequin.h"

#include "core/fail.h"

namespace populace::edit {
namespace {

Mesh skinned(const Piece& piece, const Submesh& submesh) {
    const Mesh& rest = *piece.mesh;
    const std::span indices = piece.indices.subspan(submesh.first_index, submesh.index_count);
    Mesh mesh{.indices = {indices.begin(), indices.end()},
              .positions = rest.positions,
              .normals = rest.normals,
              .uvs = rest.uvs,
              .colors = rest.colors};
    for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
        glm::mat4 blend(0.0F);
        for (std::size_t i = v * rest.influences; i < (v + 1) * rest.influences; ++i)
            blend += rest.weights[i] * piece.joints[rest.joints[i]];
        mesh.positions[v] = blend * glm::vec4(rest.positions[v], 1.0F);
        mesh.normals[v] = glm::mat3(blend) * rest.normals[v];
    }
    return mesh;
}

/// The slowest that walks forward, or else the first.
std::uint32_t stroll_of(const Character& who) {
    std::pair<float, std::uint32_t> best{HUGE_VALF, who.clips.empty() ? none : 0};
    for (std::uint32_t c = 0; c < who.clips.size(); ++c) {
        const BakedClip& clip = who.clips[c];
        if (clip.travel.y > std::abs(clip.travel.x))
            best = std::min(best, {clip.travel.y / clip.duration, c});
    }
    return best.second;
}

}  // namespace

Result<std::vector<render::Still>> Mannequin::pose(const Scene& scene, double time) {
    std::vector<render::Still> stills;
    if (!scene.room) return stills;
    const Result<std::uint32_t> character = scene.room->baked->find_wearer(scene.outfit);
    POPULACE_TRY(character);
    const Closet& closet = scene.room->closets.at(*character);
    if (room_ != scene.room || character_ != *character) {
        POPULACE_TRY(Avatar::create(closet.skeleton()).map([&](Avatar&& avatar) {
            avatar_.emplace(std::move(avatar));
        }));
        room_ = scene.room, character_ = *character;
    }
    POPULACE_TRY(closet.dress(*avatar_, scene.outfit));
    avatar_->set_mode(scene.mode);
    const Character& who = room_->baked->characters[character_];
    if (const std::uint32_t index = stroll_of(who); index != none) {
        const BakedClip& clip = who.clips[index];
        const auto phase = static_cast<float>(glm::fract(time / std::max(clip.duration, 1e-3F)));
        const float scale = 1.8F / std::max(clip.bounds.size().y, 1e-6F);
        const glm::vec2 drift = -phase * scale * clip.root_motion;
        POPULACE_TRY(avatar_->play({index, phase * clip.duration}));
        POPULACE_TRY(avatar_->move({.position = {drift.x, 0, drift.y}, .scale = scale}));
    }
    for (const Piece& piece : avatar_->pose()) {
        for (const Submesh& submesh : piece.submeshes) {
            auto model =
                std::make_shared<Model>(Model{.nodes = {{}}, .materials = {*submesh.material}});
            model->meshes.push_back(skinned(piece, submesh));
            stills.push_back({.model = std::move(model), .images = submesh.images, .owner = room_});
        }
    }
    return stills;
}

render::Still lawn(float radius) {
    Mesh mesh{.indices = {0, 1, 2, 2, 1, 3}, .normals = std::vector(4, glm::vec3(0, 1, 0))};
    for (const float x : {-radius, radius}) {
        for (const float z : {-radius, radius}) mesh.positions.emplace_back(x, 0, z);
    }
    return {std::make_shared<Model>(Model{.nodes = {{}}, .meshes = {mesh}, .materials = {{}}}),
            render::Still::Role::bare_ground};
}

}  // namespace populace::edit
