/* A crowd file, and the outfits that its wardrobe allows. It never changes, so any number of
 * threads may use it. docs/crowd-format.md says what the animation holds. */
#ifndef POPULACE_C_BAKED_CROWD_H
#define POPULACE_C_BAKED_CROWD_H

#include "populace/c/common.h"

typedef struct PopulaceBakedCrowdHandle* PopulaceBakedCrowd;

typedef struct PopulaceClip {
    const char* name;
    float duration;       /* In seconds. */
    PopulaceBox bounds;   /* Holds every part at every time. */
    float travel[2];      /* How far it walks in one loop, as (x, z). */
    float root_motion[2]; /* The part of that by which the clip itself moves the model. */
} PopulaceClip;

enum { POPULACE_ENCODING_BONE = 0, POPULACE_ENCODING_VERTEX = 1 };

typedef struct PopulaceCharacter {
    const char* name;
    uint32_t encoding;
    float tolerance;    /* In metres, as asked for. */
    float error;        /* In metres, as measured. */
    uint32_t lod_count; /* Besides the full mesh. */
    uint32_t clip_count;
    uint32_t part_count;
    uint32_t socket_count;
    const PopulaceClip* clips;
    const char* const* parts; /* Their names. */
    const char* const* sockets;
} PopulaceCharacter;

/* A body or a garment. */
typedef struct PopulaceWearable {
    const char* name;
    uint32_t slot; /* POPULACE_NONE for a body. */
    uint32_t variant_count;
    const char* const* variants;
} PopulaceWearable;

/* All counts are zero unless the crowd was baked from a wardrobe. */
typedef struct PopulaceWardrobe {
    uint32_t body_count;
    uint32_t slot_count;
    uint32_t garment_count;
    const PopulaceWearable* bodies;
    const char* const* slots;
    const PopulaceWearable* garments;
} PopulaceWardrobe;

typedef struct PopulaceBakedCrowdInfo {
    uint32_t size;
    uint32_t character_count;
    const PopulaceCharacter* characters;
    PopulaceWardrobe wardrobe;
    PopulaceLooks looks;

    /* The mesh and these four are the attributes of shaders/crowd.vert. */
    PopulaceMesh mesh;
    const uint8_t* flags;     /* 4 for each vertex: rigid, single-sided, and two zeros. */
    const float* columns;     /* 1, or absent if nobody has the vertex encoding. */
    const float* face_uvs;    /* 2, or absent if there are no faces. */
    const uint32_t* variants; /* 1, or absent if there is no wardrobe. */

    const uint32_t* animation; /* For a texture of two words a texel. Pad its last row. */
    uint32_t animation_words;
    uint32_t texture_width;
    uint32_t pose_slots; /* Matrices for each pose. Zero if nobody has the bone encoding. */

    uint32_t face_image; /* A grid of faces, or POPULACE_NONE. */
    uint32_t face_columns;
    uint32_t face_rows;
} PopulaceBakedCrowdInfo;
#define POPULACE_BAKED_CROWD_INFO_INIT POPULACE_EMPTY(PopulaceBakedCrowdInfo)

POPULACE_API PopulaceStatus populace_baked_crowd_load(const void* bytes, size_t byte_count,
                                                      PopulaceBakedCrowd* out);
POPULACE_API PopulaceStatus populace_baked_crowd_destroy(PopulaceBakedCrowd baked);
POPULACE_API PopulaceStatus populace_baked_crowd_info(PopulaceBakedCrowd baked,
                                                      PopulaceBakedCrowdInfo* out);

/* Each gives an index, or an error that lists the nearest names. */
POPULACE_API PopulaceStatus populace_baked_crowd_find_character(PopulaceBakedCrowd baked,
                                                                const char* name, uint32_t* out);
POPULACE_API PopulaceStatus populace_baked_crowd_find_clip(PopulaceBakedCrowd baked,
                                                           uint32_t character, const char* name,
                                                           uint32_t* out);
POPULACE_API PopulaceStatus populace_baked_crowd_find_part(PopulaceBakedCrowd baked,
                                                           uint32_t character, const char* name,
                                                           uint32_t* out);
POPULACE_API PopulaceStatus populace_baked_crowd_find_socket(PopulaceBakedCrowd baked,
                                                             uint32_t character, const char* name,
                                                             uint32_t* out);

/* An *outfit* is an array of `1 + slot_count` choices: the body, then each slot's garment. */
typedef struct PopulaceChoice {
    uint32_t index; /* Into the bodies or garments. POPULACE_NONE leaves a slot empty. */
    uint32_t variant;
    float tint[3]; /* From 0 to 1. */
} PopulaceChoice;

/* `body` is `NAME` or `NAME:VARIANT`, or null for the first. */
POPULACE_API PopulaceStatus populace_baked_crowd_default_outfit(PopulaceBakedCrowd baked,
                                                                const char* body,
                                                                PopulaceChoice* outfit,
                                                                size_t choice_count);

/* Puts on `NAME` or `NAME:VARIANT`, and takes off whatever is in its way. "none" empties a slot. */
POPULACE_API PopulaceStatus populace_baked_crowd_wear(PopulaceBakedCrowd baked, const char* slot,
                                                      const char* garment, PopulaceChoice* outfit,
                                                      size_t choice_count);

/* Writes an outfit for each place of three floats, end to end. Neighbours differ. */
POPULACE_API PopulaceStatus populace_baked_crowd_random_outfits(PopulaceBakedCrowd baked,
                                                                const float* places,
                                                                size_t place_count, uint32_t seed,
                                                                PopulaceChoice* outfits,
                                                                size_t choice_count);

/* The character that has the outfit's body. */
POPULACE_API PopulaceStatus populace_baked_crowd_find_wearer(PopulaceBakedCrowd baked,
                                                             const PopulaceChoice* outfit,
                                                             size_t choice_count, uint32_t* out);

#endif
