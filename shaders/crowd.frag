// Shades a crowd with glTF's metallic-roughness material.
#include "lighting.glsl"

#define VARYING in
#include "crowd_varyings.glsl"
#include "material.glsl"

uniform uvec2 u_face_cells;
uniform sampler2D u_face_sheet;  // With premultiplied alpha.

layout(location = 0) out vec4 o_color;

#ifdef FACES
vec3 with_face(vec3 skin) {
    vec2 cells = vec2(u_face_cells);
    vec2 cell = vec2(v_face % u_face_cells.x, v_face / u_face_cells.x);
    vec2 across = dFdx(v_face_uv) / cells;
    vec2 down = dFdy(v_face_uv) / cells;
    // Stay a filter's width inside the cell, so that its neighbours do not show.
    vec2 inset = min(cells * max(0.5 / vec2(textureSize(u_face_sheet, 0)), abs(across) + abs(down)), 0.5);
    vec4 face = textureGrad(u_face_sheet, (cell + clamp(v_face_uv, inset, 1.0 - inset)) / cells, across, down);
    bool shown = v_face != 0xFFFFFFFFu && v_face_uv == clamp(v_face_uv, 0.0, 1.0);
    return shown ? skin * (1.0 - face.a) + face.rgb : skin;
}
#endif

void main() {
#ifdef HIDE_VERTEX
    if (v_hidden > 0.5) discard;
#endif
    vec4 color = u_base_color;
#ifdef SURFACE
#ifdef BASE_COLOR_MAP
    color *= texture(u_base_color_map, v_uv);
#endif
#ifdef FACES
    color.rgb = with_face(color.rgb);
#endif
    color *= v_color;
#endif
#ifndef DEPTH_ONLY
    color.rgb = shade(color.rgb);
#endif

#if defined(MASK) || (defined(BLEND) && defined(DEPTH_ONLY))
    if (color.a < u_alpha_cutoff) discard;
#endif
#ifdef MIXED_SIDES
    if (!gl_FrontFacing && v_single_sided > 0.5) discard;
#endif
#ifndef BLEND
    color.a = 1.0;
#endif
    o_color = color;
}
