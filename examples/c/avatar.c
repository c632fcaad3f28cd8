/* Changes one character's clothes: example_c_avatar town.glb top tunic */
#include "common.h"

int main(int argc, char** argv) {
    if (argc != 4) return fputs("usage: example_c_avatar CROWD.glb SLOT GARMENT\n", stderr), 2;
    size_t size;
    void* bytes = read_file(argv[1], &size);
    PopulaceBakedCrowd baked;
    check(populace_baked_crowd_load(bytes, size, &baked));
    free(bytes);

    PopulaceChoice outfit[64]; /* At least one more than the wardrobe has slots. */
    PopulaceAvatar avatar;
    check(populace_baked_crowd_default_outfit(baked, NULL, outfit, 64));
    check(populace_avatar_create(baked, outfit, 64, &avatar));

    check(populace_baked_crowd_wear(baked, argv[2], argv[3], outfit, 64));
    check(populace_avatar_dress(avatar, outfit, 64));
    check(populace_avatar_set_mode(avatar, POPULACE_DRESS_MERGED));

    PopulaceAvatarPose pose = POPULACE_AVATAR_POSE_INIT;
    check(populace_avatar_pose(avatar, &pose)); /* Skin each piece's mesh with its joints. */

    printf("%u triangles\n", (unsigned)pose.pieces[0].mesh.index_count / 3);
    check(populace_avatar_destroy(avatar));
    check(populace_baked_crowd_destroy(baked));
    return 0;
}
