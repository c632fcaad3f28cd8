// Behind a landscape: a sky with clouds, and a plain that runs on from its lowest point.
#include "lighting.glsl"
#include "land.glsl"

uniform mat3 u_to_ray;  // From (x, y, 1) on the screen to a direction in the world.
uniform float u_floor;

in vec2 v_screen;
layout(location = 0) out vec4 o_color;

vec3 sky(vec3 ray) {
    float height = max(ray.y, 0.0);
    vec3 color = mix(u_sky_color, u_horizon_color, exp2(-8.0 * height));
    float near_sun = max(dot(ray, u_to_sun), 0.0);
    color += u_sun_color * (0.22 * pow(near_sun, 10.0) * min(8.0 * height, 1.0) + pow(near_sun, 900.0));

    vec2 at = 0.085 * ray.xz / (height + 0.14) + vec2(0.31, 0.12);
    float depth = texture(u_noise, at).b;
    float sunward = texture(u_noise, at * 0.985 + 0.015 * vec2(0.31, 0.12) + 0.006 * u_to_sun.xz).b;
    float lit = clamp(0.72 + 3.2 * (depth - sunward) - 1.1 * max(depth - 0.62, 0.0), 0.0, 1.0);
    vec3 cloud = mix(0.8 * mix(u_horizon_color, u_sky_color, 0.2), 0.6 * (u_sun_color + u_horizon_color), lit);
    return mix(color, cloud, smoothstep(0.53, 0.66, depth) * smoothstep(0.0, 0.12, height));
}

void main() {
    vec3 ray = normalize(u_to_ray * vec3(v_screen, 1.0));
    vec3 point = u_eye + ray * (max(u_eye.y - u_floor, 0.0) / max(-ray.y, 1e-5));
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 plain = with_fog(natural_color(mottle(point), up, vec2(0.0)) * matte_light(point, up), point);
    vec3 above = sky(ray);
    vec3 color = ray.y >= -1e-5 || u_eye.y <= u_floor ? above : plain;
    // Half a step of noise hides the bands in smooth gradients.
    o_color = vec4(to_display(color) * (0.996 + 0.008 * dither()), 1.0);
}
