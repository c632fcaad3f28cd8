#include "capi/objects.h"
#include "populace/closet.h"

namespace populace::test {
namespace {

/// Skins one vertex, with a function that gives a joint's matrix.
glm::vec3 skinned(const PopulaceMesh& mesh, std::uint32_t vertex, const auto& matrix_of) {
    glm::vec3 sum(0.0F);
    for (std::size_t k = vertex * mesh.influences; k < (vertex + 1) * mesh.influences; ++k) {
        sum +=
            mesh.weights[k] * glm::vec3(matrix_of(mesh.joints[k]) *
                                        glm::vec4(glm::make_vec3(mesh.positions + 3 * vertex), 1));
    }
    return sum;
}

/// All that the list draws, as a host without our shaders would find it.
Box drawn_box(const Objects& o) {
    const PopulaceDrawList list = o.collect();
    std::vector<glm::mat3x4> palettes(list.pose_count * o.info.pose_slots);
    ok(populace_crowd_write_palettes(o.crowd, &palettes[0][0][0], palettes.size(), nullptr));
    Box box;
    for (const PopulaceDraw& draw : std::span(list.draws, list.draw_count)) {
        const PopulaceDrawInstance& who = list.instances[list.order[draw.first_instance].instance];
        for (const std::uint32_t v :
             std::span(o.info.mesh.indices + draw.first_index, draw.index_count)) {
            const glm::vec3 posed = skinned(o.info.mesh, v, [&](std::uint32_t joint) {
                return glm::transpose(palettes[who.pose * o.info.pose_slots + joint]);
            });
            box.add(glm::vec4(posed, 1) * glm::make_mat3x4(who.rows[0]));
        }
    }
    return box;
}

void expect_same(const Box& box, const Model& model, const glm::mat4& place = glm::mat4(1)) {
    Box expected;
    for (const Mesh& mesh : model.meshes) {
        for (const std::uint32_t v : mesh.indices)
            expected.add(place * glm::vec4(mesh.positions[v], 1));
    }
    EXPECT_LT(glm::distance(box.min, expected.min) + glm::distance(box.max, expected.max), 1e-4);
}

const PopulacePlacement turned{{3, 4, 5}, {0, 0.6F, 0, 0.8F}, 2};
const glm::mat4 turned_matrix = Placement{{3, 4, 5}, {0.8F, 0, 0.6F, 0}, 2}.matrix();

}  // namespace

TEST(CCrowd, DescribesTheFile) {
    const Objects o;
    ASSERT_EQ(o.info.character_count, 3);
    const PopulaceCharacter& arm = o.info.characters[0];
    EXPECT_STREQ(arm.name, "arm");
    EXPECT_STREQ(arm.clips[1].name, "sway");
    EXPECT_EQ(arm.clips[1].duration, 2.0F);
    EXPECT_STREQ(arm.parts[arm.part_count - 1], "sword");
    EXPECT_STREQ(arm.sockets[arm.socket_count - 1], "tip");
    EXPECT_EQ(o.info.characters[1].encoding, POPULACE_ENCODING_VERTEX);
    EXPECT_STREQ(o.info.wardrobe.slots[0], "hand");
    EXPECT_STREQ(o.info.wardrobe.garments[0].variants[1], "green");
    EXPECT_EQ(o.info.face_columns, 2);
    const PopulaceMaterial& atlas = o.info.looks.materials[0];
    EXPECT_EQ(atlas.normal_map.image, POPULACE_NONE);
    EXPECT_EQ(bytes_at(o.info.looks.images[atlas.base_color_map.image].bytes, 4), "\x89PNG");

    const BakedCrowd baked = must(load_crowd(bytes_in(o.crowd_file)));
    EXPECT_THAT(std::vector(o.info.animation, o.info.animation + o.info.animation_words),
                baked.animation);
    EXPECT_THAT(std::vector(o.info.columns, o.info.columns + o.info.mesh.vertex_count),
                baked.columns);
    for (const Part& part : baked.characters[2].parts) {
        const std::uint32_t vertex = baked.mesh.indices[part.surfaces[0].first_index];
        EXPECT_EQ(o.info.flags[4 * vertex] != 0, part.name == "sword");
        EXPECT_EQ(o.info.variants[vertex], part.surfaces[0].variants);
    }
}

TEST(CCrowd, PalettesPoseTheMeshAsFreezeDoes) {
    const Objects o;
    const BakedCrowd baked = must(load_crowd(bytes_in(o.crowd_file)));
    PopulaceMember member = POPULACE_MEMBER_INIT;
    member.playback.time = 0.25F;
    const PopulaceMemberId id = o.add(member);
    ok(populace_crowd_move(o.crowd, &id, &turned, 1));
    ok(populace_crowd_advance(o.crowd, 0.5F, nullptr));
    expect_same(drawn_box(o), must(freeze(baked, 0, {0, 0.75F})), turned_matrix);

    // The elbow turns steadily, so a fade from 0.75 s to 0.25 s passes through the pose at 0.5 s.
    member.playback.speed = 0;
    ok(populace_crowd_set_speed(o.crowd, &id, 0));
    ok(populace_crowd_play(o.crowd, &id, &member.playback, 1));
    ok(populace_crowd_advance(o.crowd, 0.5F, nullptr));
    expect_same(drawn_box(o), must(freeze(baked, 0, {0, 0.5F})), turned_matrix);
    float left = 0;
    ok(populace_crowd_fade_left(o.crowd, &id, &left));
    EXPECT_FLOAT_EQ(left, 0.5F);

    glm::mat4 elbow;
    ok(populace_crowd_socket(o.crowd, &id, 1, &elbow[0][0]));
    const glm::vec3 along = glm::inverse(turned_matrix) * elbow[1];
    EXPECT_LT(glm::distance(along, glm::normalize(glm::vec3(-1, 1, 0))), 1e-3);

    float few[12];
    EXPECT_THAT(populace_crowd_write_palettes(o.crowd, few, 1, nullptr),
                FailsWith(POPULACE_SHORT_BUFFER, "1 matrices"));
}

TEST(CCrowd, AMemberKeepsWhatItIsGivenUntilItIsRemoved) {
    const Objects o;
    const PopulaceMember given{sizeof given, 0, turned, {1, 0.5F, -2, POPULACE_ENDING_HOLD},
                               {1, 2, 3},    1};
    const PopulaceMemberId ids[]{o.add(), o.add(given)};
    PopulaceMember got = POPULACE_MEMBER_INIT;
    ok(populace_crowd_get(o.crowd, &ids[1], &got));
    EXPECT_EQ(bytes_at(&got, 1), bytes_at(&given, 1));

    ok(populace_crowd_remove(o.crowd, &ids[1]));
    o.add();
    const PopulacePlacement places[]{turned, turned};
    EXPECT_THAT(populace_crowd_move(o.crowd, ids, places, 2),
                FailsWith(POPULACE_BAD_ARGUMENT, "item 1"));
    got.playback.ending = 2;
    EXPECT_THAT(populace_crowd_play(o.crowd, ids, &got.playback, 0),
                FailsWith(POPULACE_BAD_ARGUMENT, "no ending 2"));
    std::uint32_t clip = 0;
    EXPECT_THAT(populace_baked_crowd_find_clip(o.baked, 0, "swy", &clip),
                FailsWith(POPULACE_BAD_ARGUMENT, "sway"));
    EXPECT_THAT(populace_baked_crowd_find_clip(o.baked, 3, "sway", &clip),
                FailsWith(POPULACE_BAD_ARGUMENT, "no character 3"));
}

TEST(CCrowd, TheHostsThreadsGiveTheSameList) {
    std::string results[2];
    Jobs jobs;
    for (const PopulaceExecutor* executor :
         {&jobs.executor, static_cast<const PopulaceExecutor*>(nullptr)}) {
        const Objects o;
        PopulaceMember member = POPULACE_MEMBER_INIT;
        for (int i = 0; i < 10'000; ++i) member.playback.time = 0.001F * i, o.add(member);
        ok(populace_crowd_advance(o.crowd, 0.1F, executor));
        const PopulaceDrawList list = o.collect(executor);
        ASSERT_EQ(list.instance_count, 10'000);
        std::vector<float> palettes(12 * list.pose_count * o.info.pose_slots);
        ok(populace_crowd_write_palettes(o.crowd, palettes.data(), palettes.size() / 12, executor));
        results[executor == nullptr] = bytes_at(list.instances, list.instance_count) +
                                       bytes_at(list.order, list.order_count) +
                                       bytes_at(palettes.data(), palettes.size());
    }
    EXPECT_GT(jobs.tasks, 100);
    EXPECT_TRUE(results[0] == results[1]);
}

TEST(CCrowd, AnOutfitIsWornByAMemberAndByAnAvatar) {
    Objects o;
    const BakedCrowd baked = must(load_crowd(bytes_in(o.crowd_file)));
    PopulaceMember member = POPULACE_MEMBER_INIT;
    member.placement = turned;
    member.playback.time = 0.4F;
    ok(populace_baked_crowd_find_wearer(o.baked, o.outfit, 2, &member.character));
    const PopulaceMemberId id = o.add(member);
    ok(populace_avatar_move(o.avatar, &turned));
    ok(populace_avatar_play(o.avatar, &member.playback));
    for (const std::string garment : {"none", "sword:green"}) {
        Outfit outfit = must(default_outfit(baked.wardrobe));
        must(wear(baked.wardrobe, "hand", garment, outfit));
        const Model expected = must(freeze(baked, outfit, {0, 0.4F}));
        ok(populace_baked_crowd_wear(o.baked, "hand", garment.c_str(), o.outfit, 2));
        ok(populace_crowd_dress(o.crowd, &id, o.outfit, 2));
        expect_same(drawn_box(o), expected, turned_matrix);
        PopulaceChoice worn[2];
        ok(populace_crowd_get_outfit(o.crowd, &id, worn, 2));
        EXPECT_EQ(bytes_at(worn, 2), bytes_at(o.outfit, 2));

        ok(populace_avatar_dress(o.avatar, o.outfit, 2));
        for (const std::uint32_t mode : {POPULACE_DRESS_SHARED, POPULACE_DRESS_MERGED}) {
            ok(populace_avatar_set_mode(o.avatar, mode));
            PopulaceAvatarPose pose = POPULACE_AVATAR_POSE_INIT;
            ok(populace_avatar_pose(o.avatar, &pose));
            EXPECT_EQ(pose.piece_count, mode == POPULACE_DRESS_SHARED && garment != "none" ? 2 : 1);
            Box box;
            for (const PopulacePiece& piece : std::span(pose.pieces, pose.piece_count)) {
                const PopulaceSubmesh& all = piece.submeshes[0];
                EXPECT_EQ(all.material, 0);
                for (const auto v :
                     std::span(piece.mesh.indices + all.first_index, all.index_count))
                    box.add(skinned(piece.mesh, v,
                                    [&](int j) { return glm::make_mat4(piece.joints + 16 * j); }));
            }
            expect_same(box, expected, turned_matrix);
        }
    }
    glm::mat4 hands[2];
    ok(populace_crowd_socket(o.crowd, &id, 2, &hands[0][0][0]));
    ok(populace_avatar_socket(o.avatar, 2, &hands[1][0][0]));
    EXPECT_LT(glm::distance(hands[0][3], hands[1][3]), 1e-4);
}

TEST(CCrowd, OutfitsNeedRoomAndAWardrobe) {
    Objects o;
    const auto too_short = FailsWith(POPULACE_SHORT_BUFFER, "are needed");
    EXPECT_THAT(populace_baked_crowd_default_outfit(o.baked, nullptr, o.outfit, 1), too_short);
    EXPECT_THAT(populace_avatar_dress(o.avatar, o.outfit, 1), too_short);
    EXPECT_THAT(populace_baked_crowd_random_outfits(o.baked, o.everything, 2, 1, o.outfit, 3),
                too_short);
    EXPECT_THAT(populace_baked_crowd_default_outfit(o.walker, nullptr, o.outfit, 2),
                FailsWith(POPULACE_BAD_ARGUMENT, "no outfits"));
    o.outfit[1].index = 9;
    EXPECT_EQ(populace_avatar_dress(o.avatar, o.outfit, 2), POPULACE_BAD_ARGUMENT);

    const std::vector<glm::vec3> places{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}};
    PopulaceChoice choices[8];
    ok(populace_baked_crowd_random_outfits(o.baked, &places[0].x, 4, 5, choices, 8));
    const auto outfits =
        must(random_outfits(must(load_crowd(bytes_in(o.crowd_file))).wardrobe, places, 5));
    for (std::size_t i = 0; i < 4; ++i)
        EXPECT_EQ(bytes_at(&choices[2 * i + 1], 1), bytes_at(outfits[i].slots.data(), 1));
}

TEST(CMap, GivesItsBuildingsLightAndPeople) {
    const Objects o;
    const Map map = must(load_map(bytes_in(o.map_file)));
    PopulaceMapInfo info = POPULACE_MAP_INFO_INIT;
    ok(populace_map_info(o.map, &info));
    EXPECT_STREQ(info.cast, "../casts/people.glb");
    EXPECT_STREQ(info.cameras[0].name, "top");
    EXPECT_EQ(info.cameras[0].eye[1], 90);
    EXPECT_EQ(glm::make_vec3(info.sky_color), map.lighting.sky_color);
    EXPECT_EQ(glm::make_vec2(info.wind_velocity), map.wind.velocity);
    ASSERT_EQ(info.building_count, 1);
    EXPECT_STREQ(info.buildings[0].model, "buildings/hut.glb");
    const PopulaceFootprint& hut = *info.buildings[0].footprint;
    EXPECT_EQ(hut.position[2], -42);
    EXPECT_THAT(std::vector(hut.cells, hut.cells + 2 * hut.count), ElementsAre(0, 0, -1, 0));
    PopulaceFootprintId footprint;
    ok(populace_field_add_footprint(o.field, &hut, &footprint));

    std::vector<PopulaceMemberId> ids(info.member_count);
    PopulaceCrowd crowd{};
    EXPECT_EQ(populace_map_populate(o.map, o.walker, ids.data(), 1, &crowd), POPULACE_SHORT_BUFFER);
    ok(populace_map_populate(o.map, o.walker, ids.data(), ids.size(), &crowd));
    ok(populace_baked_crowd_destroy(o.walker));
    PopulaceMember before = POPULACE_MEMBER_INIT;
    PopulaceMember after = POPULACE_MEMBER_INIT;
    ok(populace_crowd_get(crowd, &ids.back(), &before));
    ok(populace_crowd_advance(crowd, 1, nullptr));
    ok(populace_crowd_get(crowd, &ids.back(), &after));
    EXPECT_GT(glm::distance(glm::make_vec3(before.placement.position),
                            glm::make_vec3(after.placement.position)),
              0.1F);
    ok(populace_crowd_destroy(crowd));
}

}  // namespace populace::test
