/* Plays a baked crowd: example_c_crowd crowd.glb walk */
#include "common.h"

int main(int argc, char** argv) {
    size_t size;
    void* bytes = read_file(argv[1], &size);
    const char* clip = argc > 2 ? argv[2] : "walk";
    const float to_clip[16] = {1, 0, 0, 0, 0, 1.8F, 0, 0, 0, 0, -1, -1, 0, 0, -0.2F, 0};

    PopulaceBakedCrowd baked;
    PopulaceCrowd crowd;
    PopulaceBakedCrowdInfo info = POPULACE_BAKED_CROWD_INFO_INIT;
    check(populace_baked_crowd_load(bytes, size, &baked));
    check(populace_baked_crowd_info(baked, &info)); /* Upload info.mesh, animation and looks. */
    check(populace_crowd_create(baked, 1000, &crowd));

    PopulaceMember member = POPULACE_MEMBER_INIT;
    PopulaceMemberId id;
    check(populace_baked_crowd_find_clip(baked, member.character, clip, &member.playback.clip));
    for (int i = 0; i < 1000; ++i) {
        member.placement.position[0] = (float)(i - 500);
        member.placement.position[2] = -20;
        member.playback.time = 0.37F * (float)i;
        check(populace_crowd_add(crowd, &member, &id));
    }

    PopulaceDrawList list = POPULACE_DRAW_LIST_INIT;
    for (int frame = 0; frame < 60; ++frame) {
        check(populace_crowd_advance(crowd, 1.0F / 60, NULL));
        check(populace_crowd_collect(crowd, to_clip, 1, NULL, NULL, &list));
        /* Upload list.instances, list.poses and list.order, then submit list.draws. */
    }

    printf("%u of 1000 in view\n", (unsigned)list.instance_count);
    check(populace_crowd_destroy(crowd));
    check(populace_baked_crowd_destroy(baked));
    free(bytes);
    return 0;
}
