#include <algorithm>
#include <array>
#include <random>

#include <fmt/format.h>

#include "core/random.h"
#include "crowd/layout.h"
#include "populace/pipelines.h"
#include "render/frame.h"
#include "samples/write_village.h"
#include "workloads.h"

namespace populace::bench {
namespace {

constexpr std::uint32_t crowd_size = 400;
constexpr RendererOptions plain{.width = 1280, .height = 720, .samples = 1, .shadow_side = 0};
const Camera overview{{0.0F, 38.0F, 66.0F}, {0.0F, 0.0F, 3.0F}, 0.6F, 1.0F, 500.0F};

const BakedCrowd& adventurers() {
    static const BakedCrowd baked = [] {
        const std::array paths{adventurer("Knight"), adventurer("Barbarian"), adventurer("Mage"),
                               adventurer("Rogue")};
        Warnings warnings;
        return must(bake(must(read_sources(paths, pool(), warnings)), pool(), warnings));
    }();
    return baked;
}

/// A square of characters with every part, each playing some clip.
Crowd fill(const BakedCrowd& baked, std::uint32_t count, std::vector<MemberId>* ids = nullptr) {
    Crowd crowd = must(Crowd::create(baked, count));
    const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
    for (std::uint32_t i = 0; i < count; ++i) {
        Random random(1, i);
        const glm::vec2 cell =
            glm::vec2(glm::uvec2(i % side, i / side)) - static_cast<float>(side - 1) / 2;
        const auto character = static_cast<std::uint32_t>(i % baked.characters.size());
        const glm::quat heading = glm::angleAxis(random.between(-3.14F, 3.14F), glm::vec3(0, 1, 0));
        const std::uint32_t clip = random.below(baked.characters[character].clips.size());
        const MemberId id = must(crowd.add({character,
                                            {{2.4F * cell.x, 0.0F, 2.4F * cell.y}, heading},
                                            {clip, random.between(0.0F, 4.0F)}}));
        if (ids != nullptr) ids->push_back(id);
    }
    return crowd;
}

/// The usual method: every instance is one mesh of all the characters, on one skin.
struct Naive {
    BakedCrowd baked;
    std::string defines;  ///< Discard the fragments of the other characters.
};

Naive make_naive(const BakedCrowd& ours) {
    Naive naive{ours, {}};
    std::vector<std::uint32_t>& words = naive.baked.animation;
    const std::uint32_t joints = words[ours.characters[0].rig];
    const auto skin = static_cast<std::uint32_t>(words.size());
    words.resize(skin + 2 + joints * layout::entry_words + joints % 2);
    words[skin] = joints;

    std::string owner = "0u";
    for (Character& character : naive.baked.characters) {
        const Surface& last = character.parts.back().surfaces.back();
        const std::span indices(&ours.mesh.indices[character.parts[0].surfaces[0].first_index],
                                ours.mesh.indices.data() + last.first_index + last.index_count);
        const auto [first, end] = std::minmax_element(indices.begin(), indices.end());
        for (std::size_t k = *first * ours.mesh.influences; k < (*end + 1) * ours.mesh.influences;
             ++k) {
            const std::uint32_t* entry =
                &ours.animation[character.skin + 1 + ours.mesh.joints[k] * layout::entry_words];
            std::copy_n(entry, layout::entry_words,
                        &words[skin + 1 + entry[0] * layout::entry_words]);
            naive.baked.mesh.joints[k] = static_cast<std::uint16_t>(entry[0]);
        }
        owner += fmt::format(" + uint(gl_VertexID > {})", *end);
        character.skin = skin;
        character.parts = {
            {"all", "", {{0, 0, static_cast<std::uint32_t>(ours.mesh.indices.size()), true}}}};
    }
    naive.defines = fmt::format("#define HIDE_VERTEX(character) ({} != character)\n", owner);
    return naive;
}

FrameReport draw_once(Renderer& renderer, Crowd& crowd) {
    return must(renderer.draw(crowd, overview, {}, pool()));
}

FrameReport draw_once(render::Frame& frame, Crowd& crowd) {
    return must(frame.draw(&crowd, overview, {}, {}, pool()));
}

template <class Drawer>
void time_frames(benchmark::State& state, Drawer& drawer, Crowd& crowd) {
    FrameReport report = draw_once(drawer, crowd);
    if (report.members != crowd_size) throw std::runtime_error("some characters are out of view");
    for ([[maybe_unused]] auto iteration : state) {
        crowd.advance(1.0F / 60, pool());
        report = draw_once(drawer, crowd);
    }
    state.counters["work"] = crowd_size;
    state.counters["triangles"] = static_cast<double>(report.triangles);
    state.SetLabel(drawer.device());
}

void draw_crowd(benchmark::State& state) {
    Crowd crowd = fill(adventurers(), crowd_size);
    Renderer renderer = must(Renderer::create(adventurers(), plain));
    time_frames(state, renderer, crowd);
}

/// The comparison is fair only if both methods draw the same picture.
void check_same_picture(render::Frame& frame, Crowd& crowd) {
    Crowd twin = fill(adventurers(), crowd_size);
    Renderer renderer = must(Renderer::create(adventurers(), plain));
    must(renderer.draw(twin, overview, {}, pool()));
    draw_once(frame, crowd);
    const Image ours = renderer.picture();
    const Image theirs = frame.picture();
    std::size_t different = 0;
    for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
        if (glm::distance(glm::vec4(ours.pixels[i]), glm::vec4(theirs.pixels[i])) > 8.0F)
            ++different;
    }
    if (different > ours.pixels.size() / 1000) {
        throw std::runtime_error(fmt::format("{} pixels differ from draw/crowd", different));
    }
}

void draw_crowd_naive(benchmark::State& state) {
    const Naive naive = make_naive(adventurers());
    Crowd crowd = fill(naive.baked, crowd_size);
    render::Frame frame = must(render::Frame::create({&naive.baked}, plain, naive.defines));
    check_same_picture(frame, crowd);
    time_frames(state, frame, crowd);
}

/// The CPU's share of a frame: advance, cull and list the draws.
void update(benchmark::State& state, Crowd crowd) {
    const glm::mat4 view = Camera{{0, 20, 380}, {0, 0, 0}, 1.0F, 1.0F, 1000.0F}.to_clip(16.0F / 9);
    DrawList list;
    for ([[maybe_unused]] auto iteration : state) {
        crowd.advance(1.0F / 60, pool());
        must(crowd.collect({&view, 1}, list, pool()));
    }
    state.counters["work"] = static_cast<double>(crowd.size());
    state.counters["seen"] = static_cast<double>(list.instances.size());
}

void update_crowd(benchmark::State& state) {
    update(state, fill(adventurers(), 100'000));
}

void update_villagers(benchmark::State& state) {
    constexpr std::uint32_t count = 100'000;
    const std::filesystem::path folder = std::filesystem::temp_directory_path() /
                                         fmt::format("populace-bench-{}", std::random_device()());
    const std::array wardrobe{folder / "wardrobe.json"};
    must(samples::write_village(samples::village_wardrobe(folder), wardrobe[0]));
    Warnings warnings;
    const BakedCrowd baked = must(bake_files(wardrobe, folder / "crowd.glb", pool(), warnings));
    std::filesystem::remove_all(folder);
    std::vector<MemberId> ids;
    Crowd crowd = fill(baked, count, &ids);
    std::vector<glm::vec3> places;
    places.reserve(count);
    for (const MemberId id : ids) places.push_back(must(crowd.get(id)).placement.position);
    const std::vector<Outfit> outfits = must(random_outfits(baked.wardrobe, places, 1));
    for (std::uint32_t i = 0; i < count; ++i) must(crowd.dress(ids[i], outfits[i]));
    update(state, std::move(crowd));
}

}  // namespace

void add_draw_benchmarks() {
    add("draw/crowd", draw_crowd);
    add("draw/crowd-naive", draw_crowd_naive);
    add("update/100k", update_crowd);
    add("update/100k-dressed", update_villagers);
}

}  // namespace populace::bench
