#include <array>
#include <random>

#include <fmt/format.h>

#include "core/random.h"
#include "populace/model_files.h"
#include "samples/write_village.h"
#include "workloads.h"

namespace populace::bench {
namespace {

constexpr float walker_gap = 2.4F;

float side_for(std::uint32_t count) {
    return walker_gap * std::ceil(std::sqrt(static_cast<float>(count)));
}

/// A square of walkers on winding lanes with a point every 2 m, each at a pace of its own.
Crowd walkers(const BakedCrowd& baked, const char* clip, std::uint32_t count) {
    Crowd crowd = must(Crowd::create(baked, count));
    const float side = side_for(count);
    const auto lanes = static_cast<std::uint32_t>(std::lround(side / walker_gap));
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
        std::vector<glm::vec3> points;
        for (int p = 0; p <= static_cast<int>(side / 2); ++p) {
            const float x = 2.0F * static_cast<float>(p) - side / 2;
            points.emplace_back(
                x, std::sin(x / 70),
                walker_gap * static_cast<float>(lane) - side / 2 + 9 * std::sin(x / 40));
        }
        must(crowd.add_lane(points, false));
    }
    std::vector<MemberId> ids;
    std::vector<glm::vec3> places;
    for (std::uint32_t i = 0; i < count; ++i) {
        Random random(1, i);
        const std::uint32_t character = random.below(baked.characters.size());
        const Playback playback{must(baked.characters[character].find_clip(clip)),
                                random.between(0.0F, 4.0F), random.between(0.8F, 1.2F)};
        ids.push_back(must(crowd.add({character, {}, playback})));
        must(crowd.follow(ids.back(), i / lanes, walker_gap * static_cast<float>(i % lanes)));
        places.push_back(must(crowd.get(ids.back())).placement.position);
    }
    if (baked.wardrobe.bodies.empty()) return crowd;
    const std::vector<Outfit> outfits = must(random_outfits(baked.wardrobe, places, 1));
    for (std::uint32_t i = 0; i < count; ++i) must(crowd.dress(ids[i], outfits[i]));
    return crowd;
}

/// The CPU's share of a frame, seen from the square's edge: walk, cull, choose levels and sort.
void update(benchmark::State& state, Crowd crowd) {
    const float side = side_for(static_cast<std::uint32_t>(crowd.size()));
    const Camera camera{{0, 20, side / 2}, {0, 0, 0}, 1.0F, 1.0F, 2 * side};
    const glm::mat4 view = camera.to_clip(16.0F / 9);
    DrawList list;
    const auto frame = [&] {
        crowd.advance(1.0F / 60, pool());
        must(crowd.collect({&view, 1}, list, pool(), {camera.eye, 2 * std::tan(0.5F) / 1080}));
    };
    frame();
    for ([[maybe_unused]] auto iteration : state) frame();
    state.counters["work"] = static_cast<double>(crowd.size());
    state.counters["seen"] = static_cast<double>(list.instances.size());
    state.counters["poses"] = static_cast<double>(list.poses.size());
    state.counters["entries"] = static_cast<double>(list.order.size());
}

template <std::uint32_t count>
void update_adventurers(benchmark::State& state) {
    update(state, walkers(adventurers(), "Walking_A", count));
}

void update_villagers(benchmark::State& state) {
    static const BakedCrowd baked = [] {
        const std::filesystem::path folder =
            std::filesystem::temp_directory_path() /
            fmt::format("populace-bench-{}", std::random_device()());
        const std::array wardrobe{folder / "wardrobe.json"};
        must(samples::write_village(samples::village_wardrobe(folder), wardrobe[0]));
        Warnings warnings;
        Result<BakedCrowd> made =
            bake_files(wardrobe, folder / "crowd.glb", pool(), warnings, {.bake = {.lods = true}});
        std::filesystem::remove_all(folder);
        return must(std::move(made));
    }();
    update(state, walkers(baked, "walk", 100'000));
}

}  // namespace

void add_walk_benchmarks() {
    add("update/100k", update_adventurers<100'000>);
    add("update/1M", update_adventurers<1'000'000>);
    add("update/100k-dressed", update_villagers);
}

}  // namespace populace::bench
