// Places one vertex of a mesh that does not move.

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;

uniform mat4 u_to_clip;
uniform vec3 u_anchor;
uniform mat3 u_turn;  // With an even scale.

#define VARYING out
#include "still_varyings.glsl"

void main() {
    v_position = u_anchor + u_turn * a_position;
    v_normal = normalize(u_turn * a_normal);
    v_uv = a_uv;
    v_color = a_color;
    gl_Position = u_to_clip * vec4(v_position, 1.0);
}
