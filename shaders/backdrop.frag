// The sky, and an endless lawn at y = 0 that catches shadows.
#include "lighting.glsl"

uniform mat3 u_to_ray;  // From (x, y, 1) on the screen to a direction in the world.

in vec2 v_screen;
layout(location = 0) out vec4 o_color;

float hash(ivec2 cell) {
    uint h = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x85EBCA77u;
    h = (h ^ (h >> 15)) * 0x2C1B3C6Du;
    return float((h ^ (h >> 13)) & 0xFFFFu) / 65535.0 - 0.5;
}

float smooth_noise(vec2 point) {
    ivec2 cell = ivec2(floor(point));
    vec2 t = smoothstep(0.0, 1.0, fract(point));
    return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), t.x),
               mix(hash(cell + ivec2(0, 1)), hash(cell + ivec2(1, 1)), t.x), t.y);
}

// Noise with features `size` metres wide, which fades out before pixels of `blur` metres alias it.
float patches(vec2 point, float size, float blur) {
    return smooth_noise(point / size) * clamp(1.0 - blur / size, 0.0, 1.0);
}

void main() {
    vec3 ray = normalize(u_to_ray * vec3(v_screen, 1.0));
    vec3 point = u_eye + ray * (max(u_eye.y, 0.0) / max(-ray.y, 1e-4));
    float blur = length(fwidth(point.xz));
    vec3 color;
    if (ray.y >= -1e-4 || u_eye.y <= 0.0) {
        color = mix(u_sky_color, u_horizon_color, exp2(-7.0 * max(ray.y, 0.0)));
    } else {
        vec2 turned = mat2(0.8, 0.6, -0.6, 0.8) * point.xz;
        float dry = patches(turned, 7.0, blur) + 0.5 * patches(point.xz, 1.7, blur);
        vec3 lawn = u_ground_color * (1.0 + dry * vec3(0.42, 0.2, 0.08) + 0.1 * patches(turned, 0.13, blur));
        color = with_fog(lawn * matte_light(point, vec3(0.0, 1.0, 0.0)), point);
    }
    // Half a step of noise hides the bands in smooth gradients.
    o_color = vec4(to_display(color) * (1.0 + 0.008 * hash(ivec2(gl_FragCoord.xy))), 1.0);
}
