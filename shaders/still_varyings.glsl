// What still.vert hands to still.frag. Define VARYING as `out` or `in`.

VARYING vec3 v_position;
VARYING vec3 v_normal;
VARYING vec2 v_uv;
VARYING vec4 v_color;
