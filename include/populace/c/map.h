/* One map of a built world. docs/map-format.md has its file. */
#ifndef POPULACE_C_MAP_H
#define POPULACE_C_MAP_H

#include "populace/c/crowd.h"
#include "populace/c/field.h"

typedef struct PopulaceMapHandle* PopulaceMap;

typedef struct PopulaceBuilding {
    const char* name;
    const char* model;
    float scale; /* Of that. */

    /* Also its position and heading. Its `size` is always that of 1.0, so a copy is safe to use. */
    const PopulaceFootprint* footprint;
} PopulaceBuilding;

typedef struct PopulaceViewpoint {
    const char* name;
    double eye[3];
    double look_at[3];
    float field_of_view; /* From top to bottom, in radians. */
} PopulaceViewpoint;

/* Paths start from the map's folder, and are empty for what it lacks. */
typedef struct PopulaceMapInfo {
    uint32_t size;
    uint32_t scenery_count;
    uint32_t building_count;
    uint32_t camera_count;
    uint32_t member_count; /* In all its gatherings. */
    double origin[3];      /* Of its crowd. Zero unless the ground lies far away. */
    const char* name;
    const char* ground;
    const char* field;
    const char* cast;
    const char* const* scenery;
    const PopulaceBuilding* buildings;
    const PopulaceViewpoint* cameras;

    /* As populace/view.h describes them. */
    float to_sun[3];
    float sun_color[3];
    float sky_color[3];
    float horizon_color[3];
    float ground_color[3];
    float shadow_color[3];
    float fog_distance;
    float shadow_distance;
    float wind_velocity[2];
    float wind_strength;
} PopulaceMapInfo;
#define POPULACE_MAP_INFO_INIT POPULACE_EMPTY(PopulaceMapInfo)

POPULACE_API PopulaceStatus populace_map_load(const void* bytes, size_t byte_count,
                                              PopulaceMap* out);
POPULACE_API PopulaceStatus populace_map_destroy(PopulaceMap map);
POPULACE_API PopulaceStatus populace_map_info(PopulaceMap map, PopulaceMapInfo* out);

/* Makes a crowd of everybody in the map, dressed and walking. Unless `members` is null, it gets
 * their `member_count` ids. */
POPULACE_API PopulaceStatus populace_map_populate(PopulaceMap map, PopulaceBakedCrowd cast,
                                                  PopulaceMemberId* members, size_t capacity,
                                                  PopulaceCrowd* out);

#endif
