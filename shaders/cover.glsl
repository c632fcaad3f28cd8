// A field from above: the colour of its plants, and how many layers deep they cover the ground.

uniform mediump sampler2DArray u_cover_map;  // Low plants, then tall: colour times depth, and depth.
uniform vec4 u_cover_area;                   // Its corner as (x, z), and one over its sides.

// What low plants look like from afar, against ground of their colour.
const float far_shade = 0.8;

// Blades that a gust bends over show their pale sides.
const vec3 gust_sheen = vec3(0.55, 0.42, 0.9);

vec3 cover_place(vec3 position, float layer) {
    return vec3((position.xz - u_cover_area.xy) * u_cover_area.zw, layer);
}

// The colour and depth, given the map's texel there.
vec4 cover_of(vec3 position, vec4 texel) {
    vec2 at = cover_place(position, 0.0).xy;
    return vec4(texel.rgb / max(texel.a, 1e-4), at == clamp(at, 0.0, 1.0) ? texel.a : 0.0);
}
