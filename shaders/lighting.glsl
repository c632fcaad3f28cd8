// Sun, sky, shadow and fog, in linear light.

uniform vec3 u_eye;
uniform vec3 u_to_sun;
uniform vec3 u_sun_color;
uniform vec3 u_sky_color;
uniform vec3 u_horizon_color;
uniform vec3 u_ground_color;
uniform vec3 u_shadow_color;
uniform float u_fog_distance;
uniform mat4 u_to_shadow;
uniform vec2 u_shadow_texel;  // Its side in the map's UVs, and in metres.
uniform mat4 u_cascades;       // A column for each: the shift and scale of its UVs, and its texel.
uniform vec4 u_cascade_reach;  // From the eye, in metres.
uniform highp sampler2DShadow u_shadow_map;

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 smooth_normal;  // Before the normal map.
    vec3 color;
    float roughness;
    float metallic;
    float openness;  // The share of the sky's light that reaches it.
};

// From 0 to 1, and different for neighbouring pixels (Jimenez 2014).
float dither() {
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}

#ifdef SHADOWS
// Where in the shadow map to look for a point that is lifted by so many texels, which keeps a
// surface from shadowing itself. `w` is how much the answer counts.
vec4 shadow_place(vec3 position, vec3 lift) {
#ifdef LAND
    float away = distance(position, u_eye);
    vec3 past = step(u_cascade_reach.xyz, vec3(away * (1.0 + 0.07 * dither())));
    vec4 cascade = u_cascades * (vec4(1.0, past) - vec4(past, 0.0));
    vec3 at = (u_to_shadow * vec4(position + lift * cascade.w, 1.0)).xyz;
    return vec4(at.xy * cascade.z + cascade.xy, at.z, clamp(5.0 * (1.0 - away / u_cascade_reach.w), 0.0, 1.0));
#else
    vec3 at = (u_to_shadow * vec4(position + lift * u_shadow_texel.y, 1.0)).xyz * 0.5 + 0.5;
    return vec4(at.xy, min(at.z, 1.0), float(at.xy == clamp(at.xy, 0.0, 1.0)));
#endif
}
#endif

// The share of the sun that a point sees.
vec3 sunlight(vec3 position, vec3 normal) {
#ifdef SHADOWS
    vec4 at = shadow_place(position, 2.0 * normal + u_to_sun);
    vec3 a = vec3(1.1, 0.4, 0.0) * u_shadow_texel.x;
    vec3 b = vec3(-a.y, a.x, 0.0);
    float seen = 0.25 * (texture(u_shadow_map, at.xyz + a) + texture(u_shadow_map, at.xyz - a) +
                         texture(u_shadow_map, at.xyz + b) + texture(u_shadow_map, at.xyz - b));
    return mix(vec3(1.0), u_shadow_color, (1.0 - seen) * at.w);
#else
    return vec3(1.0);
#endif
}

// The same from one lookup, for leaves, which lie many deep and face every way.
vec3 leaf_sunlight(vec3 position) {
#ifdef SHADOWS
    vec4 at = shadow_place(position + u_to_sun * (0.004 * distance(position, u_eye)), 1.5 * u_to_sun);
    return mix(vec3(1.0), u_shadow_color, (1.0 - texture(u_shadow_map, at.xyz)) * at.w);
#else
    return vec3(1.0);
#endif
}

// The light that arrives from around a direction: sky above, and sunlit ground below.
vec3 ambient(vec3 direction) {
#ifdef LAND
    vec3 above = 0.5 * mix(u_sky_color, u_horizon_color, 0.7);  // Hills and trees hide some sky.
#else
    vec3 above = 0.62 * mix(u_sky_color, u_horizon_color, 0.7);
#endif
    vec3 ground = mix(u_ground_color, vec3(u_ground_color.g), 0.6);
    vec3 below = ground * (0.6 * above + 0.7 * u_sun_color * max(u_to_sun.y, 0.0));
    return mix(below, above, 0.5 + 0.5 * direction.y);
}

vec3 matte_light(vec3 position, vec3 normal) {
    return u_sun_color * max(dot(normal, u_to_sun), 0.0) * sunlight(position, normal) + ambient(normal);
}

// GGX, with Schlick's Fresnel term and Hammon's (2017) visibility.
vec3 light(Surface s) {
    vec3 view = normalize(u_eye - s.position);
    vec3 halfway = normalize(view + u_to_sun);
    float lit = max(dot(s.normal, u_to_sun), 0.0);
    float seen = max(dot(s.normal, view), 1e-3);
    float aligned = max(dot(s.normal, halfway), 0.0);
    float alpha = max(s.roughness * s.roughness, 0.01);
    float spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float lobe = spread * spread * 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    vec3 facing = mix(vec3(0.04), s.color, s.metallic);
    vec2 grazing = 1.0 - vec2(max(dot(view, halfway), 0.0), seen);
    grazing *= grazing * grazing * grazing * grazing;
    vec3 diffuse = s.color * (1.0 - s.metallic);

    vec3 sun = (diffuse + mix(facing, vec3(1.0), grazing.x) * lobe) * u_sun_color * lit;
    vec3 mirrored = mix(facing, max(vec3(1.0 - s.roughness), facing), grazing.y);
    vec3 sky = diffuse * ambient(s.normal) + mirrored * ambient(reflect(-view, s.normal));
    return sun * sunlight(s.position, s.smooth_normal) + sky * s.openness;
}

vec3 with_fog(vec3 color, vec3 position) {
    float depth = distance(position, u_eye) / u_fog_distance;
#ifdef LAND
    // Haze, which turns hills blue before it hides them.
    return mix(u_horizon_color, color, exp2(-depth * sqrt(depth) * vec3(0.8, 0.95, 1.25)));
#else
    return mix(u_horizon_color, color, exp2(-depth * depth));
#endif
}

// Leaves colours as they are up to 0.8, and eases brighter ones toward white.
vec3 to_display(vec3 color) {
#ifdef LAND
    // A landscape holds deep shade and sunlit blades at once, so first bring them closer.
    float level = dot(color, vec3(0.3, 0.6, 0.1));
    color = mix(color, vec3(level), 0.08 * min(level, 1.0)) * (1.02 / (1.0 + 0.42 * level));
#endif
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= 0.8) return color;
    float eased = 1.0 - 0.04 / (peak - 0.6);
    return mix(vec3(eased), color * (eased / peak), 1.0 / (1.0 + 0.15 * (peak - eased)));
}
