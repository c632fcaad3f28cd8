// Places one vertex of one plant, and lights it as far as a vertex can be.
#include "foliage.glsl"
#include "cover.glsl"

layout(location = 0) in vec3 a_cell;   // For a whole range: the origin of its cell,
layout(location = 1) in uint a_first;  // and where in u_plants it starts.
layout(location = 2) in vec3 a_position;
layout(location = 3) in vec3 a_normal;
layout(location = 4) in vec2 a_uv;
layout(location = 5) in vec3 a_color;
layout(location = 6) in vec3 a_traits;  // Wind, openness and thin.
layout(location = 7) in vec3 a_pivot;
layout(location = 8) in vec3 a_spread;
layout(location = 9) in vec3 a_course;

uniform highp usampler2D u_plants;  // RGB32UI, 4096 wide.
uniform sampler2D u_noise;
uniform mat4 u_to_clip;
uniform vec3 u_eye;
uniform vec3 u_to_sun;
uniform vec2 u_pixel;  // The angle of a pixel, and the least that one covers in metres.
uniform vec3 u_thinning;
uniform vec3 u_bounds_min;
uniform vec3 u_bounds_max;
uniform vec4 u_species;  // Sink, colour variation, ground blend and sway.
uniform vec3 u_wind;     // Direction and strength.
uniform vec2 u_wind_travel;

#define VARYING out
#include "plant_varyings.glsl"

#if defined(GROUND_BLEND) && !defined(DEPTH_ONLY)
uniform highp usampler2D u_ground_map;  // The highest ground, and beside it the lowest.
uniform vec3 u_ground_area;             // Its corner as (x, z), and its side.

// The colour and normal of the ground under a root, and how far to trust them.
float find_ground(vec3 root, out vec3 color, out vec3 normal) {
    vec2 at = (root.xz - u_ground_area.xy) / u_ground_area.z;
    int side = textureSize(u_ground_map, 0).y;
    ivec2 texel = clamp(ivec2(at * float(side)), 0, side - 1);
    uvec4 high = texelFetch(u_ground_map, texel, 0);
    uvec4 low = texelFetch(u_ground_map, texel + ivec2(side, 0), 0);
    vec2 gaps = abs(uintBitsToFloat(uvec2(high.z, low.z)) - root.y);
    uvec4 ground = gaps.x <= gaps.y ? high : low;
    color = vec3(uvec3(ground.x, ground.x >> 10, ground.x >> 20) & 1023u) / 1023.0;
    color *= color;
    normal = vec3(uvec3(ground.y, ground.y >> 10, ground.y >> 20) & 1023u) / 511.5 - 1.0;
    bool found = ground.w != 0u && min(gaps.x, gaps.y) < 0.1 + 3.0 * u_ground_area.z / float(side);
    // The map follows the eye in steps of an eighth, so it is sure to reach this far.
    float reach = distance(root.xz, u_eye.xz) / (0.43 * 256.0);
    return found ? clamp(4.0 * (1.0 - reach), 0.0, 1.0) : 0.0;
}
#endif

void main() {
    uint index = a_first + uint(gl_InstanceID);
    PopulacePlant plant = populace_plant(texelFetch(u_plants, ivec2(index & 4095u, index >> 12), 0).xyz);
    vec3 root = a_cell + plant.offset;
    float away = distance(root, u_eye);
    float growth = populace_growth(plant, u_thinning, away);
    float pixel_size = max(away * u_pixel.x, u_pixel.y) / plant.scale;
    vec3 local = populace_prune(a_position, a_pivot, a_spread, a_course, pixel_size);
    local = clamp(local, u_bounds_min, u_bounds_max);
    vec3 position = root + populace_place(plant, local, u_species.x, growth);
    float height = (u_bounds_max.y - u_bounds_min.y) * plant.scale;
    float gust = 0.0;
#ifdef WIND
    PopulaceWind wind = PopulaceWind(u_wind.xy, u_wind.z, u_wind_travel);
    gust = populace_gust(u_noise, wind, root);
    float weight = a_traits.x * populace_leaf(a_course, pixel_size) * growth;
    position += populace_sway(u_noise, wind, gust, root, position, weight, u_species.w, height);
    gust *= u_wind.z * a_traits.x * min(7.0 * u_species.w, 1.0) / max(height, 1.0);
#endif
    gl_Position = u_to_clip * vec4(position, 1.0);

#ifdef TEXTURED
    v_uv = a_uv;
#endif
#ifndef DEPTH_ONLY
    vec3 normal = plant.rotation * a_normal;
    vec3 slope = plant.rotation[1];
    float low = a_traits.z * (1.0 - smoothstep(1.0, 2.5, height));
#ifdef GROUND_BLEND
    vec3 ground_normal;
    float found = find_ground(root, v_ground.rgb, ground_normal);
    v_ground.a = max(dot(ground_normal, u_to_sun), 0.0);
    float rise = (local.y - u_species.x) * plant.scale / min(u_species.z, mix(0.2, 0.6, a_traits.z) * height + 1e-6);
    v_rise = u_species.z > 0.0 ? mix(1.0 + max(rise, 0.0), rise, found) : 1.0;
    // Low plants are lit like the slope that they stand on, so that the land keeps its shape.
    slope = mix(slope, ground_normal, found);
    normal = normalize(normal + (slope - plant.rotation[1]) * low + 1e-6);
#endif
    float facing = dot(normal, u_to_sun);
    // In a dense meadow, its neighbours shade all but its top.
    vec4 cover = cover_of(root, textureLod(u_cover_map, cover_place(root, 0.0), 0.0));
    float depth = 1.0 - clamp(1.15 * local.y * plant.scale / (height + 1e-6), 0.0, 1.0);
    float openness = a_traits.y * mix(1.0, exp(-0.8 * min(cover.a, 2.0) * depth), low);
    float leaf = max(0.62 * facing + 0.22, 0.1) * (0.4 + 0.6 * openness);
    float toward_sun = 0.5 + 0.5 * dot(normalize(position - u_eye), u_to_sun);
    float through = (0.04 + 0.55 * toward_sun * toward_sun * toward_sun) * openness;
    v_light = vec4(mix(max(facing, 0.0), leaf, a_traits.z), a_traits.z * through, openness, normal.y);
#ifndef SHADOWS
    v_light.x *= 0.3 + 0.7 * openness;
#endif
    vec3 sheen = 1.0 + gust * gust_sheen;
    v_color = a_color * populace_tint(plant, u_species.y) * sheen;

    // As a meadow thins, what is left of it melts into the colour that the ground takes on.
    float melt = low * (1.0 - exp(-2.0 * cover.a)) * 0.8 * smoothstep(0.4, 2.2, away / u_thinning.x);
    v_color *= 1.0 - melt;
    v_far = cover.rgb * sheen * (melt * far_shade);
    v_light = mix(v_light, vec4(max(dot(slope, u_to_sun), 0.0), 0.0, 1.0, slope.y), melt);
    v_position = position;
#ifdef SHADOWS
    v_position += normal * ((1.0 - a_traits.z) * 0.004 * away);  // Or solids would shadow themselves.
#endif
#endif
}
