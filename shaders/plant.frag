// Shades plants. Only a material with holes, MASK, pays for an alpha test.
#include "lighting.glsl"

#define VARYING in
#include "plant_varyings.glsl"

uniform sampler2D u_base_color_map;
uniform float u_alpha_cutoff;
uniform vec3 u_emissive;

layout(location = 0) out vec4 o_color;

void main() {
    vec4 texel = vec4(1.0);
#ifdef TEXTURED
    texel = texture(u_base_color_map, v_uv);
#endif
    float alpha = 1.0;
#if defined(MASK) && defined(COVERAGE) && !defined(DEPTH_ONLY)
    // An edge one pixel wide, which the samples then antialias.
    alpha = clamp((texel.a - u_alpha_cutoff) / max(fwidth(texel.a), 1e-3) + 0.5, 0.0, 1.0);
    if (alpha <= 0.0) discard;
#elif defined(MASK)
    if (texel.a < u_alpha_cutoff) discard;
#endif

#ifdef DEPTH_ONLY
    o_color = vec4(1.0);
#else
    // On a sliver, a pixel's centre can lie far outside the triangle, and its inputs out of range.
    vec3 color = texel.rgb * clamp(v_color, 0.0, 2.0) + v_far;
    vec4 lit = clamp(v_light, vec4(0.0, 0.0, 0.0, -1.0), vec4(1.0));
#ifdef GROUND_BLEND
    float own = smoothstep(0.0, 1.0, v_rise);
    color = mix(v_ground.rgb, color, own);
    lit = mix(vec4(v_ground.a, 0.0, 0.89, 1.0), lit, own);
#endif
    // Light that has passed through a leaf is warmer.
    vec3 sun = (lit.x + lit.y * vec3(1.15, 1.05, 0.4)) * u_sun_color * leaf_sunlight(v_position);
    vec3 sky = ambient(vec3(0.0, lit.w, 0.0)) * (0.22 + 0.88 * lit.z);
    o_color = vec4(to_display(with_fog(color * (sun + sky) + u_emissive, v_position)), alpha);
#endif
}
