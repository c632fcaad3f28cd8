/* A field of plants, the footprints that hide some, and the models to draw them with. */
#ifndef POPULACE_C_FIELD_H
#define POPULACE_C_FIELD_H

#include "populace/c/common.h"

typedef struct PopulaceFieldHandle* PopulaceField;
typedef struct PopulacePlantModelHandle* PopulacePlantModel;

typedef struct PopulaceSpecies {
    const char* name;
    const char* model; /* A path from the field's file. */
    const char*
        plant_model; /* Likewise, of its levels of detail. Empty until it is built or exported. */
    PopulaceBox bounds;

    /* As populace/field_setup.h describes them, for shaders/foliage.glsl. */
    float sink;
    float color_variation;
    float sway;
} PopulaceSpecies;

typedef struct PopulaceFieldInfo {
    uint32_t size;
    uint32_t plant_count; /* Hidden ones too. */
    uint32_t hidden_count;
    uint32_t cell_count;
    uint32_t species_count;
    const PopulaceSpecies* species;
} PopulaceFieldInfo;
#define POPULACE_FIELD_INFO_INIT POPULACE_EMPTY(PopulaceFieldInfo)

POPULACE_API PopulaceStatus populace_field_load(const void* bytes, size_t byte_count,
                                                const PopulaceExecutor* executor,
                                                PopulaceField* out);
POPULACE_API PopulaceStatus populace_field_destroy(PopulaceField field);
POPULACE_API PopulaceStatus populace_field_info(PopulaceField field, PopulaceFieldInfo* out);

/* ---- Plant models: the files in plants/levels ---- */

typedef struct PopulacePlantSurface {
    uint32_t level;
    uint32_t material;
    uint32_t first_index;
    uint32_t index_count;
} PopulacePlantSurface;

typedef struct PopulacePlantModelInfo {
    uint32_t size;
    uint32_t level_count;
    uint32_t surface_count;
    const float* levels; /* The pixel size from which each will do, in the model's metres. */
    const PopulacePlantSurface* surfaces; /* By level. */
    PopulaceLooks looks;
    PopulaceMesh mesh; /* Of all levels. */
    const float*
        traits; /* 3 for each vertex: `wind`, `openness` and `thin` of populace/plant_mesh.h. */
} PopulacePlantModelInfo;
#define POPULACE_PLANT_MODEL_INFO_INIT POPULACE_EMPTY(PopulacePlantModelInfo)

POPULACE_API PopulaceStatus populace_plant_model_load(const void* bytes, size_t byte_count,
                                                      PopulacePlantModel* out);
POPULACE_API PopulaceStatus populace_plant_model_destroy(PopulacePlantModel model);
POPULACE_API PopulaceStatus populace_plant_model_info(PopulacePlantModel model,
                                                      PopulacePlantModelInfo* out);

/* Gives a species levels of detail, as rising pixel sizes of which the first is zero. Without
 * them, all its plants are at level 0. */
POPULACE_API PopulaceStatus populace_field_set_levels(PopulaceField field, uint32_t species,
                                                      const float* levels, size_t level_count);

/* ---- Wind ---- */

enum { POPULACE_WIND_SIDE = 256 };

/* Writes the noise that shaders/foliage.glsl samples: POPULACE_WIND_SIDE squared texels of four
 * linear bytes, to be filtered and repeated. */
POPULACE_API PopulaceStatus populace_wind_image(uint8_t* texels, size_t byte_count);

/* ---- What a view sees ---- */

typedef struct PopulaceFieldView {
    uint32_t size;
    uint32_t thin;      /* Zero drops no plant for its distance. */
    double origin[3];   /* The rest, and all results, are relative to it. */
    float to_clip[16];  /* With depth from -1 to 1. The zero matrix sees everything. */
    float eye[3];       /* The camera's, also for its shadows. */
    float detail;       /* Multiplies the distances at which plants thin out. */
    float density;      /* The share of the plants that is ever drawn. Zero draws none. */
    float pixel_angle;  /* In radians. It chooses levels: at zero, always the finest. */
    float shadow_texel; /* A shadow map's texel, in metres. Plants of only a few are left out. */
} PopulaceFieldView;
#define POPULACE_FIELD_VIEW_INIT \
    { sizeof(PopulaceFieldView), 1, {0, 0, 0}, {0}, {0, 0, 0}, 1, 1, 0, 0 }

typedef struct PopulacePlantInstance {
    float root[3];
    uint32_t words[3]; /* Its record, for `populace_plant` in shaders/foliage.glsl. */
} PopulacePlantInstance;

/* The plants of one species at one level. */
typedef struct PopulacePlantDraw {
    uint32_t species;
    uint32_t level;
    uint32_t first_instance;
    uint32_t instance_count;
    float thinning[3]; /* For `populace_growth`. */
} PopulacePlantDraw;

typedef struct PopulacePlantList {
    uint32_t size;
    uint32_t instance_count;
    uint32_t draw_count;
    const PopulacePlantInstance* instances;
    const PopulacePlantDraw* draws; /* By species, then by level. */
} PopulacePlantList;
#define POPULACE_PLANT_LIST_INIT POPULACE_EMPTY(PopulacePlantList)

/* Culls, and copies the plants in view into a list that lasts until the field's next. */
POPULACE_API PopulaceStatus populace_field_collect(PopulaceField field,
                                                   const PopulaceFieldView* view,
                                                   const PopulaceExecutor* executor,
                                                   PopulacePlantList* out);

/* For shaders that are not ours: a matrix of 16 floats for each of `count` instances of the last
 * list, sunk and thinned, and four floats of tint unless `tints` is null. */
POPULACE_API PopulaceStatus populace_field_write_matrices(PopulaceField field,
                                                          uint32_t first_instance, uint32_t count,
                                                          float* matrices, float* tints);

/* A renderer that keeps the cells on the GPU needs no copy each frame, only these three calls. */
typedef struct PopulacePlantRange {
    uint32_t cell;
    uint32_t species;
    uint32_t first; /* Into the cell's plants. */
    uint32_t count;
    float distance; /* From the eye, in metres. No root is nearer. */
} PopulacePlantRange;

typedef struct PopulaceCell {
    uint32_t size;
    uint32_t plant_count; /* Hidden ones too. */
    double origin[3];
    uint64_t revision;     /* Changes whenever the plants do, so upload them again. */
    const uint8_t* plants; /* 12 bytes each. They last until a footprint changes. */
    float largest_scale;   /* A range's pixel size is `distance * pixel_angle` over this. */
} PopulaceCell;
#define POPULACE_CELL_INIT POPULACE_EMPTY(PopulaceCell)

/* Sets `range_count` to how many there are, also when that is more than `capacity`. */
POPULACE_API PopulaceStatus populace_field_cull(PopulaceField field, const PopulaceFieldView* view,
                                                PopulacePlantRange* ranges, size_t capacity,
                                                uint32_t* range_count);
POPULACE_API PopulaceStatus populace_field_cell(PopulaceField field, uint32_t index,
                                                PopulaceCell* out);

/* As in `PopulacePlantDraw`. */
POPULACE_API PopulaceStatus populace_field_thinning(PopulaceField field,
                                                    const PopulaceFieldView* view, uint32_t species,
                                                    float out[3]);

/* ---- Footprints ---- */

enum {
    POPULACE_FOOTPRINT_BOX = 0,     /* Of `extent`, centred on the position. */
    POPULACE_FOOTPRINT_POLYGON = 1, /* Of `corners`, as (x, z) from the position. */
    POPULACE_FOOTPRINT_CELLS = 2    /* Of `cells`, as (x, z) on a grid whose cell is `extent`. */
};

/* What a building covers. It hides the plants whose roots lie inside. */
typedef struct PopulaceFootprint {
    uint32_t size;
    uint32_t shape;
    double position[3];
    float heading;   /* About +Y, in radians. */
    float height[2]; /* From and to, in metres above the position. */
    float extent[2]; /* Along its own x and z, in metres. */
    uint32_t count;  /* Of corners or cells. */
    const float* corners;
    const int32_t* cells;
} PopulaceFootprint;
#define POPULACE_FOOTPRINT_INIT                                                                   \
    {                                                                                             \
        sizeof(PopulaceFootprint), POPULACE_FOOTPRINT_BOX, {0, 0, 0}, 0, {-1e30F, 1e30F}, {1, 1}, \
            0, NULL, NULL                                                                         \
    }

typedef struct PopulaceFootprintId {
    uint32_t slot;
    uint32_t generation;
} PopulaceFootprintId;

/* Makes room for that many footprints of that many corners or cells, so that none allocates. */
POPULACE_API PopulaceStatus populace_field_reserve_footprints(PopulaceField field, uint32_t count,
                                                              uint32_t points);
POPULACE_API PopulaceStatus populace_field_add_footprint(PopulaceField field,
                                                         const PopulaceFootprint* footprint,
                                                         PopulaceFootprintId* out);
POPULACE_API PopulaceStatus populace_field_move_footprint(PopulaceField field,
                                                          const PopulaceFootprintId* id,
                                                          const double position[3], float heading);
POPULACE_API PopulaceStatus populace_field_remove_footprint(PopulaceField field,
                                                            const PopulaceFootprintId* id);

#endif
