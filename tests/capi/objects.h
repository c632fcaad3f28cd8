#pragma once

#include <atomic>
#include <fstream>
#include <sstream>
#include <thread>

#include <glm/gtc/type_ptr.hpp>

#include "populace/load.h"
#include "populace/populace.h"
#include "support/testing.h"

namespace populace::test {

inline void ok(PopulaceStatus status) {
    if (status != POPULACE_OK) throw std::runtime_error(populace_last_error());
}

/// Holds for a call that failed with that status, and whose message has those words.
MATCHER_P2(FailsWith, status, words, "") {
    *result_listener << "and the message is: " << populace_last_error();
    return arg == status && std::string(populace_last_error()).find(words) != std::string::npos;
}

inline std::string frozen(const std::string& name) {
    std::ostringstream bytes;
    bytes << std::ifstream(POPULACE_SOURCE_DIR "/tests/" + name, std::ios::binary).rdbuf();
    return bytes.str();
}

inline std::span<const std::byte> bytes_in(const std::string& text) {
    return std::as_bytes(std::span(text));
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

/// The frozen map, with the frozen crowd's arms for its people.
inline std::string map_of_arms() {
    return replaced(replaced(frozen("world/map_v1.json"), "\"person\"", "\"arm\""), "\"walk\"",
                    "\"go\"");
}

/// One object of each type, from the frozen files.
struct Objects {
    Objects() {
        ok(populace_baked_crowd_load(crowd_file.data(), crowd_file.size(), &baked));
        ok(populace_baked_crowd_load(walker_file.data(), walker_file.size(), &walker));
        ok(populace_baked_crowd_info(baked, &info));
        ok(populace_crowd_create(baked, 20'000, &crowd));
        ok(populace_baked_crowd_default_outfit(baked, nullptr, outfit, 2));
        ok(populace_avatar_create(baked, outfit, 2, &avatar));
        ok(populace_field_load(field_file.data(), field_file.size(), nullptr, &field));
        ok(populace_plant_model_load(plant_file.data(), plant_file.size(), &plant));
        ok(populace_map_load(map_file.data(), map_file.size(), &map));
        section.shape = POPULACE_SECTION_RECTANGLE;
        ok(populace_profile_create(&section, &profile));
        ok(populace_sweeper_create(&sweeper));
    }

    Objects(const Objects&) = delete;

    /// A test may have destroyed some already.
    ~Objects() {
        populace_baked_crowd_destroy(baked);
        populace_baked_crowd_destroy(walker);
        populace_crowd_destroy(crowd);
        populace_avatar_destroy(avatar);
        populace_field_destroy(field);
        populace_plant_model_destroy(plant);
        populace_map_destroy(map);
        populace_profile_destroy(profile);
        populace_sweeper_destroy(sweeper);
    }

    PopulaceMemberId add(const PopulaceMember& member = POPULACE_MEMBER_INIT) const {
        PopulaceMemberId id;
        ok(populace_crowd_add(crowd, &member, &id));
        return id;
    }

    PopulaceDrawList collect(const PopulaceExecutor* executor = nullptr) const {
        PopulaceDrawList list = POPULACE_DRAW_LIST_INIT;
        ok(populace_crowd_collect(crowd, everything, 1, nullptr, executor, &list));
        return list;
    }

    const std::string crowd_file = frozen("load/crowd_v1.glb");
    const std::string walker_file = frozen("load/crowd_v1_lods.glb");
    const std::string field_file = frozen("load/field_v1.foliage");
    const std::string plant_file = frozen("load/plant_v1.glb");
    const std::string map_file = map_of_arms();
    const float everything[16]{};

    PopulaceBakedCrowd baked{};
    PopulaceBakedCrowd walker{};
    PopulaceCrowd crowd{};
    PopulaceAvatar avatar{};
    PopulaceField field{};
    PopulacePlantModel plant{};
    PopulaceMap map{};
    PopulaceProfile profile{};
    PopulaceSweeper sweeper{};

    PopulaceBakedCrowdInfo info = POPULACE_BAKED_CROWD_INFO_INIT;
    PopulaceSection section = POPULACE_SECTION_INIT;
    PopulaceChoice outfit[2]{};
};

/// A host's job system of four threads, which counts its tasks.
struct Jobs {
    static void run(void* user, std::size_t count, PopulaceTask task, void* context) {
        static_cast<Jobs*>(user)->tasks += count;
        std::atomic<std::size_t> next = 0;
        std::vector<std::jthread> threads;
        threads.reserve(4);
        for (std::uint32_t worker = 0; worker < 4; ++worker) {
            threads.emplace_back([&, worker] {
                for (std::size_t i = next++; i < count; i = next++) task(context, i, worker);
            });
        }
    }

    std::size_t tasks = 0;
    const PopulaceExecutor executor{sizeof executor, 4, run, this};
};

template <class T>
std::string bytes_at(const T* items, std::size_t count) {
    return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

}  // namespace populace::test
