/* Moves a cross-section along a curve. populace/sweep.h has the finer points of each option. */
#ifndef POPULACE_C_SWEEP_H
#define POPULACE_C_SWEEP_H

#include "populace/c/common.h"

typedef struct PopulaceProfileHandle* PopulaceProfile;
typedef struct PopulaceSweeperHandle* PopulaceSweeper;

/* In metres, as seen when looking along the path: x to the right and y up. */
typedef struct PopulaceOutline {
    uint32_t point_count;
    uint32_t closed;
    const float* points;       /* 2 for each. */
    const uint32_t* materials; /* Of the edge that starts at each point. Null is 0. */
} PopulaceOutline;

enum {
    POPULACE_SECTION_OUTLINES = 0,
    POPULACE_SECTION_CIRCLE = 1,    /* `width` across, with `sides`. */
    POPULACE_SECTION_RECTANGLE = 2, /* `width` by `height`. */
    POPULACE_SECTION_ROAD = 3,      /* With a carriageway of `width`. */
    POPULACE_SECTION_TUNNEL = 4     /* With a bore of `width` by `height`. */
};

typedef struct PopulaceSection {
    uint32_t size;
    uint32_t shape;
    float width; /* Zero is the shape's usual one. For outlines, what a point's `width` measures. */
    float height; /* Zero is in proportion to the width. */
    uint32_t sides;
    float crease_angle; /* In radians. Sharper corners are hard edges. */
    uint32_t inward;    /* Not zero turns every face round. */
    uint32_t outline_count;
    uint32_t cap_count; /* Triangles that fill the outlines. Without any, the ends stay open. */
    const PopulaceOutline* outlines;
    const float* caps; /* 6 for each. */
} PopulaceSection;
#define POPULACE_SECTION_INIT \
    { sizeof(PopulaceSection), POPULACE_SECTION_OUTLINES, 0, 0, 32, 0.7F, 0, 0, 0, NULL, NULL }

typedef struct PopulaceProfileInfo {
    uint32_t size;
    PopulaceLooks looks; /* What the ranges' materials index. Without any, all are 0. */
} PopulaceProfileInfo;
#define POPULACE_PROFILE_INFO_INIT POPULACE_EMPTY(PopulaceProfileInfo)

/* A profile never changes, so any number of threads may use it. */
POPULACE_API PopulaceStatus populace_profile_create(const PopulaceSection* section,
                                                    PopulaceProfile* out);
POPULACE_API PopulaceStatus populace_profile_destroy(PopulaceProfile profile);
POPULACE_API PopulaceStatus populace_profile_info(PopulaceProfile profile,
                                                  PopulaceProfileInfo* out);

typedef struct PopulaceCurvePoint {
    double position[3];
    float roll;  /* In radians. Positive lowers the right side. */
    float scale; /* Of the profile: above zero. */
    float width; /* In metres, before `scale`. Zero is the profile's own. */
} PopulaceCurvePoint;

enum {
    POPULACE_CURVE_LINEAR = 0,
    POPULACE_CURVE_SMOOTH = 1,
    POPULACE_CURVE_QUADRATIC = 2,
    POPULACE_CURVE_CUBIC = 3
};
enum { POPULACE_FRAMES_LEVEL = 0, POPULACE_FRAMES_MINIMAL = 1 };
enum { POPULACE_UV_TILE = 0, POPULACE_UV_STRETCH = 1, POPULACE_UV_FIT = 2 };

typedef struct PopulaceSweepOptions {
    uint32_t size;
    uint32_t curve;
    uint32_t closed;
    float tolerance;   /* Largest gap from the true surface along the path, in metres. */
    uint32_t segments; /* For each span, in place of the tolerance. */
    uint32_t frames;
    float miter_limit;
    uint32_t caps;
    uint32_t uv;
    float tile;            /* In metres. */
    uint32_t rail_v;       /* Not zero lets V follow each line of vertices. */
    float chunk_length;    /* In metres. Above zero, chunks also fit 16-bit indices. */
    uint32_t fixed_origin; /* Not zero makes `origin` the plan's, as during a drag. */
    double origin[3];
} PopulaceSweepOptions;
#define POPULACE_SWEEP_OPTIONS_INIT                                                               \
    {                                                                                             \
        sizeof(PopulaceSweepOptions), POPULACE_CURVE_SMOOTH, 0, 0.005F, 0, POPULACE_FRAMES_LEVEL, \
            2, 1, POPULACE_UV_TILE, 1, 0, 0, 0, {                                                 \
            0, 0, 0                                                                               \
        }                                                                                         \
    }

enum { POPULACE_SWEEP_SURFACE = 0, POPULACE_SWEEP_START_CAP = 1, POPULACE_SWEEP_END_CAP = 2 };

/* A submesh of a chunk. */
typedef struct PopulaceSweepRange {
    uint32_t role;
    uint32_t material;
    uint32_t chunk;
    uint32_t first_vertex; /* Of the chunk. Indices count from there. */
    uint32_t vertex_count;
    uint32_t first_index;
    uint32_t index_count;
    PopulaceBox bounds; /* Of the chunk. */
} PopulaceSweepRange;

enum {
    POPULACE_NOTE_FOLD = 0,
    POPULACE_NOTE_REVERSAL = 1,
    POPULACE_NOTE_REPEAT = 2,
    POPULACE_NOTE_STEEP = 3
};

/* A place where the path could not be followed as it was given. */
typedef struct PopulaceSweepNote {
    uint32_t kind;
    uint32_t point;
    double distance; /* Along the path, in metres. */
} PopulaceSweepNote;

typedef struct PopulaceSweepPlan {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t range_count;
    uint32_t note_count;
    double origin[3]; /* Subtracted from all positions. Zero unless the path is far away. */
    double length;    /* In metres. */
    const PopulaceSweepRange* ranges;
    const PopulaceSweepNote* notes;
} PopulaceSweepPlan;
#define POPULACE_SWEEP_PLAN_INIT POPULACE_EMPTY(PopulaceSweepPlan)

/* Each buffer is null, to be left out, or has the capacity. */
typedef struct PopulaceSweepBuffers {
    uint32_t size;
    uint32_t vertex_capacity;
    uint32_t index_capacity;
    float* positions; /* 3 for each vertex. */
    float* normals;   /* 3. */
    float* uvs;       /* 2. */
    float* tangents;  /* 4. */
    uint32_t* indices;
    uint16_t* short_indices;
} PopulaceSweepBuffers;
#define POPULACE_SWEEP_BUFFERS_INIT POPULACE_EMPTY(PopulaceSweepBuffers)

typedef struct PopulacePropOptions {
    uint32_t size;
    float spacing;    /* In metres. */
    float start;      /* How far along the path the first stands, in metres. */
    float offset[2];  /* Where on the profile. */
    float heading;    /* In radians. At zero a prop's +Z points along the path. */
    uint32_t upright; /* Zero lets it lean with slope and roll. */
} PopulacePropOptions;
#define POPULACE_PROP_OPTIONS_INIT \
    { sizeof(PopulacePropOptions), 10, 0, {0, 0}, 0, 1 }

POPULACE_API PopulaceStatus populace_sweeper_create(PopulaceSweeper* out);
POPULACE_API PopulaceStatus populace_sweeper_destroy(PopulaceSweeper sweeper);

/* Counts the mesh. The plan lasts until the sweeper's next, and after a failure there is none. */
POPULACE_API PopulaceStatus populace_sweeper_plan(PopulaceSweeper sweeper, PopulaceProfile profile,
                                                  const PopulaceCurvePoint* points,
                                                  size_t point_count,
                                                  const PopulaceSweepOptions* options,
                                                  PopulaceSweepPlan* out);

/* Writes the planned mesh. It never reads the buffers, which may be a GPU's mapped memory. */
POPULACE_API PopulaceStatus populace_sweeper_write(PopulaceSweeper sweeper,
                                                   const PopulaceSweepBuffers* buffers,
                                                   const PopulaceExecutor* executor);

/* Writes places along the planned path. Sets `count` also when that is more than `capacity`. */
POPULACE_API PopulaceStatus populace_sweeper_place_props(PopulaceSweeper sweeper,
                                                         const PopulacePropOptions* options,
                                                         PopulacePlacement* places, size_t capacity,
                                                         uint32_t* count);

#endif
