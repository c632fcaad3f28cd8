#include <algorithm>

#include <fmt/format.h>

#include "core/random.h"
#include "crowd/layout.h"
#include "render/frame.h"
#include "workloads.h"

namespace populace::bench {
namespace {

/// Characters in a square, all in view.
struct Parade {
    std::uint32_t count;
    Camera camera;
    float lod_tolerance;
    std::uint32_t samples;

    [[nodiscard]] RendererOptions options(bool lods) const {
        return {.samples = samples, .shadow_side = 0, .lod_tolerance = lods ? lod_tolerance : 0.0F};
    }
};

const Parade square{400, {{0.0F, 38.0F, 66.0F}, {0.0F, 0.0F, 3.0F}, 0.6F, 1.0F, 500.0F}, 0.0F, 1};
const Parade throng{2000,
                    {{0.0F, 60.0F, 145.0F}, {0.0F, 0.0F, 10.0F}, 0.6F, 1.0F, 500.0F},
                    RendererOptions().lod_tolerance,
                    RendererOptions().samples};

/// A square of characters with every part, each playing some clip.
Crowd fill(const BakedCrowd& baked, std::uint32_t count) {
    Crowd crowd = must(Crowd::create(baked, count));
    const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
    for (std::uint32_t i = 0; i < count; ++i) {
        Random random(1, i);
        const glm::vec2 cell =
            glm::vec2(glm::uvec2(i % side, i / side)) - static_cast<float>(side - 1) / 2;
        const auto character = static_cast<std::uint32_t>(i % baked.characters.size());
        const glm::quat heading = glm::angleAxis(random.between(-3.14F, 3.14F), glm::vec3(0, 1, 0));
        const std::uint32_t clip = random.below(baked.characters[character].clips.size());
        must(crowd.add({character,
                        {{2.4F * cell.x, 0.0F, 2.4F * cell.y}, heading},
                        {clip, random.between(0.0F, 4.0F)}}));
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

    const Surface& end_of_all = ours.characters.back().parts.back().surfaces.back();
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
        character.lods.clear();
        character.parts = {
            {"all", "", {{0, 0, end_of_all.first_index + end_of_all.index_count, true}}}};
    }
    naive.defines = fmt::format("#define HIDE_VERTEX(character) ({} != character)\n", owner);
    return naive;
}

Image picture_of(render::Frame& frame, const BakedCrowd& baked, const Parade& parade) {
    Crowd crowd = fill(baked, parade.count);
    must(frame.draw(&crowd, parade.camera, {}, {}, pool()));
    return frame.picture();
}

/// The share of the pixels in which a channel is more than `gap` from full detail.
double share_unlike(const Image& picture, const Parade& parade, int gap) {
    render::Frame frame = must(render::Frame::create({&adventurers()}, parade.options(false)));
    const Image full = picture_of(frame, adventurers(), parade);
    double different = 0;
    for (std::size_t i = 0; i < full.pixels.size(); ++i) {
        const glm::ivec3 change =
            glm::abs(glm::ivec3(full.pixels[i]) - glm::ivec3(picture.pixels[i]));
        different += std::max({change.r, change.g, change.b}) > gap ? 1 : 0;
    }
    return different / static_cast<double>(full.pixels.size());
}

void time_frames(benchmark::State& state, render::Frame& frame, const BakedCrowd& baked,
                 const Parade& parade) {
    Crowd crowd = fill(baked, parade.count);
    FrameReport report;
    for ([[maybe_unused]] auto iteration : state) {
        crowd.advance(1.0F / 60, pool());
        report = must(frame.draw(&crowd, parade.camera, {}, {}, pool()));
    }
    if (report.members != parade.count) throw std::runtime_error("some characters are out of view");
    state.counters["work"] = parade.count;
    state.counters["triangles"] = static_cast<double>(report.triangles);
    state.SetLabel(frame.device());
}

template <const Parade& parade>
void draw_crowd(benchmark::State& state) {
    render::Frame frame = must(render::Frame::create({&adventurers()}, parade.options(true)));
    const Image picture = picture_of(frame, adventurers(), parade);
    time_frames(state, frame, adventurers(), parade);
    // A tenth of the range of one channel.
    state.counters["excess"] = share_unlike(picture, parade, 25);
}

template <const Parade& parade>
void draw_crowd_naive(benchmark::State& state) {
    const Naive naive = make_naive(adventurers());
    render::Frame frame =
        must(render::Frame::create({&naive.baked}, parade.options(false), naive.defines));
    const Image picture = picture_of(frame, naive.baked, parade);
    time_frames(state, frame, naive.baked, parade);
    if (share_unlike(picture, parade, 5) > 0.001)
        throw std::runtime_error("it draws another picture, so the comparison is not fair");
}

}  // namespace

void add_draw_benchmarks() {
    add("draw/crowd", draw_crowd<square>);
    add("draw/crowd-naive", draw_crowd_naive<square>);
    add("draw/lods", draw_crowd<throng>);
    add("draw/lods-naive", draw_crowd_naive<throng>);
}

}  // namespace populace::bench
