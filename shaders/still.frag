// Shades ground and props. With GROUND_MAP it records the ground for plant.vert instead.
#include "lighting.glsl"
#include "land.glsl"

#define VARYING in
#include "still_varyings.glsl"
#include "material.glsl"

#ifdef GROUND_MAP
layout(location = 0) out uvec4 o_ground;

uint packed_tens(vec3 values) {
    uvec3 tens = uvec3(clamp(values, 0.0, 1.0) * 1023.0 + 0.5);
    return tens.x | (tens.y << 10) | (tens.z << 20);
}
#else
layout(location = 0) out vec4 o_color;
#endif

void main() {
    vec4 color = u_base_color * v_color;
#ifdef BASE_COLOR_MAP
    color *= texture(u_base_color_map, v_uv);
#endif
#ifndef DEPTH_ONLY
    vec3 normal = normalize(v_normal);
    Mottle m = mottle(v_position);
#ifdef NATURAL
    if (!gl_FrontFacing) normal = -normal;
    vec2 crags = crags_at(v_position, normal);
    color.rgb = natural_color(m, normal, crags);
#endif
#ifdef COVER
    vec4 low = cover_at(v_position, 0.0);
    vec4 tall = cover_at(v_position, 1.0);
#ifdef NATURAL
    color.rgb = under_plants(color.rgb, m, low, tall);
#endif
#ifndef GROUND_MAP
    color.rgb = with_far_plants(color.rgb, m, low, tall, v_position, normal);
#endif
#endif
#endif

#ifdef GROUND_MAP
    o_ground = uvec4(packed_tens(sqrt(max(color.rgb, 0.0))), packed_tens(0.5 + 0.5 * normal),
                     floatBitsToUint(v_position.y), 1u);
#else
#if defined(NATURAL) && !defined(DEPTH_ONLY)
    color.rgb = to_display(with_fog(color.rgb * under_clouds(m, v_position) * matte_light(v_position, craggy(m, normal, crags)), v_position));
#elif !defined(DEPTH_ONLY)
    color.rgb = shade(color.rgb);
#endif
#ifdef BLEND
    o_color = color;
#else
    o_color = vec4(color.rgb, 1.0);
#endif
#endif
#if defined(MASK) || (defined(BLEND) && defined(DEPTH_ONLY))
    if (color.a < u_alpha_cutoff) discard;
#endif
}
