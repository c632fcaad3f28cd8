// Decodes, thins, prunes and sways plants. It has no uniforms, so any vertex shader can include it.
// src/foliage/plant.cpp and PlantVertex::at are its twins on the CPU.

struct PopulacePlant {
    vec3 offset;  // Of its root, from the origin of its cell.
    float scale;
    mat3 rotation;
    float shade;  // From -1 to 1.
    float rank;   // From 0 to 1.
};

// `words` are the 12 bytes of a Plant.
PopulacePlant populace_plant(uvec3 words) {
    vec2 lean = max(vec2(ivec2(words.z << 8, words.z) >> 24) / 127.0, -1.0);
    vec3 up = vec3(lean.x, 1.0 - abs(lean.x) - abs(lean.y), lean.y);
    up.xz -= max(-up.y, 0.0) * (2.0 * step(0.0, up.xz) - 1.0);
    up = normalize(up);
    // The shortest turn from +Y to `up` is about this axis.
    float aside = dot(up.xz, up.xz);
    vec3 axis = aside > 0.0 ? vec3(up.z, 0.0, -up.x) * inversesqrt(aside) : vec3(1.0, 0.0, 0.0);
    vec3 x = vec3(up.y, -up.x, 0.0) + axis * (axis.x * (1.0 - up.y));
    vec3 z = cross(x, up);
    float heading = float(words.z & 255u) * (6.28318531 / 256.0);
    x = x * cos(heading) - z * sin(heading);

    uint h = ((words.x & 0xFFFFu) | (words.y << 16)) + 0x9E3779B9u;
    h = (h ^ (h >> 16)) * 0x7FEB352Du;
    h = (h ^ (h >> 15)) * 0x846CA68Bu;
    return PopulacePlant(vec3(words.x & 0xFFFFu, words.x >> 16, words.y & 0xFFFFu) / 512.0,
                         uintBitsToFloat(((words.y >> 16) + 0x37800u) << 12),
                         mat3(x, up, cross(x, up)), float((words.z >> 8) & 255u) / 128.0 - 1.0,
                         float((h ^ (h >> 16)) >> 8) / 16777216.0);
}

vec3 populace_tint(PopulacePlant plant, float color_variation) {
    return 1.0 + color_variation * plant.shade * vec3(1.0, 0.7, 0.4);
}

// `thinning` holds a Thinning: from, until and density.
float populace_limit(vec3 thinning, float away) {
    float share = away > thinning.x ? thinning.x / away : 1.0;
    return 1.25 * thinning.z * share * share * clamp(5.0 * (1.0 - away / thinning.y), 0.0, 1.0);
}

float populace_growth(PopulacePlant plant, vec3 thinning, float away) {
    float most = populace_limit(thinning, away);
    return plant.rank < most ? min(5.0 * (1.0 - plant.rank / most), 1.0) : 0.0;
}

// What is left of a vertex's leaf, from 0 to 1. `course` is its grow_from, grow_until and gone_at.
float populace_leaf(vec3 course, float pixel_size) {
    return clamp((1.0 - pixel_size / course.z) / 0.3, 0.0, 1.0);
}

// Where a vertex is in the model's space. Clamp the result to the species' bounds.
vec3 populace_prune(vec3 position, vec3 pivot, vec3 spread, vec3 course, float pixel_size) {
    float width = pow(clamp(pixel_size, course.x, course.y) / course.x, 0.7);
    return mix(pivot, position + spread * (width - 1.0), populace_leaf(course, pixel_size));
}

// From the model's space to an offset from the root.
vec3 populace_place(PopulacePlant plant, vec3 position, float sink, float growth) {
    return plant.rotation * (position - vec3(0.0, sink, 0.0)) * (plant.scale * growth);
}

struct PopulaceWind {
    vec2 direction;  // As (x, z), of unit length.
    float strength;  // From 0 to 1.
    vec2 travel;     // How far the air has moved, less the view's origin. Wrap it at 64 m.
};

// How hard it blows on a root, from 0 to 1. `noise` is wind_image(), set to repeat.
float populace_gust(sampler2D noise, PopulaceWind wind, vec3 root) {
    return smoothstep(0.3, 0.8, textureLod(noise, (root.xz - wind.travel) / 64.0, 0.0).r);
}

// How far it moves a vertex at `point`: never more than `sway * height`. `weight` is
// PlantVertex::wind, and `height` is the whole plant's, as scaled.
vec3 populace_sway(sampler2D noise, PopulaceWind wind, float gust, vec3 root, vec3 point,
                   float weight, float sway, float height) {
    vec2 eddy = (point.xz + 0.7 * (point.y - root.y) - wind.travel) / 16.0;
    vec2 flutter = 2.0 * textureLod(noise, eddy, 0.0).gr - 1.0;
    vec2 push = wind.direction * (0.1 + 0.8 * gust) + flutter * (0.35 + 0.6 * gust);
    // A tip that is pushed aside also dips, and trees are stiffer than grass.
    vec3 move = vec3(push.x, -0.35 * weight * dot(push, push), push.y);
    float stiffness = max(length(move), 1.0) * sqrt(max(height, 1.0));
    return move * (wind.strength * weight * sway * height / stiffness);
}
