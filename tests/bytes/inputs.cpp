#include "bytes/inputs.h"

#include "core/random.h"
#include "populace/model_io.h"
#include "support/testing.h"

namespace populace::test {
namespace {

/// An upright, lumpy tube, 2 m tall, that follows nodes 0 to 3.
Mesh lumpy_tube(float radius, std::uint32_t rings, Random& random) {
    constexpr std::array<glm::vec2, 8> around{{{1, 0},
                                               {0.6F, 0.8F},
                                               {0, 1},
                                               {-0.8F, 0.6F},
                                               {-1, 0},
                                               {-0.6F, -0.8F},
                                               {0, -1},
                                               {0.8F, -0.6F}}};
    Mesh mesh{.name = "tube", .node = 4, .skin = 0, .uvs = {{}}, .influences = 2};
    for (std::uint32_t v = 0; v < 8 * rings; ++v) {
        const std::uint32_t ring = v / 8;
        const float y = 2.0F * static_cast<float>(ring) / static_cast<float>(rings);
        const glm::vec2 at = around[v % 8] * radius * random.between(0.9F, 1.1F);
        const auto lower = static_cast<std::uint16_t>(1.5F * y);
        const float share = 1.5F * y - static_cast<float>(lower);
        mesh.positions.emplace_back(at.x, y, at.y);
        mesh.normals.emplace_back(around[v % 8].x, 0, around[v % 8].y);
        mesh.uvs[0].emplace_back(static_cast<float>(v % 8) / 8, y / 2);
        mesh.joints.insert(mesh.joints.end(), {lower, static_cast<std::uint16_t>(lower + 1)});
        mesh.weights.insert(mesh.weights.end(), {1 - share, share});
        const std::uint32_t next = 8 * ring + (v + 1) % 8;
        if (ring + 1 < rings)
            mesh.indices.insert(mesh.indices.end(), {v, v + 8, next, next, v + 8, next + 8});
    }
    return mesh;
}

Clip wobble(const char* name, Random& random) {
    Clip clip{name, 1};
    for (std::uint32_t node = 0; node < 4; ++node) {
        Track& track = clip.tracks.emplace_back(Track{node, Property::rotation});
        for (int key = 0; key <= 4; ++key) {
            glm::vec4 turn(1);
            for (int i = 0; i < 3; ++i) turn[i] = random.between(-0.1F, 0.1F);
            turn = glm::normalize(turn);
            track.times.push_back(static_cast<float>(key) / 4);
            track.values.insert(track.values.end(), {turn.x, turn.y, turn.z, turn.w});
        }
    }
    return clip;
}

Model tube_figure(const char* part, float radius, std::uint32_t rings, Random& random) {
    Model model{.skins = {{}}, .meshes = {lumpy_tube(radius, rings, random)}};
    for (std::uint32_t j = 0; j < 4; ++j) {
        const glm::vec3 step(0, 0.625F, 0);
        model.nodes.push_back({"bone" + std::to_string(j), j - 1, {j > 0 ? step : glm::vec3(0)}});
        model.skins[0].joints.push_back(j);
        model.skins[0].inverse_binds.push_back(Transform{-step * static_cast<float>(j)}.matrix());
    }
    model.nodes.push_back({part});
    Image& image = model.images.emplace_back(Image{part, 16, 16});
    for (std::uint32_t i = 0; i < 256; ++i)
        image.pixels.emplace_back(random.below(256), i, 90, 255);
    model.materials.push_back({.name = part, .base_color_map = Texture{}});
    model.clips = {wobble("idle", random), wobble("walk", random)};
    return model;
}

std::string hill_samples() {
    std::string words;
    for (int i = 0; i < 33 * 33; ++i) {
        const int x = i % 33 - 16, z = i / 33 - 16;
        const int height = 30'000 + 40 * x * z + 3 * x * x * x - 25 * z * z + i * 7919 % 701;
        words += {static_cast<char>(height & 255), static_cast<char>(height >> 8)};
    }
    return words;
}

}  // namespace

void write_fixed_inputs(const std::filesystem::path& folder) {
    Random random(1, 0);
    must(write_model(tube_figure("skin", 0.2F, 40, random), folder / "body.glb"));
    must(write_model(tube_figure("coat", 0.27F, 9, random), folder / "coat.glb"));
    Model tuft{.nodes = {{"tuft"}}, .materials = {{.name = "green"}}};
    tuft.meshes.push_back({.indices = {0, 1, 2},
                           .positions = {{-0.1F, 0, 0}, {0.1F, 0, 0}, {0, 0.3F, 0}},
                           .normals = {3, {0, 0, 1}}});
    must(write_model(tuft, folder / "tuft.glb"));
    write_text(folder / "land.r16", hill_samples());
    write_text(folder / "road.csv",
               "x,y,z,roll\n0,0,0,0\n30,2,-10,5\n50,7,-45,-8\n20,9,-70,0\n-20,4,-60,3\n");

    const std::string ground =
        R"("ground": {"file": "land.r16", "size": [96, 96], "heights": [0, 40]})";
    const std::string layers = R"("layers": [
        {"name": "tall", "density": 0.02, "spacing": 3, "clearance": 1, "noise": {"size": 30},
         "plants": [{"name": "reed", "model": "tuft.glb"}]},
        {"name": "low", "density": 2, "spacing": 0.3, "slope": [0, 35],
         "plants": [{"model": "tuft.glb", "tilt": 0.6}]}])";
    write_text(folder / "rules.json", "{" + ground + "," + layers + "}");
    write_text(folder / "strokes.json", R"({"strokes": [
        {"tool": "paint", "points": [[0, 18, 0], [9, 18, 3]], "radius": 4, "density": 5,
         "falloff": 0.5, "layer": "low"},
        {"tool": "erase", "points": [[5, 18, 1]], "radius": 2}]})");
    write_text(folder / "world.json", "{" + ground + R"(, "foliage": {)" + layers + R"(},
        "roads": [{"name": "lane", "points": [[-35, -5], [0, 6], [35, -12]],
                   "props": [{"model": "tuft.glb", "offset": [4, 0]}]}],
        "buildings": [{"model": "coat.glb", "at": [10, 25], "heading": 30}],
        "casts": {"people": {"characters": ["body.glb"]}},
        "crowds": [{"count": 9, "road": "lane", "speed": 1},
                   {"count": 20, "area": [[-20, 15], [0, 15], [-10, 30]]}]})");
}

}  // namespace populace::test
