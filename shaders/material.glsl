// glTF's metallic-roughness material. It needs lighting.glsl, v_position, v_normal and v_uv.

uniform vec4 u_base_color;
uniform vec3 u_emissive;
uniform vec4 u_factors;  // Roughness, metalness, normal scale and occlusion strength.
uniform float u_alpha_cutoff;
uniform sampler2D u_base_color_map;
uniform sampler2D u_normal_map;
uniform sampler2D u_rough_metal_map;
uniform sampler2D u_emissive_map;
uniform sampler2D u_occlusion_map;

#ifdef NORMAL_MAP
vec3 with_normal_map(vec3 normal) {
    // Without tangents, the frame comes from how the UVs change across the screen.
    vec3 along_x = cross(dFdy(v_position), normal);
    vec3 along_y = cross(normal, dFdx(v_position));
    float side = dot(dFdx(v_position), along_x) < 0.0 ? -1.0 : 1.0;
    vec3 tangent = side * (along_x * dFdx(v_uv).x + along_y * dFdy(v_uv).x);
    vec3 bitangent = -side * (along_x * dFdx(v_uv).y + along_y * dFdy(v_uv).y);
#ifdef TANGENTS
    if (abs(v_tangent.w) > 0.5) {
        tangent = v_tangent.xyz - normal * dot(normal, v_tangent.xyz);
        bitangent = cross(normal, tangent) * v_tangent.w;
    }
#endif
    vec3 bump = texture(u_normal_map, v_uv).xyz * 2.0 - 1.0;
    bump.xy *= u_factors.z * inversesqrt(max(vec2(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-36));
    return normalize(tangent * bump.x + bitangent * bump.y + normal * max(bump.z, 1e-3));
}
#endif

#ifndef DEPTH_ONLY
vec3 shade(vec3 color) {
    vec3 smooth_normal = normalize(v_normal);
    Surface surface = Surface(v_position, smooth_normal, smooth_normal, color, u_factors.x, u_factors.y, 1.0);
#ifdef NORMAL_MAP
    surface.normal = with_normal_map(smooth_normal);
#endif
    if (!gl_FrontFacing) {
        surface.normal = -surface.normal;
        surface.smooth_normal = -smooth_normal;
    }
#ifdef ROUGH_METAL_MAP
    vec4 finish = texture(u_rough_metal_map, v_uv);
    surface.roughness *= finish.g;
    surface.metallic *= finish.b;
#endif
#ifdef OCCLUSION_MAP
    surface.openness = mix(1.0, texture(u_occlusion_map, v_uv).r, u_factors.w);
#endif
    vec3 glow = u_emissive;
#ifdef EMISSIVE_MAP
    glow *= texture(u_emissive_map, v_uv).rgb;
#endif
    return to_display(with_fog(light(surface) + glow, v_position));
}
#endif
