#include "render/ground_map.h"

#include "render/textures.h"

namespace populace::render {
namespace {

constexpr GLsizei ground_map_side = 768;
constexpr double ground_map_metres = 256.0;  // As in shaders/plant.vert.

Framebuffer make_ground_target() {
    Framebuffer target = Framebuffer::create();
    target.texture = make_texture(Unit::ground_map, GL_TEXTURE_2D, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, 2 * ground_map_side, ground_map_side, 0,
                 GL_RGBA_INTEGER, GL_UNSIGNED_INT, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
    target.attach_storage(GL_DEPTH_ATTACHMENT, 0, 2 * ground_map_side, ground_map_side);
    return target;
}

}  // namespace

void GroundMap::update(const Shot& shot, StillPass& stills, const CoverMap& cover) {
    const glm::dvec3& origin = shot.camera.origin;
    const glm::dvec2 origin_xz(origin.x, origin.z);
    const Box box = stills.ground_bounds(origin);
    const glm::dvec2 eye = origin_xz + glm::dvec2(shot.camera.eye.x, shot.camera.eye.z);
    const double step = ground_map_metres / 8;
    Key key{(glm::round(eye / step) - 4.0) * step,
            ground_map_metres,
            origin.y,
            shot.lighting.ground_color,
            cover.revision(),
            stills.ground_revision()};
    // Small ground fits in whole, and in more detail.
    if (const float across = std::max(box.size().x, box.size().z);
        across > 0.0F && across < ground_map_metres - 2) {
        key.corner = glm::floor(origin_xz + glm::dvec2(box.min.x, box.min.z) - 0.01);
        key.side = std::ceil(across + 1.02);
    }
    if (framebuffer_.name != 0 && (key == key_ || shot.haste.keep_maps)) return;
    key_ = key;
    if (framebuffer_.name == 0) framebuffer_ = make_ground_target();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name);
    constexpr std::array<GLuint, 4> nothing{};
    glClearBufferuiv(GL_COLOR, 0, nothing.data());
    glClear(GL_DEPTH_BUFFER_BIT);
    const glm::vec2 corner(key.corner - origin_xz);
    const auto scale = static_cast<float>(2 / key.side);
    for (int half = 0; half < 2 && !box.empty(); ++half) {
        const float down = (half == 0 ? -2.0F : 2.0F) / (box.size().y + 2.0F);
        const glm::mat4 to_clip({scale, 0, 0, 0}, {0, 0, down, 0}, {0, scale, 0, 0},
                                {-1.0F - corner * scale, -down * box.center().y, 1});
        glViewport(half * ground_map_side, 0, ground_map_side, ground_map_side);
        glFrontFace(GL_CW);  // With z up the picture, what faces the sky is mirrored.
        stills.record_ground(shot, to_clip, cover);
        glFrontFace(GL_CCW);
    }
}

void GroundMap::set(const Program& program, const glm::dvec3& origin) const {
    program.set("u_ground_area",
                glm::vec3(key_.corner - glm::dvec2(origin.x, origin.z), key_.side));
}

}  // namespace populace::render
