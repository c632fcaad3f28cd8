#include "render/views.h"

#include <cmath>

#include <glm/gtc/matrix_transform.hpp>

#include "core/fail.h"
#include "core/view.h"

namespace populace::render {

glm::mat3 screen_to_ray(const Camera& camera, float aspect) {
    const glm::mat3 axes = glm::transpose(glm::mat3(look({}, camera.look_at - camera.eye)));
    const float slope = std::tan(camera.field_of_view / 2);
    return {axes[0] * slope * aspect, axes[1] * slope, -axes[2]};
}

Shot::Shot(const Camera& seen_by, const Lighting& lit_by, const Wind& blown_by,
           const RendererOptions& options)
    : camera(seen_by),
      lighting(lit_by),
      wind(blown_by),
      aspect(static_cast<float>(options.width) / static_cast<float>(options.height)),
      pixel_angle(2 * std::tan(camera.field_of_view / 2) / static_cast<float>(options.height)),
      lod_tolerance(options.lod_tolerance),
      views{{{camera.to_clip(aspect)}}},
      shadow_side_(static_cast<float>(options.shadow_side)) {}

void Shot::fit_sun(const Box& casters) {
    view_count = 2;
    if (casters.empty()) return;
    const glm::mat4 view = look({}, -lighting.to_sun);
    Box box;
    for (int corner = 0; corner < 8; ++corner) {
        box.add(view * glm::vec4(casters.corner(corner), 1.0F));
    }
    const glm::vec3 margin = 0.01F * box.size() + 1e-4F;
    box = {box.min - margin, box.max + margin};
    to_shadow_ =
        glm::ortho(box.min.x, box.max.x, box.min.y, box.max.y, -box.max.z, -box.min.z) * view;
    views[1] = {to_shadow_, std::max(box.size().x, box.size().y) / shadow_side_};
}

void Shot::fit_cascades() {
    view_count = 1 + cascade_count;
    const glm::mat4 turn = look({}, -lighting.to_sun);
    const glm::dvec2 origin(glm::dmat3(turn) * camera.origin);
    const float depth = 2 * lighting.shadow_distance;
    const float eye_depth = -(turn * glm::vec4(camera.eye, 1.0F)).z;
    to_shadow_ = glm::translate(glm::mat4(1.0F), {0, 0, 0.5F - eye_depth / (2 * depth)}) *
                 glm::scale(glm::mat4(1.0F), {1, 1, -1 / (2 * depth)}) * turn;

    // The smallest sphere around all that the camera sees within a distance of one.
    const float cone = std::atan(std::tan(camera.field_of_view / 2) * std::hypot(aspect, 1.0F));
    const bool narrow = cone < glm::quarter_pi<float>();
    const float ahead = narrow ? 0.5F / std::cos(cone) : std::cos(cone);
    const float around = narrow ? ahead : std::sin(cone);
    const glm::vec3 forward = glm::normalize(camera.look_at - camera.eye);
    const float side = std::max(std::floor(shadow_side_ / 2), 1.0F);
    for (int c = 0; c < static_cast<int>(cascade_count); ++c) {
        const float reach = lighting.shadow_distance * std::pow(4.2F, static_cast<float>(c - 3));
        const float radius = 1.03F * around * reach;
        const double texel = 2.0 * radius / side;
        const glm::dvec2 wanted(turn * glm::vec4(camera.eye + forward * ahead * reach, 1.0F));
        const glm::vec2 middle(glm::round((origin + wanted) / texel) * texel - origin);
        views[1 + c] = {glm::ortho(middle.x - radius, middle.x + radius, middle.y - radius,
                                   middle.y + radius, eye_depth - depth, eye_depth + depth) *
                            turn,
                        static_cast<float>(texel)};
        const float quarter = side / shadow_side_;
        const float scale = quarter / (2 * radius);
        const glm::vec2 corner(glm::ivec2(c % 2, c / 2));
        cascades_[c] = {(corner + 0.5F) * quarter - middle * scale, scale, views[1 + c].texel};
        cascade_reach_[c] = reach;
    }
}

bool Shot::abandoned() const {
    if (!haste.abandon) return false;
    glFinish();
    return haste.abandon();
}

void Shot::set(const Program& program, std::size_t view) const {
    program.set("u_to_clip", views[view].to_clip);
    program.set("u_eye", camera.eye);
    program.set("u_to_sun", glm::normalize(lighting.to_sun));
    program.set("u_sun_color", lighting.sun_color);
    program.set("u_sky_color", lighting.sky_color);
    program.set("u_horizon_color", lighting.horizon_color);
    program.set("u_ground_color", lighting.ground_color);
    program.set("u_shadow_color", lighting.shadow_color);
    program.set("u_fog_distance", lighting.fog_distance);

    const glm::dvec2 origin(camera.origin.x, camera.origin.z);
    const glm::vec2 wrapped(origin - 16384.0 * glm::round(origin / 16384.0));
    program.set("u_world", glm::vec3(wrapped.x, camera.origin.y, wrapped.y));
    const float speed = glm::length(wind.velocity);
    program.set("u_wind",
                glm::vec3(speed > 0.0F ? wind.velocity / speed : glm::vec2(0.0F), wind.strength));
    program.set("u_wind_travel",
                glm::vec2(glm::mod(glm::dvec2(wind.velocity) * wind.time - origin, 64.0)));
    if (!haste.shadows) program.set("u_shadow_color", glm::vec3(1.0F));
    if (view_count == 1 && haste.shadows) return;
    program.set("u_to_shadow", to_shadow_);
    program.set("u_shadow_texel", glm::vec2(1.0F / shadow_side_, views[1].texel));
    program.set("u_cascades", cascades_);
    program.set("u_cascade_reach", haste.shadows ? cascade_reach_ : glm::vec4(1.0F));
}

Result<void> check_view(const Camera& camera, const Lighting& lighting, const Wind& wind) {
    if (!std::isnormal(glm::distance(camera.eye, camera.look_at)) ||
        !std::isfinite(glm::length(camera.origin)) ||
        !(camera.field_of_view > 0.0F && camera.field_of_view < glm::pi<float>()) ||
        !(camera.near_plane > 0.0F && camera.far_plane > camera.near_plane)) {
        return fail("the camera sees nothing",
                    "give it a target away from its position, a field of view between 0 and pi, "
                    "and planes with 0 < near < far");
    }
    if (!std::isnormal(glm::length(lighting.to_sun)) || !(lighting.fog_distance > 0.0F)) {
        return fail("the lighting has no sun direction or no fog distance",
                    "give a direction that is not zero, and a distance above zero");
    }
    if (!std::isnormal(lighting.shadow_distance) || lighting.shadow_distance < 0.0F) {
        return fail(fmt::format("shadows would reach {} m", lighting.shadow_distance),
                    "give a distance above zero");
    }
    if (!(wind.strength >= 0.0F && wind.strength <= 1.0F) ||
        !std::isfinite(wind.time * glm::length(wind.velocity))) {
        return fail("the wind is out of range",
                    "give a strength from 0 to 1, and a finite velocity and time");
    }
    return {};
}

}  // namespace populace::render
