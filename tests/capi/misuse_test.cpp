#include <set>
#include <tuple>

#include "capi/objects.h"
#include "core/random.h"

namespace populace::test {
namespace {

template <class T>
concept handle = std::is_pointer_v<T> && std::is_class_v<std::remove_pointer_t<T>> && !requires {
    sizeof(std::remove_pointer_t<T>);
};

template <class T>
concept carries_size = requires(T pointer) {
    pointer->size + 1;
};

/// Spoils each argument of a call in turn, and then makes it as it is.
class Spoiler {
public:
    explicit Spoiler(const Objects& objects) : objects_(objects) {
        ok(populace_sweeper_create(&stale_));
        ok(populace_sweeper_destroy(stale_));
    }

    /// `optional` has the positions of the pointers that may be null, from 0.
    template <class... Parameters>
    void call(const char* name, const std::set<std::size_t>& optional,
              PopulaceStatus (*function)(Parameters...),
              std::type_identity_t<Parameters>... given) {
        SCOPED_TRACE(name);
        called.insert(name);
        const std::tuple good(given...);
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (spoil(std::get<Index>(good), optional.contains(Index),
                   [&](auto value) {
                       auto bad = good;
                       std::get<Index>(bad) = value;
                       return std::apply(function, bad);
                   }),
             ...);
        }
        (std::index_sequence_for<Parameters...>{});
        EXPECT_EQ(function(given...), POPULACE_OK) << populace_last_error();
    }

    std::set<std::string> called{"populace_version", "populace_last_error"};

private:
    template <class T>
    void spoil(T good, bool optional, const auto& call_with) {
        if constexpr (handle<T>) {
            const void* other = objects_.map;
            if (other == good) other = objects_.field;
            EXPECT_THAT(call_with(T{}), FailsWith(POPULACE_BAD_HANDLE, "is null"));
            EXPECT_THAT(call_with(T(stale_)), FailsWith(POPULACE_BAD_HANDLE, "destroyed"));
            EXPECT_THAT(call_with(T(this)), FailsWith(POPULACE_BAD_HANDLE, "never made"));
            EXPECT_THAT(call_with(T(other)), FailsWith(POPULACE_BAD_HANDLE, "names a"));
        } else if constexpr (std::is_pointer_v<T>) {
            if (!optional) {
                EXPECT_THAT(call_with(T{}), FailsWith(POPULACE_BAD_ARGUMENT, "is null"));
            }
            if constexpr (carries_size<T>) {
                auto copy = *good;
                copy.size = 0;
                EXPECT_THAT(call_with(&copy), FailsWith(POPULACE_BAD_ARGUMENT, "_INIT"));
                copy.size = sizeof copy + 8;
                EXPECT_THAT(call_with(&copy), FailsWith(POPULACE_BAD_ARGUMENT, "update"));
            }
        }
    }

    const Objects& objects_;
    PopulaceSweeper stale_{};
};

#define SPOIL(name, optional, ...) \
    spoiler.call("populace_" #name, optional, populace_##name, __VA_ARGS__)
#define BUT(...) (std::set<std::size_t>{__VA_ARGS__})

void spoil_outfits(Objects& o, Spoiler& spoiler) {
    std::uint32_t index = 0;
    float matrix[16];
    const PopulacePlacement placement = POPULACE_PLACEMENT_INIT;
    const PopulacePlayback playback = POPULACE_PLAYBACK_INIT;
    PopulaceAvatarPose pose = POPULACE_AVATAR_POSE_INIT;
    PopulaceBakedCrowd baked{};
    PopulaceAvatar avatar{};
    SPOIL(baked_crowd_load, BUT(), o.crowd_file.data(), o.crowd_file.size(), &baked);
    SPOIL(baked_crowd_info, BUT(), o.baked, &o.info);
    SPOIL(baked_crowd_find_character, BUT(), baked, "clad", &index);
    SPOIL(baked_crowd_find_clip, BUT(), baked, 0, "sway", &index);
    SPOIL(baked_crowd_find_part, BUT(), baked, 0, "sword", &index);
    SPOIL(baked_crowd_find_socket, BUT(), baked, 0, "hand", &index);
    SPOIL(baked_crowd_default_outfit, BUT(1), baked, "arm", o.outfit, 2);
    SPOIL(baked_crowd_wear, BUT(), baked, "hand", "sword", o.outfit, 2);
    SPOIL(baked_crowd_random_outfits, BUT(), baked, o.everything, 1, 7, o.outfit, 2);
    SPOIL(baked_crowd_find_wearer, BUT(), baked, o.outfit, 2, &index);
    SPOIL(avatar_create, BUT(), baked, o.outfit, 2, &avatar);
    SPOIL(baked_crowd_destroy, BUT(), baked);
    SPOIL(avatar_dress, BUT(), avatar, o.outfit, 2);
    SPOIL(avatar_set_mode, BUT(), avatar, POPULACE_DRESS_MERGED);
    SPOIL(avatar_move, BUT(), avatar, &placement);
    SPOIL(avatar_play, BUT(), avatar, &playback);
    SPOIL(avatar_advance, BUT(), avatar, 0.1F);
    SPOIL(avatar_socket, BUT(), avatar, 0, matrix);
    SPOIL(avatar_pose, BUT(), avatar, &pose);
    SPOIL(avatar_destroy, BUT(), avatar);
}

void spoil_crowds(Objects& o, Spoiler& spoiler) {
    const Jobs jobs;
    std::uint32_t number = 0;
    float floats[12 * 9]{0, 0, 0, 5, 0, 0};
    PopulaceMember member = POPULACE_MEMBER_INIT;
    member.character = 2;
    PopulaceMemberId id{};
    PopulaceBox box{};
    const PopulaceCrowdDetail detail = POPULACE_CROWD_DETAIL_INIT;
    PopulaceDrawList list = POPULACE_DRAW_LIST_INIT;
    PopulaceCrowd crowd{};
    SPOIL(crowd_create, BUT(), o.baked, 4, &crowd);
    SPOIL(crowd_add, BUT(1), crowd, &member, &id);
    SPOIL(crowd_size, BUT(), crowd, &number);
    EXPECT_EQ(number, 1) << "a call that is refused changes nothing";
    SPOIL(crowd_get, BUT(), crowd, &id, &member);
    SPOIL(crowd_add_lane, BUT(), crowd, floats, 2, 0, &number);
    SPOIL(crowd_follow, BUT(), crowd, &id, number, 1.0);
    SPOIL(crowd_move, BUT(), crowd, &id, &member.placement, 1);
    SPOIL(crowd_play, BUT(), crowd, &id, &member.playback, 0.2F);
    SPOIL(crowd_fade_left, BUT(), crowd, &id, floats);
    SPOIL(crowd_set_speed, BUT(), crowd, &id, 2.0F);
    SPOIL(crowd_set_tint, BUT(), crowd, &id, member.tint);
    SPOIL(crowd_set_face, BUT(), crowd, &id, 1);
    SPOIL(crowd_show_part, BUT(), crowd, &id, 0, 1);
    SPOIL(crowd_dress, BUT(), crowd, &id, o.outfit, 2);
    SPOIL(crowd_get_outfit, BUT(), crowd, &id, o.outfit, 2);
    SPOIL(crowd_advance, BUT(2), crowd, 0.1F, &jobs.executor);
    SPOIL(crowd_socket, BUT(), crowd, &id, 0, floats);
    SPOIL(crowd_bounds, BUT(), crowd, &box);
    SPOIL(crowd_collect, BUT(3, 4), crowd, o.everything, 1, &detail, &jobs.executor, &list);
    SPOIL(crowd_write_palettes, BUT(3), crowd, floats, 9, &jobs.executor);
    SPOIL(crowd_remove, BUT(), crowd, &id);
    SPOIL(crowd_destroy, BUT(), crowd);

    PopulaceMap map{};
    PopulaceMapInfo info = POPULACE_MAP_INFO_INIT;
    SPOIL(map_load, BUT(), o.map_file.data(), o.map_file.size(), &map);
    SPOIL(map_info, BUT(), o.map, &info);
    SPOIL(map_populate, BUT(2), o.map, o.walker, nullptr, 0, &crowd);
    ok(populace_crowd_destroy(crowd));
    ok(populace_map_destroy(map));
    SPOIL(map_destroy, BUT(), o.map);
}

void spoil_fields(Objects& o, Spoiler& spoiler) {
    Jobs jobs;
    std::uint32_t count = 0;
    float floats[20]{};
    const double position[3]{};
    std::vector<std::uint8_t> texels(4 * POPULACE_WIND_SIDE * POPULACE_WIND_SIDE);
    std::vector<PopulacePlantRange> ranges(325);
    PopulaceFieldInfo info = POPULACE_FIELD_INFO_INIT;
    PopulacePlantModelInfo model = POPULACE_PLANT_MODEL_INFO_INIT;
    const PopulaceFieldView view = POPULACE_FIELD_VIEW_INIT;
    PopulacePlantList list = POPULACE_PLANT_LIST_INIT;
    PopulaceCell cell = POPULACE_CELL_INIT;
    const PopulaceFootprint footprint = POPULACE_FOOTPRINT_INIT;
    PopulaceFootprintId id{};
    PopulaceField field{};
    PopulacePlantModel plant{};
    SPOIL(field_load, BUT(2), o.field_file.data(), o.field_file.size(), &jobs.executor, &field);
    SPOIL(field_info, BUT(), field, &info);
    SPOIL(plant_model_load, BUT(), o.plant_file.data(), o.plant_file.size(), &plant);
    SPOIL(plant_model_info, BUT(), plant, &model);
    SPOIL(field_set_levels, BUT(), field, 0, model.levels, model.level_count);
    SPOIL(plant_model_destroy, BUT(), plant);
    SPOIL(wind_image, BUT(), texels.data(), texels.size());
    SPOIL(field_collect, BUT(1, 2), field, &view, &jobs.executor, &list);
    SPOIL(field_write_matrices, BUT(4), field, 0, 1, floats, floats + 16);
    SPOIL(field_cull, BUT(1), field, &view, ranges.data(), ranges.size(), &count);
    SPOIL(field_thinning, BUT(1), field, &view, 0, floats);
    SPOIL(field_cell, BUT(), field, 0, &cell);
    SPOIL(field_reserve_footprints, BUT(), field, 4, 8);
    SPOIL(field_add_footprint, BUT(), field, &footprint, &id);
    SPOIL(field_move_footprint, BUT(), field, &id, position, 1.0F);
    SPOIL(field_remove_footprint, BUT(), field, &id);
    SPOIL(field_destroy, BUT(), field);
}

void spoil_sweeps(Objects& o, Spoiler& spoiler) {
    Jobs jobs;
    const PopulaceCurvePoint path[]{{{0, 0, 0}, 0, 1, 0}, {{5, 0, 0}, 0, 1, 0}};
    PopulaceProfileInfo info = POPULACE_PROFILE_INFO_INIT;
    const PopulaceSweepOptions options = POPULACE_SWEEP_OPTIONS_INIT;
    PopulaceSweepPlan plan = POPULACE_SWEEP_PLAN_INIT;
    std::vector<std::uint32_t> indices(999);
    const PopulaceSweepBuffers buffers{
        .size = sizeof buffers, .index_capacity = 999, .indices = indices.data()};
    const PopulacePropOptions props = POPULACE_PROP_OPTIONS_INIT;
    PopulacePlacement place{};
    std::uint32_t count = 0;
    PopulaceProfile profile{};
    PopulaceSweeper sweeper{};
    SPOIL(profile_create, BUT(), &o.section, &profile);
    SPOIL(profile_info, BUT(), profile, &info);
    SPOIL(sweeper_create, BUT(), &sweeper);
    SPOIL(sweeper_plan, BUT(4), sweeper, profile, path, 2, &options, &plan);
    SPOIL(profile_destroy, BUT(), profile);
    SPOIL(sweeper_write, BUT(2), sweeper, &buffers, &jobs.executor);
    SPOIL(sweeper_place_props, BUT(1), sweeper, &props, &place, 1, &count);
    SPOIL(sweeper_destroy, BUT(), sweeper);
}

/// Loads and destroys.
template <class Handle>
PopulaceStatus status_of(PopulaceStatus (*load)(const void*, std::size_t, Handle*),
                         PopulaceStatus (*destroy)(Handle), const std::string& file) {
    auto made = Handle(&file);
    const PopulaceStatus status = load(file.data(), file.size(), &made);
    EXPECT_EQ(made != nullptr, status == POPULACE_OK);
    return status == POPULACE_OK ? destroy(made) : status;
}

PopulaceStatus open_crowd(const std::string& file) {
    return status_of(populace_baked_crowd_load, populace_baked_crowd_destroy, file);
}

PopulaceStatus open_plant(const std::string& file) {
    return status_of(populace_plant_model_load, populace_plant_model_destroy, file);
}

PopulaceStatus open_map(const std::string& file) {
    return status_of(populace_map_load, populace_map_destroy, file);
}

PopulaceStatus open_field(const std::string& file) {
    const auto load = [](const void* bytes, std::size_t count, PopulaceField* out) {
        return populace_field_load(bytes, count, nullptr, out);
    };
    return status_of(+load, populace_field_destroy, file);
}

}  // namespace

TEST(CMisuse, EveryCallRefusesBadHandlesNullPointersAndWrongSizes) {
    Objects objects;
    Spoiler spoiler(objects);
    spoil_outfits(objects, spoiler);
    spoil_fields(objects, spoiler);
    spoil_sweeps(objects, spoiler);
    spoil_crowds(objects, spoiler);
    std::istringstream promised(frozen("capi/promised.txt"));
    std::set<std::string> functions;
    for (std::string line; std::getline(promised, line);) {
        if (!line.starts_with("POPULACE_API")) continue;
        const std::size_t name = line.find("populace_");
        functions.insert(line.substr(name, line.find('(') - name));
    }
    EXPECT_EQ(spoiler.called, functions);
}

TEST(CMisuse, IdsOfAnotherObjectAndWildNumbersAreRefused) {
    const Objects one;
    const Objects other;
    const PopulaceMemberId members[]{one.add(), other.add(), {}};
    PopulaceFootprint house = POPULACE_FOOTPRINT_INIT;
    PopulaceFootprintId footprints[3]{};
    ok(populace_field_add_footprint(one.field, &house, &footprints[0]));
    ok(populace_field_add_footprint(other.field, &house, &footprints[1]));
    for (const int i : {2, 1, 0}) {
        const PopulaceStatus expected = i == 0 ? POPULACE_OK : POPULACE_BAD_ARGUMENT;
        EXPECT_EQ(populace_crowd_remove(one.crowd, &members[i]), expected);
        EXPECT_EQ(populace_field_remove_footprint(one.field, &footprints[i]), expected);
    }

    const float nans[16]{std::nanf("")};
    house.shape = POPULACE_FOOTPRINT_POLYGON, house.corners = one.everything, house.count = -1;
    EXPECT_THAT(populace_field_add_footprint(one.field, &house, footprints),
                FailsWith(POPULACE_BAD_ARGUMENT, "the limit"));
    PopulaceDrawList list = POPULACE_DRAW_LIST_INIT;
    const auto not_finite = FailsWith(POPULACE_BAD_ARGUMENT, "NaN");
    EXPECT_THAT(populace_crowd_collect(one.crowd, nans, 1, nullptr, nullptr, &list), not_finite);
    EXPECT_THAT(populace_crowd_advance(one.crowd, nans[0], nullptr), not_finite);
    EXPECT_THAT(populace_avatar_advance(one.avatar, nans[0]), not_finite);
}

TEST(CMisuse, AMessageIsAlwaysText) {
    const Objects o;
    std::uint32_t index = 0;
    EXPECT_THAT(populace_baked_crowd_find_character(o.baked, "é路😀\xFF\xC3 \xED\xA0\x80", &index),
                FailsWith(POPULACE_BAD_ARGUMENT, "é路😀?\? ?\?\?"));
}

TEST(CMisuse, DamagedFilesAreRefusedOrHarmless) {
    const Objects o;
    const std::pair<PopulaceStatus (*)(const std::string&), std::string> kinds[]{
        {open_crowd, o.walker_file},
        {open_field, o.field_file},
        {open_plant, o.plant_file},
        {open_map, o.map_file}};
    for (const auto& [open, file] : kinds) {
        for (const auto& [other, foreign] : kinds)
            EXPECT_EQ(open(foreign), other == open ? POPULACE_OK : POPULACE_BAD_FILE);
        for (std::size_t size = 0; size + 2 < file.size(); size += 211)
            EXPECT_EQ(open(file.substr(0, size)), POPULACE_BAD_FILE) << size;
        for (std::uint64_t seed = 0; seed < 150; ++seed) {
            Random random(seed, 0);
            std::string damaged = file;
            const std::size_t at = damaged.find_first_of(
                "0123456789", random.below(std::min<std::size_t>(file.size(), 4000)));
            if (at != std::string::npos) damaged[at] = "0123456789-\xFF"[random.below(12)];
            EXPECT_THAT(open(damaged), ::testing::AnyOf(POPULACE_OK, POPULACE_BAD_FILE))
                << populace_last_error();
        }
    }
}

TEST(CMisuse, NewerFilesAreRefusedByName) {
    const Objects o;
    const auto newer = FailsWith(POPULACE_BAD_FILE, "version 2");
    EXPECT_THAT(open_crowd(replaced(o.crowd_file, "\"version\":1", "\"version\":2")), newer);
    EXPECT_THAT(open_plant(replaced(o.plant_file, "Version\":1", "Version\":2")), newer);
    EXPECT_THAT(open_map(replaced(o.map_file, "\"version\":1", "\"version\":2")), newer);
    EXPECT_THAT(open_field(replaced(o.field_file, "\x10\x01", "\x10\x02")), newer);
}

TEST(CMisuse, AnExecutorThatBreaksItsContractIsAnError) {
    Objects o;
    for (int i = 0; i < 20'000; ++i) o.add();
    const auto advance = [&](decltype(PopulaceExecutor::run) run, std::uint32_t workers = 2) {
        const PopulaceExecutor executor{sizeof executor, workers, run, &o};
        return populace_crowd_advance(o.crowd, 0.1F, &executor);
    };
    const auto idle = [](void*, std::size_t, PopulaceTask, void*) {};
    EXPECT_THAT(advance(nullptr), FailsWith(POPULACE_BAD_ARGUMENT, "is null"));
    EXPECT_THAT(advance(idle, 0), FailsWith(POPULACE_BAD_ARGUMENT, "0 workers"));
    EXPECT_THAT(advance(idle), FailsWith(POPULACE_BAD_ARGUMENT, "ran 0 of"));
    EXPECT_THAT(advance([](void*, std::size_t, PopulaceTask task, void* c) { task(c, 0, 2); }),
                FailsWith(POPULACE_BAD_ARGUMENT, "worker 2 of 2"));
    EXPECT_THAT(advance([](void*, std::size_t n, PopulaceTask task, void* c) { task(c, n, 0); }),
                FailsWith(POPULACE_BAD_ARGUMENT, "ran task"));

    const auto meddle = [](void* user, std::size_t count, PopulaceTask task, void* context) {
        PopulaceCrowd crowd = static_cast<Objects*>(user)->crowd;
        EXPECT_THAT(populace_crowd_advance(crowd, 0.1F, nullptr),
                    FailsWith(POPULACE_BUSY, "in another call"));
        EXPECT_EQ(populace_crowd_destroy(crowd), POPULACE_OK);
        for (std::size_t i = 0; i < count; ++i) task(context, i, 0);
    };
    EXPECT_EQ(advance(meddle), POPULACE_OK) << "the crowd outlasts the call";
    EXPECT_THAT(advance(idle), FailsWith(POPULACE_BAD_HANDLE, "destroyed"));
}

TEST(CMisuse, ThreadsShareABakedCrowdAndKeepTheirOwnErrors) {
    const Objects o;
    PopulaceBakedCrowd fresh{};
    ok(populace_baked_crowd_load(o.crowd_file.data(), o.crowd_file.size(), &fresh));
    const auto work = [&](const std::string& name) {
        for (int i = 0; i < 50; ++i) {
            PopulaceAvatar avatar{};
            std::uint32_t index = 0;
            EXPECT_EQ(populace_avatar_create(fresh, o.outfit, 2, &avatar), POPULACE_OK);
            const PopulaceStatus status =
                populace_baked_crowd_find_character(fresh, name.c_str(), &index);
            EXPECT_EQ(populace_avatar_destroy(avatar), POPULACE_OK);
            EXPECT_THAT(status, FailsWith(POPULACE_BAD_ARGUMENT, name));
        }
    };
    {
        const std::jthread first(work, "first name");
        const std::jthread second(work, "second name");
    }
    ok(populace_baked_crowd_destroy(fresh));
}

}  // namespace populace::test
