// What plant.vert hands to plant.frag. Define VARYING as `out` or `in`.

#if defined(BASE_COLOR_MAP) && (defined(MASK) || !defined(DEPTH_ONLY))
#define TEXTURED
VARYING vec2 v_uv;
#endif
#ifndef DEPTH_ONLY
VARYING vec3 v_position;
VARYING vec3 v_color;
flat VARYING vec3 v_far;  // Is added to its colour.
VARYING vec4 v_light;  // Sun on it, sun through it, openness, and the height of its normal.
#ifdef GROUND_BLEND
flat VARYING vec4 v_ground;  // The colour under the root, and the sun on that.
VARYING float v_rise;        // From 0 at the ground to 1 where the blend ends.
#endif
#endif
