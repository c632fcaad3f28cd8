// The look of ground that has no material, and of ground whose plants are too far off to draw.
#include "foliage.glsl"
#include "cover.glsl"

uniform sampler2D u_noise;
uniform vec3 u_world;  // The view's origin, with x and z wrapped at 16,384 m.
uniform vec3 u_wind;
uniform vec2 u_wind_travel;
uniform vec3 u_low_thinning;
uniform vec3 u_tall_thinning;

// Noise from -1 to 1, with features of about 500, 25 and 1 metres.
struct Mottle {
    vec2 broad;
    vec2 patches;
    vec2 grain;
};

Mottle mottle(vec3 position) {
    vec3 world = position + u_world;
    vec2 at = world.xz + world.y * vec2(0.5, 0.8);  // So that cliffs are not streaked.
    vec2 turned = mat2(3.0, 4.0, -4.0, 3.0) * at;
    vec2 broad = 2.0 * texture(u_noise, at / 2048.0).ba - 1.0;
    // Shifted by the broad noise, or its tiles would show.
    vec2 patches = 2.0 * texture(u_noise, turned / 512.0 + 0.4 * broad.x).ba - 1.0;
    vec2 grain = 2.0 * texture(u_noise, at / 16.0).ba - 1.0;
#ifndef GROUND_MAP
    float near = 1.0 - smoothstep(3.0, 25.0, distance(position, u_eye));
    grain += near * (2.0 * texture(u_noise, turned / 8.0).ba - 1.0);
#endif
    return Mottle(broad, patches, 0.85 * grain);
}

// Noise for a cliff, read from the side so that it is not streaked.
vec2 crags_at(vec3 position, vec3 normal) {
    vec3 world = position + u_world;
    vec2 facing = normal.xz * normal.xz + 1e-4;
    float share = smoothstep(0.35, 0.65, facing.x / (facing.x + facing.y));
    vec2 one = vec2(world.x / 128.0, world.y / 64.0 + world.x / 512.0);
    vec2 other = vec2(world.z / 128.0, world.y / 64.0 + world.z / 512.0);
    return mix(texture(u_noise, one).ba, texture(u_noise, other).ba, share) - 0.5;
}

float rockiness(Mottle m, vec3 normal) {
    return 1.0 - normal.y + 0.13 * m.patches.y + 0.04 * m.grain.x + 0.06 * m.broad.y;
}

// Breaks rock into ledges and faces.
vec3 craggy(Mottle m, vec3 normal, vec2 crags) {
    vec2 steps = smoothstep(0.0, 0.35, fract(crags * 3.0)) - fract(crags * 3.0) - 0.32;
    vec3 bend = 1.1 * steps.x * vec3(0.0, 1.0, 0.0) + 0.9 * steps.y * vec3(normal.z, 0.0, -normal.x);
    return normalize(normal + bend * smoothstep(0.24, 0.3, rockiness(m, normal)));
}

// Grass with dry and lush patches, and rock where it is steep.
vec3 natural_color(Mottle m, vec3 normal, vec2 crags) {
    float dry = 0.9 * m.broad.x + 0.5 * m.broad.y + 0.6 * m.patches.x;
    vec3 grass = u_ground_color * (1.0 + dry * vec3(0.62, 0.26, 0.12));
    grass *= 1.0 + 0.22 * m.patches.y + 0.6 * m.grain.y;
    vec3 rock = vec3(0.25, 0.235, 0.21) * (1.0 + 0.8 * crags.x + 0.6 * crags.y + 0.3 * m.broad.y);
    float steep = rockiness(m, normal);
    vec3 earth = mix(grass, vec3(0.2, 0.16, 0.085), 0.5 * smoothstep(0.13, 0.27, steep));
    return mix(earth, rock, smoothstep(0.24, 0.3, steep));
}

// Clouds shade the distance, and leave the foreground in the sun.
float under_clouds(Mottle m, vec3 position) {
    return 1.0 - 0.5 * smoothstep(0.05, 0.3, -m.broad.x) * smoothstep(1200.0, 2500.0, distance(position, u_eye));
}

#ifdef COVER
vec4 cover_at(vec3 position, float layer) {
    return cover_of(position, texture(u_cover_map, cover_place(position, layer)));
}

// Bare ground turns to thatch under dense grass, and to litter under trees.
vec3 under_plants(vec3 color, Mottle m, vec4 low, vec4 tall) {
    color = mix(color, 0.5 * low.rgb * (1.0 + 0.7 * m.grain.y), 0.92 * (1.0 - exp(-2.0 * low.a)));
    return mix(color, color * vec3(0.7, 0.55, 0.5), 1.0 - exp(-1.5 * tall.a));
}

// Paints on the plants that thinning has dropped. They hide more of it at a slant.
vec3 with_far_plants(vec3 color, Mottle m, vec4 low, vec4 tall, vec3 position, vec3 normal) {
    float away = distance(position, u_eye);
    float slant = 1.0 / clamp(abs(dot(normal, u_eye - position)) / away, 0.15, 1.0);
    vec2 drawn = vec2(populace_limit(u_low_thinning, away), populace_limit(u_tall_thinning, away));
    vec2 hidden = 1.0 - exp(-slant * vec2(low.a, tall.a) * (1.0 - min(drawn, 1.0)));
    vec3 meadow = far_shade * low.rgb * (0.92 + 0.42 * m.patches.y + 0.6 * m.grain.y);
    meadow *= 1.0 + (m.patches.x + m.broad.y) * vec3(0.4, 0.14, 0.1);
#ifdef WIND
    float gust = populace_gust(u_noise, PopulaceWind(u_wind.xy, u_wind.z, u_wind_travel), position);
    meadow *= 1.0 + gust_sheen * (0.5 * gust * u_wind.z * min(200.0 / away, 1.0));
#endif
    color = mix(color, meadow, hidden.x);
    return mix(color, tall.rgb * (0.55 + 0.5 * m.patches.y), hidden.y);
}
#endif
